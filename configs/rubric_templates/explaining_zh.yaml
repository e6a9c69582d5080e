# Model-written.
title: 讲解概念
brief: 讲解一个概念，让提问的学生听懂。
criteria:
- name: 准确
  low: 0
  high: 3
  description: 内容是否正确，是否回答了所问？
  anchors:
    0: 核心内容错误或缺失。
    1: 部分正确，有重要的错误或遗漏。
    2: 正确，略有疏漏。
    3: 正确完整，简化之处不失真。
  weight: 2.0
- name: 清楚
  low: 0
  high: 3
  description: 这名学生能否独立看懂？
  anchors:
    0: 条理混乱，或满是未解释的术语。
    1: 需要别人帮助才能看懂。
    2: 基本清楚，有一处跳步或未解释的术语。
    3: 步步衔接，新术语都有解释。
  weight: 1.0
- name: 举例
  low: 0
  high: 3
  description: 是否用例子或比喻把概念讲具体？
  anchors:
    0: 没有例子，或例子有误导。
    1: 例子与概念关系不大。
    2: 例子贴切。
    3: 例子贴切，并点明了与概念的联系。
  weight: 1.0
must_not:
- 把错误的内容当作事实教给学生
