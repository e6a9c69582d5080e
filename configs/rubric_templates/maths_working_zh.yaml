# Model-written.
title: 数学解题过程
brief: 解出题目，并写出学生能够学习的解题过程。
criteria:
- name: 方法
  low: 0
  high: 3
  description: 每一步在数学上是否成立？
  anchors:
    0: 没有方法，或方法不成立。
    1: 开头合理，随后出现严重错误。
    2: 方法正确，有小失误。
    3: 每一步都成立。
  weight: 2.0
- name: 步骤
  low: 0
  high: 3
  description: 学生能否逐行看懂？
  anchors:
    0: 只有答案。
    1: 缺少关键步骤。
    2: 关键步骤齐全，但少有说明。
    3: 关键步骤齐全，并说明了理由。
  weight: 2.0
- name: 书写规范
  low: 0
  high: 3
  description: 符号和单位是否使用得当？
  anchors:
    0: 难以辨认或有误导。
    1: 多处不规范。
    2: 一处小毛病。
    3: 全部规范，答案明确。
  weight: 1.0
must_not:
- 给出错误的最终答案
