# The benchmark's files. Any other file in the data is ignored.
# `mapping` names an entry of field_mappings.yaml, and `task` one of judges.yaml.
# A file weighs its `published_items` within its module, unless it has a `weight`.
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
omni:
  title: Educational judgement
  path: 高阶育人/omni/高阶育人-omni.jsonl
  module: high_level
  mapping: omni
  task: single_choice
  language: zh
  published_items: 500
  measure: pass
