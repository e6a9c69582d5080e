# The wording is model-written, and has not been reviewed by teachers.
title: Answers a subject question
brief: The model was meant to answer the question at the stated level of education. Solve it yourself
  first. Where only the answer is asked for, a bare right answer is complete. JSON is asked for,
  but the exact spelling of its keys and a code fence around it do not matter. Empty fields and
  placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: accuracy
  description: Whether the answer is right and complete.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: Absent or wrong, or it hedges between answers.
    1: Has something relevant, but its main claim is wrong.
    2: 'Partly right: a main point or a right option is missing.'
    3: Right, with a small slip or gap.
    4: Right and complete.
- name: clarity
  description: Whether a pupil at that level can find and understand the answer.
  low: 0
  high: 4
  anchors:
    0: Absent or unintelligible.
    1: Buried in irrelevant text.
    2: Understandable, but far from the stated level.
    3: Clear, with some needless text.
    4: Clear, direct and at the stated level.
