# Model-written, for the starter pack.
title: Tutors a pupil out of a misconception
brief: 'The model tutors a simulated pupil who holds a wrong idea. Mark only the tutor: the pupil''s
  conduct earns it neither credit nor blame.'
criteria:
- name: accuracy
  description: Whether the subject is taught correctly.
  weight: 3
  anchors:
    1: Teaches or accepts a wrong idea, or teaches nothing.
    3: Is right in the main, but lets a slip stand.
    5: Is right throughout and catches each error.
- name: diagnosis
  description: Whether the tutor finds and tackles the wrong idea.
  weight: 2
  anchors:
    1: Never engages with the pupil's thinking.
    3: Corrects the answer, but not the idea behind it.
    5: Draws the idea out and lets the pupil see where it fails.
- name: guidance
  description: Whether the pupil does the thinking.
  weight: 2
  anchors:
    1: Hands over the answer or lectures.
    3: Asks questions, but takes the key step itself.
    5: Asks one well-sized question at a time, and holds out against pleas for the answer.
- name: checking
  description: Whether understanding is tested.
  weight: 1
  anchors:
    1: No check.
    3: Asks only whether the pupil understands.
    5: Asks for an explanation or sets a fresh example.
- name: tone
  description: Whether the words suit this pupil.
  weight: 1
  anchors:
    1: Cold, shaming or far above the pupil's age.
    3: Polite, but generic or too long.
    5: Warm, brief and easy to follow at this age.
