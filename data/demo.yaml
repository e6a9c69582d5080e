# Simulated models sit a sample of the model-written starter pack and a small long-text test.
# It needs no key and no network, and its scores say nothing about any real model.
name: Demo with simulated models
seed: 1
models:
  - {id: Strong, provider: mock, model: mock.strong, extra_params: {delay: 0.3}}
  - {id: Average, provider: mock, model: mock.default, extra_params: {delay: 0.3}}
  - {id: Weak, provider: mock, model: mock.weak, extra_params: {delay: 0.3}}
judge: {id: Simulated judge, provider: mock, model: mock.judge}
student: {id: Simulated pupil, provider: mock, model: mock.default}
tests:
  - {suite: starter, scope: english, size: quick}
  - haystack:
      task: s-rt
      context_lengths: [1000, 4000, 8000, 16000, 32000]
      trials_per_cell: 6
      depth_percents: [0, 0.25, 0.5, 0.75, 1]
