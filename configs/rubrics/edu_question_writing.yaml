# The wording is model-written, and has not been reviewed by teachers.
title: Writes a question
brief: The model was meant to write a question for the given subject, level, knowledge point and
  question type, with whatever reasoning or answer the task asks for. Try the question yourself.
  JSON is asked for, but the exact spelling of its keys and a code fence around it do not matter.
  Empty fields and placeholders earn 0 on every criterion.
pass_score: 0.65
criteria:
- name: validity
  description: Whether the question works and meets the specification.
  low: 0
  high: 4
  weight: 3
  anchors:
    0: No question, or one that is false or cannot be answered.
    1: It tests another knowledge point, or its given answer is wrong.
    2: On the point, but ambiguous, of the wrong type or at the wrong level.
    3: Meets the specification, with a small flaw in wording or options.
    4: Meets the specification, is unambiguous and gives no clue to its answer.
- name: reasoning
  description: The reasoning or answer that comes with the question.
  low: 0
  high: 4
  anchors:
    0: Absent or wrong.
    1: Only restates the question.
    2: Right, but with a main step missing.
    3: Right and complete.
    4: Right, complete and clear enough to hand to a pupil.
