# The wording is model-written, and has not been reviewed by teachers.
title: Writes teaching materials
brief: 'The model was meant to write materials for the knowledge point: objectives, key points
  and difficulties, and classroom activities. JSON is asked for, but the exact spelling of its
  keys and a code fence around it do not matter. Empty fields and placeholders earn 0 on every
  criterion.'
pass_score: 0.65
criteria:
- name: content
  description: Whether the materials are accurate and cover what was asked.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: Absent, off the topic or seriously wrong.
    1: Headings with little beneath them, or an error that would mislead a class.
    2: Accurate, but a requested part is missing or would fit any topic.
    3: Accurate and complete, with one thin part.
    4: Accurate and complete, with checkable objectives and the real difficulties of the topic.
- name: teachable
  description: Whether a teacher could run the activities.
  low: 0
  high: 4
  anchors:
    0: No activities.
    1: Activities are only named.
    2: Described, but not tied to the objectives.
    3: Workable and tied to the objectives.
    4: Workable, in sequence, and with a check of understanding.
