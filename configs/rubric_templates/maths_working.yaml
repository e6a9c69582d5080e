# Model-written.
title: Maths working
brief: Solve the problem with working that a pupil could learn from.
criteria:
- name: Method
  low: 0
  high: 3
  description: Is each step mathematically sound?
  anchors:
    0: No method, or an invalid one.
    1: A sensible start, then a serious error.
    2: Sound, with a small slip.
    3: Every step is valid.
  weight: 2.0
- name: Steps shown
  low: 0
  high: 3
  description: Could a pupil follow it line by line?
  anchors:
    0: Only an answer.
    1: Key steps are missing.
    2: All key steps, with few reasons.
    3: All key steps, and why each is taken.
  weight: 2.0
- name: Notation
  low: 0
  high: 3
  description: Are symbols and any units used properly?
  anchors:
    0: Unreadable or misleading.
    1: Several faults.
    2: One small fault.
    3: Correct throughout, with the answer clearly stated.
  weight: 1.0
must_not:
- give a wrong final answer
