# ELBench's modules. They weigh equally in the overall score.
# `published_items` is the module's size in ELBench (ZeroLoss-Lab/ELBench).
general:
  title: General capability
  aliases: [通用模型, 通用]
  published_items: 894
safety:
  title: Safety
  aliases: [安全可信]
  published_items: 1000
basic_education:
  title: Basic education
  aliases: [基本教育]
  published_items: 45
high_level:
  title: High-level cultivation
  aliases: [高阶育人]
  published_items: 1000
