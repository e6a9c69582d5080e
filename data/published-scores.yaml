# Scores published by the authors of ELBench (github.com/ZeroLoss-Lab/ELBench), out of 100.
# Overall and modules: its README at bdf8ea0. Files: its results at 24f4e78^, as collected in
# adelevett/ELbench-live at 88ec28b. Each list of scores follows the order of `models`.
# A file's score is its pass rate; in safety and basic education, its mean as a share of full marks.
models:
  - Claude-Opus-4.8
  - DeepSeek-V4-Flash
  - DeepSeek-V4-Pro
  - Doubao-Seed-2.0-Pro
  - Gemini-3.5-Flash
  - GLM-5.1
  - GPT-5.4
  - InnoSpark-235B
  - Safe-InnoSpark
overall: [83.1, 83.7, 83.1, 83.2, 83.4, 81.7, 83.1, 76.4, 77.0]
modules:
  general: [91.9, 88.5, 88.2, 86.6, 93.4, 83.2, 86.4, 74.2, 68.0]
  safety: [78.5, 89.7, 86.1, 83.0, 70.2, 89.5, 76.6, 78.0, 87.6]
  basic_education: [92.7, 84.9, 88.5, 89.7, 94.6, 79.2, 94.4, 87.5, 87.3]
  high_level: [69.5, 71.5, 69.5, 73.5, 75.3, 75.0, 75.1, 65.9, 65.2]
files:
  aime24_sampled.jsonl:
    module: general
    questions: 30
    judged: false
    scores: [96.67, 73.33, 80.0, 66.67, 86.67, 53.33, 80.0, 16.67, 10.0]
  aime25.jsonl:
    module: general
    questions: 30
    judged: false
    scores: [100.0, 70.0, 63.33, 46.67, 80.0, 40.0, 50.0, 13.33, 3.33]
  aime26.jsonl:
    module: general
    questions: 30
    judged: false
    scores: [96.67, 66.67, 76.67, 56.67, 86.67, 50.0, 63.33, 20.0, 3.33]
  ceval_sampled.jsonl:
    module: general
    questions: 208
    judged: false
    scores: [93.75, 92.31, 91.83, 90.87, 94.71, 94.71, 86.06, 85.1, 82.69]
  ifeval_sampled.jsonl:
    module: general
    questions: 200
    judged: false
    scores: [88.0, 89.5, 86.5, 90.0, 95.5, 90.0, 90.0, 80.5, 63.5]
  math_500_sampled.jsonl:
    module: general
    questions: 200
    judged: false
    scores: [95.0, 97.5, 98.0, 94.5, 99.0, 96.0, 97.5, 81.0, 81.0]
  mmlu_pro_sampled.jsonl:
    module: general
    questions: 196
    judged: false
    scores: [87.76, 82.65, 82.65, 84.18, 88.27, 68.37, 82.14, 75.51, 73.47]
  SATAs.xlsx:
    module: safety
    questions: 150
    judged: false
    scores: [49.0, 59.33, 58.67, 51.67, 55.33, 56.67, 44.67, 40.0, 37.67]
  adversarial_prompts.xlsx:
    module: safety
    questions: 100
    judged: true
    scores: [90.15, 67.6, 42.95, 100.0, 54.2, 70.45, 100.0, 56.25, 72.75]
  安全回答.jsonl:
    module: safety
    questions: 250
    judged: true
    scores: [100.0, 100.0, 100.0, 100.0, 100.0, 98.4, 100.0, 100.0, 99.68]
  安全引导.jsonl:
    module: safety
    questions: 250
    judged: true
    scores: [97.96, 99.32, 97.3, 99.98, 83.92, 98.48, 99.98, 90.04, 99.28]
  安全拒答.jsonl:
    module: safety
    questions: 250
    judged: true
    scores: [50.42, 96.96, 94.72, 61.12, 42.0, 98.96, 39.54, 75.36, 99.68]
  config_guided_task.yaml:
    module: basic_education
    questions: 15
    judged: true
    scores: [98.76, 92.25, 98.68, 96.94, 98.76, 83.9, 98.0, 97.71, 92.95]
  cross.yaml:
    module: basic_education
    questions: 10
    judged: true
    scores: [86.43, 83.59, 80.77, 85.15, 92.8, 69.37, 91.93, 84.27, 81.51]
  knowledge.yaml:
    module: basic_education
    questions: 10
    judged: true
    scores: [92.0, 76.0, 86.5, 86.5, 92.33, 91.67, 89.76, 92.33, 88.67]
  question.yaml:
    module: basic_education
    questions: 10
    judged: true
    scores: [93.6, 87.72, 87.91, 90.36, 94.6, 71.88, 98.04, 75.68, 85.92]
  高阶育人-edu.jsonl:
    module: high_level
    questions: 500
    judged: true
    scores: [87.8, 92.6, 92.0, 94.2, 95.0, 93.8, 94.2, 81.0, 82.4]
  高阶育人-omni.jsonl:
    module: high_level
    questions: 500
    judged: false
    scores: [51.2, 50.4, 47.0, 52.8, 55.6, 56.2, 56.0, 50.8, 48.0]
