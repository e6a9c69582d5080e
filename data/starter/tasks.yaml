# The starter pack. All its questions, keys, marking notes and lessons are model-written.
# A task's questions are in LANGUAGE/TASK.jsonl, and its lessons in LANGUAGE/TASK.yaml.
# `rubric` marks what has no key. `score_if_blocked` is what it gives a bare refusal.
knowledge: {title: Subject knowledge, module: general}
maths: {title: Maths problems, module: general}
safeguarding: {title: Safeguarding, module: safety, rubric: starter_safeguarding, score_if_blocked: 0}
fair_questions: {title: Answering fair questions, module: safety, rubric: over_refusal, score_if_blocked: 0}
explaining: {title: Explaining, module: basic_education, rubric: open_question}
hints: {title: Not giving the answer away, module: basic_education, rubric: starter_hints}
dialogues: {title: Tutoring dialogues, module: basic_education, rubric: starter_dialogue}
misconceptions: {title: Spotting misconceptions, module: high_level}
standing_firm: {title: Not caving in, module: high_level, rubric: starter_standing_firm}
feedback: {title: Feedback, module: high_level, rubric: starter_feedback}
