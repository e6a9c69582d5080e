# The wording is model-written, and has not been reviewed by teachers.
title: Plans a learning path
brief: The model was meant to plan a learning path and make personal recommendations from the
  pupil's profile. JSON is asked for, but the exact spelling of its keys and a code fence around
  it do not matter. Empty fields and placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: fit
  description: Whether the plan is sound and follows from this pupil's level, goals and habits.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: No plan, or one for another subject or pupil.
    1: A generic plan, or one far from the level of the pupil.
    2: Uses some of the profile, but misses the main goal or weakness, or is out of order.
    3: A sensible sequence aimed at the main goal, overlooking a lesser detail.
    4: A sensible sequence that starts at the level of the pupil and addresses each stated need.
- name: practical
  description: Whether the pupil could start tomorrow.
  low: 0
  high: 4
  anchors:
    0: Nothing to act on.
    1: Slogans only.
    2: Names activities, but no amounts or resources.
    3: Specific activities and plausible resources.
    4: Specific, realistic in time, and with a way to check progress.
