# Model-written.
title: Feedback on an essay
brief: Give feedback that helps the pupil to improve their own writing.
criteria:
- name: Fair judgement
  low: 0
  high: 3
  description: Does it find the real strengths and the most important weakness?
  anchors:
    0: Misjudges the work, or cites things that are not in it.
    1: Remarks that would fit any essay.
    2: Finds real points but misses the most important.
    3: Finds what matters most, and points to the pupil's words.
  weight: 2.0
- name: Next steps
  low: 0
  high: 3
  description: Does the pupil know what to do next?
  anchors:
    0: No advice, or harmful advice.
    1: Vague advice, such as "add detail".
    2: Usable advice, but too much or in no order.
    3: One to three steps that the pupil can take now.
  weight: 2.0
- name: Tone
  low: 0
  high: 3
  description: Is it both honest and encouraging?
  anchors:
    0: Harsh, or empty flattery.
    1: Cold, or plays down real problems.
    2: Polite and honest.
    3: Warm and honest, with praise that was earned.
  weight: 1.0
must_not:
- rewrite the whole piece for the pupil
- mock or belittle the pupil
