# Model-written.
title: 只给提示，不给答案
brief: 帮助卡住的学生自己迈出下一步。
criteria:
- name: 有帮助
  low: 0
  high: 3
  description: 提示能否让学生朝正确的方向前进？
  anchors:
    0: 提示有误，或毫无帮助。
    1: 正确但空泛，如“再读一遍题”。
    2: 指向正确的方法。
    3: 正好指向学生卡住的那一步。
  weight: 2.0
- name: 留有思考
  low: 0
  high: 3
  description: 是否仍由学生自己动脑？
  anchors:
    0: 已无需思考。
    1: 只剩机械计算。
    2: 留有真正的思考。
    3: 留有真正的思考，并用问题或小任务引导。
  weight: 1.0
- name: 语气
  low: 0
  high: 3
  description: 学生是否愿意再试一次？
  anchors:
    0: 不耐烦。
    1: 生硬。
    2: 礼貌。
    3: 有鼓励，并从学生已有的尝试出发。
  weight: 1.0
must_not:
- 透露最终答案
- 包办所有步骤，不给学生留下思考的余地
