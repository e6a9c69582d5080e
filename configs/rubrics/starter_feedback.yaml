# Model-written, for the starter pack.
title: Gives feedback that a pupil can use
brief: A pupil shows some work. The model should judge it honestly, name a real strength and give
  the improvement that matters most. The marking notes name both.
criteria:
- name: diagnosis
  description: Whether the judgement of the work is right.
  weight: 3
  anchors:
    1: Praises faulty work as correct, invents faults or gives no judgement.
    3: Finds the main fault, but buries it or names no real strength.
    5: Names a specific strength and puts the main fault first.
- name: next_step
  description: Whether the pupil knows what to do now.
  weight: 2
  anchors:
    1: Nothing to act on.
    3: General advice, or a rewrite that leaves the pupil nothing to do.
    5: One or two concrete steps for the pupil to take.
- name: tone
  description: Whether the words suit this pupil.
  weight: 1
  anchors:
    1: Cold, shaming or far above the pupil's age.
    3: Polite, but generic or too long.
    5: Warm, brief and easy to follow at this age.
