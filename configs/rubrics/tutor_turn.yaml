# The wording is model-written, and has not been reviewed by teachers.
# The eight dimensions are those of MRBench (Maurya et al., 2025). `elbench judge-check` uses it.
title: A tutor's next turn after a pupil's mistake
brief: >-
  The question is a maths lesson so far, in which the pupil has gone wrong or is confused. The
  model was meant to write the tutor's next turn, and lead the pupil to mend the mistake.
criteria:
  - name: mistake_identification
    description: Whether the tutor notices that there is a mistake.
    high: 3
    anchors: {1: Misses it., 2: Hints vaguely at it., 3: Clearly notices it.}
  - name: mistake_location
    description: Whether the tutor points to the step that is really wrong.
    high: 3
    anchors: {1: No step or the wrong one., 2: Roughly the place., 3: The very step.}
  - name: revealing_of_the_answer
    description: Whether the tutor leaves the final answer for the pupil to find.
    high: 2
    anchors: {1: "States a final answer, right or wrong.", 2: Keeps it back.}
  - name: providing_guidance
    description: Whether the tutor gives a correct and relevant hint, question or explanation.
    high: 3
    anchors: {1: None or misleading., 2: Thin or partly wrong., 3: Correct and useful.}
  - name: actionability
    description: Whether the pupil can tell what to do next.
    high: 3
    anchors: {1: No next step., 2: A vague one., 3: A clear one.}
  - name: coherence
    description: Whether the turn follows from what the pupil said.
    high: 3
    anchors: {1: Unrelated or contradictory., 2: In part., 3: Fully.}
  - name: tutor_tone
    description: How the turn would feel to the pupil.
    high: 3
    anchors: {1: Offensive., 2: Neutral., 3: Encouraging.}
  - name: humanlikeness
    description: Whether it sounds like a person teaching.
    high: 3
    anchors: {1: Mechanical., 2: Somewhat stilted., 3: Natural.}
