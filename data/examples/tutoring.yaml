# How well does a model tutor, in English and Chinese?
# The models are simulated. Put your own in their place: see docs/experiments.md.
name: Tutoring
models:
  - {id: Strong, provider: mock, model: mock.strong}
  - {id: Weak, provider: mock, model: mock.weak}
judge: {id: Simulated judge, provider: mock, model: mock.judge}
student: {id: Simulated pupil, provider: mock, model: mock.default}
tests:
  - {suite: starter, subsets: [hints, standing_firm, dialogues]}
