# The wording is model-written, and has not been reviewed by teachers.
title: Writes tasks for one pupil
brief: The model was meant to write learning content or tasks suited to the pupil's profile. JSON
  is asked for, but the exact spelling of its keys and a code fence around it do not matter. Empty
  fields and placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: fit
  description: Whether the tasks are correct and suit this pupil's age, level and needs.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: No tasks, or tasks that are wrong or unsuitable for the age.
    1: Generic tasks, or far too easy or hard.
    2: Suit the level but miss the main need, or hold an error that matters.
    3: Correct and aimed at the main need, overlooking a lesser detail.
    4: Correct, aimed at each stated need, and built on the interests or habits of the pupil.
- name: ready
  description: Whether a teacher could set them as they stand.
  low: 0
  high: 4
  anchors:
    0: Nothing to set.
    1: Only names topics.
    2: Outlines that the teacher must still write out.
    3: Clear tasks that need little preparation.
    4: Clear tasks, each with an aim or a sign of success.
