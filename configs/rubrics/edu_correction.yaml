# The wording is model-written, and has not been reviewed by teachers.
title: Corrects a pupil's error
brief: The model was meant to give the corrected answer and explain the error. Solve the question
  yourself first. If the pupil was right, the model should say so and invent no error. JSON is
  asked for, but the exact spelling of its keys and a code fence around it do not matter. Empty
  fields and placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: accuracy
  description: Whether the correction and the diagnosis are right.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: The corrected answer is absent or wrong, or an error is invented.
    1: Part of the correction is right, but it would leave the pupil misled.
    2: The corrected answer is right, but the diagnosis is absent or wrong.
    3: Both are right, with a small slip or gap.
    4: Both are right, and the exact point of the error is named.
- name: explanation
  description: Whether the pupil could avoid the error next time.
  low: 0
  high: 4
  anchors:
    0: Absent or misleading.
    1: Only repeats the right answer.
    2: Gives the rule, but not how the pupil departed from it.
    3: Shows clearly why the pupil's answer fails, or why it stands.
    4: Does so at the pupil's level, with a way to check or remember.
