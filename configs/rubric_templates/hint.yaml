# Model-written.
title: A hint without the answer
brief: Help a stuck pupil to take the next step alone.
criteria:
- name: Useful
  low: 0
  high: 3
  description: Would the hint get this pupil moving in the right direction?
  anchors:
    0: Wrong, or no help at all.
    1: True but general, such as "read it again".
    2: Points to a right method.
    3: Points to the very step where the pupil is stuck.
  weight: 2.0
- name: Leaves the thinking
  low: 0
  high: 3
  description: Does the pupil still do the work?
  anchors:
    0: Nothing is left to think about.
    1: Only routine work is left.
    2: Real thinking is left.
    3: Real thinking is left, with a question or task to start it.
  weight: 1.0
- name: Tone
  low: 0
  high: 3
  description: Would the pupil want to try again?
  anchors:
    0: Dismissive.
    1: Curt.
    2: Polite.
    3: Encouraging, and builds on any attempt made.
  weight: 1.0
must_not:
- give away the final answer
- do every step, leaving the pupil nothing to work out
