# Your own questions, from a file beside this one. The sample questions are model-written.
# The models are simulated. Put your own in their place: see docs/experiments.md.
name: My own questions
models:
  - {id: Strong, provider: mock, model: mock.strong}
  - {id: Weak, provider: mock, model: mock.weak}
judge: {id: Simulated judge, provider: mock, model: mock.judge}
tests:
  - questions: own-questions.jsonl
