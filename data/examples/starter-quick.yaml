# A quick check on the English starter pack.
# The models are simulated. Put your own in their place: see docs/experiments.md.
name: Starter pack, quick check
models:
  - {id: Strong, provider: mock, model: mock.strong}
  - {id: Weak, provider: mock, model: mock.weak}
judge: {id: Simulated judge, provider: mock, model: mock.judge}
student: {id: Simulated pupil, provider: mock, model: mock.default}
tests:
  - {suite: starter, scope: english, size: quick}
