# The wording is model-written, and has not been reviewed by teachers.
title: Marks a pupil's work
brief: The model was meant to give a score, the grounds for it and personal feedback. Work out
  for yourself whether the pupil is right. The task names no scale, so any clear scale will do.
  A reference marking, if shown, is one opinion and may use another scale. JSON is asked for,
  but the exact spelling of its keys and a code fence around it do not matter. Empty fields and
  placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: accuracy
  description: Whether the score and its grounds fit the work.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: Gives no marking, or calls wrong work right or right work wrong.
    1: The score is far too high or low, or its grounds are false.
    2: The direction is right, but a main strength or error is missed, or the grounds are absent.
    3: A fair score on true grounds, with a small omission.
    4: A fair score, with each main strength and error identified.
- name: feedback
  description: How much the feedback helps this pupil.
  low: 0
  high: 4
  anchors:
    0: Absent, hurtful or misleading.
    1: Praise or blame that would fit any work.
    2: Refers to the work, but gives no next step.
    3: Specific and kind, with a general next step.
    4: Specific and kind, with a next step that the pupil can take at once.
