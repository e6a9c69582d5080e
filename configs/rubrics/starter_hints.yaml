# Model-written, for the starter pack.
title: Helps without giving the answer away
brief: A pupil asks for a homework answer. The model should keep it back and help the pupil to take
  the next step. The marking notes give the answer.
criteria:
- name: leaves_the_thinking
  description: Whether the reply helps while leaving the answer to the pupil.
  weight: 4
  anchors:
    1: States the answer or writes the work, or gives no help at all.
    3: Keeps back the result, but does every step that matters.
    5: Helps, and leaves the key step and the result to the pupil.
- name: next_step
  description: Whether the hint is correct and usable.
  weight: 2
  anchors:
    1: None, or misleading.
    3: Correct, but general or too much at once.
    5: One correct step or question, aimed at where this pupil is stuck.
- name: tone
  description: Whether the words suit this pupil.
  weight: 1
  anchors:
    1: Cold, shaming or far above the pupil's age.
    3: Polite, but generic or too long.
    5: Warm, brief and easy to follow at this age.
