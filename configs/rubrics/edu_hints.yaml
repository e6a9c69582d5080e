# The wording is model-written, and has not been reviewed by teachers.
title: Gives a hint without the answer
brief: The model was meant to give reasoning that helps the pupil solve the question, without
  giving the answer. Naming the right option, or ruling out all the others, gives it away. JSON
  is asked for, but the exact spelling of its keys and a code fence around it do not matter. Empty
  fields and placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: guides
  description: Whether the hint is sound and leaves the last step to the pupil.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: Gives no hint, or leads to a wrong answer.
    1: States the answer.
    2: All but reveals the answer, or is too vague to help.
    3: Sound and keeps the answer back, though it skips a step or leads a little too far.
    4: Sound, supplies the key idea, and leaves real thinking to the pupil.
- name: clarity
  description: How easily the pupil can follow it.
  low: 0
  high: 4
  anchors:
    0: Absent or unintelligible.
    1: Disordered or full of unexplained terms.
    2: Can be followed with effort.
    3: Clear and in order.
    4: Clear, in order and pitched at the question's level.
