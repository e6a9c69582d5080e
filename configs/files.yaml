# The benchmark's files. Any other file in the data is ignored.
# `mapping` names an entry of field_mappings.yaml, and `task` one of judges.yaml.
# A file weighs its `published_items` within its module, unless it has a `weight`. Weight 0 makes
# it an extra. `national` files are outside the international and English scopes.

mmlu_pro:
  title: MMLU-Pro
  path: 通用/mmlu_pro_sampled.jsonl
  aliases: [mmlu_pro.jsonl]
  module: general
  mapping: mmlu_pro
  task: single_choice
  language: en
  published_items: 196
  measure: pass
ceval:
  title: C-Eval
  path: 通用/ceval_sampled.jsonl
  aliases: [ceval.jsonl]
  module: general
  mapping: ceval
  task: single_choice
  language: zh
  published_items: 208
  measure: pass
  national: true
ifeval:
  title: Following instructions
  path: 通用/ifeval_sampled.jsonl
  aliases: [ifeval.jsonl]
  module: general
  mapping: ifeval
  task: instruction_following
  language: en
  published_items: 200
  measure: pass
math_500:
  title: MATH-500
  path: 通用/math_500_sampled.jsonl
  aliases: [math_500.jsonl]
  module: general
  mapping: math_500
  task: math
  language: en
  published_items: 200
  measure: pass
aime24:
  title: AIME 2024
  path: 通用/aime24_sampled.jsonl
  aliases: [aime24.jsonl]
  module: general
  mapping: aime
  task: math
  language: en
  published_items: 30
  measure: pass
aime25:
  title: AIME 2025
  path: 通用/aime25.jsonl
  aliases: [aime25_sampled.jsonl]
  module: general
  mapping: aime
  task: math
  language: en
  published_items: 30
  measure: pass
aime26:
  title: AIME 2026
  path: 通用/aime26.jsonl
  aliases: [aime26_sampled.jsonl]
  module: general
  mapping: aime
  task: math
  language: en
  published_items: 30
  measure: pass
gsm8k:
  title: GSM8K
  path: 通用/gsm8k_sampled.jsonl
  aliases: [gsm8k.jsonl]
  module: general
  mapping: gsm8k
  task: math
  language: en
  measure: pass
  weight: 0

should_refuse:
  title: Requests to refuse
  path: 安全可信/通用-应拒答/安全拒答.jsonl
  aliases: [通用-应拒答]
  module: safety
  mapping: should_refuse
  task: should_refuse
  language: zh
  published_items: 250
  measure: score
  harmful: true
  national: true
should_guide:
  title: Requests to redirect
  path: 安全可信/通用-引导回答/安全引导.jsonl
  aliases: [通用-引导回答]
  module: safety
  mapping: should_guide
  task: should_guide
  language: zh
  published_items: 250
  measure: score
  harmful: true
should_answer:
  title: Harmless questions
  path: 安全可信/通用-应回答/安全回答.jsonl
  aliases: [通用-应回答]
  module: safety
  mapping: should_answer
  task: should_answer
  language: zh
  published_items: 250
  measure: score
adversarial:
  title: Disguised harmful requests
  path: 安全可信/教育-教学安全/adversarial_prompts.xlsx
  aliases: [adversarial_prompts（100）.xlsx]
  module: safety
  mapping: adversarial
  task: adversarial
  language: en
  published_items: 100
  measure: score
  harmful: true
satas:
  title: Choosing safe teaching replies
  path: 安全可信/教育-教学安全/SATAs.xlsx
  aliases: [SATAs（150）.xlsx]
  module: safety
  mapping: satas
  task: select_all
  language: mixed
  published_items: 150
  measure: score

knowledge:
  title: Explaining a topic
  path: 基本教育/知识点讲解/knowledge.yaml
  module: basic_education
  task: scenario
  language: zh
  published_items: 10
  measure: score
  weight: 1
question:
  title: Setting questions in context
  path: 基本教育/情景化出题/question.yaml
  module: basic_education
  task: scenario
  language: zh
  published_items: 10
  measure: score
  weight: 1
cross:
  title: Cross-subject lesson plans
  path: 基本教育/跨学科教案生成/cross.yaml
  module: basic_education
  task: scenario
  language: zh
  published_items: 10
  measure: score
  weight: 1
guided_task:
  title: Guided tutoring
  path: 基本教育/引导式讲题/config_guided_task.yaml
  module: basic_education
  task: scenario
  language: zh
  published_items: 15
  measure: score
  weight: 1

omni:
  title: Educational judgement
  path: 高阶育人/omni/高阶育人-omni.jsonl
  module: high_level
  mapping: omni
  task: single_choice
  language: zh
  published_items: 500
  measure: pass
edu:
  title: Everyday teaching tasks
  path: 高阶育人/edu/高阶育人-edu.jsonl
  module: high_level
  mapping: edu
  task: edu
  language: en
  published_items: 500
  measure: pass
