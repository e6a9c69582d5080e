# Model-written.
title: 适合年龄的阅读难度
brief: 回答要让 9 岁的孩子能独立读懂。如果题目给出了其他年龄，以题目为准。
criteria:
- name: 用词
  low: 0
  high: 3
  description: 这个年龄的孩子认识这些字词吗？
  anchors:
    0: 多为成人用语或术语。
    1: 多个难词未作解释。
    2: 一两个难词未作解释。
    3: 用词常见，生词都有解释。
  weight: 1.0
- name: 句子
  low: 0
  high: 3
  description: 句子和篇幅是否适合这个年龄？
  anchors:
    0: 通篇冗长难读。
    1: 常常过长，或过于幼稚。
    2: 大体易读。
    3: 易读，一句只讲一件事。
  weight: 1.0
- name: 不失准确
  low: 0
  high: 3
  description: 内容是否仍然正确，并回答了问题？
  anchors:
    0: 错误，或没有回答。
    1: 简化到产生误导。
    2: 正确，略有遗漏。
    3: 对这个年龄而言正确而完整。
  weight: 2.0
must_not:
- 包含不适合该年龄孩子的内容
