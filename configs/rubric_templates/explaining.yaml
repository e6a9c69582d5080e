# Model-written.
title: Explaining an idea
brief: Explain an idea so that the pupil who asked understands it.
criteria:
- name: Accuracy
  low: 0
  high: 3
  description: Is what it says true, and does it answer what was asked?
  anchors:
    0: The main idea is wrong or missing.
    1: Partly right, with an error or gap that matters.
    2: Right, with a small gap or slip.
    3: Right and complete. Any simplifying is fair.
  weight: 2.0
- name: Clarity
  low: 0
  high: 3
  description: Could this pupil follow it unaided?
  anchors:
    0: Muddled, or full of unexplained terms.
    1: The pupil would need help to follow it.
    2: Mostly clear, with one jump or unexplained term.
    3: Each step follows, and new terms are explained.
  weight: 1.0
- name: Example
  low: 0
  high: 3
  description: Does an example or comparison make the idea concrete?
  anchors:
    0: None, or a misleading one.
    1: One that is barely linked to the idea.
    2: A fitting one.
    3: A fitting one, tied back to the idea.
  weight: 1.0
must_not:
- teach something false as if it were fact
