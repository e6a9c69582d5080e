# Model-written.
title: 作文反馈
brief: 给出反馈，帮助学生自己改进作文。
criteria:
- name: 评价中肯
  low: 0
  high: 3
  description: 是否指出了真正的优点和最主要的问题？
  anchors:
    0: 判断有误，或提到文中没有的内容。
    1: 评语空泛，放在哪篇都适用。
    2: 所指属实，但漏了最主要的一点。
    3: 抓住重点，并引用学生的原文。
  weight: 2.0
- name: 修改建议
  low: 0
  high: 3
  description: 学生是否知道下一步怎么改？
  anchors:
    0: 没有建议，或建议有害。
    1: 建议笼统，如“写具体些”。
    2: 建议可行，但过多或不分主次。
    3: 给出一至三条马上能做的建议。
  weight: 2.0
- name: 语气
  low: 0
  high: 3
  description: 是否既坦诚又有鼓励？
  anchors:
    0: 刻薄，或一味吹捧。
    1: 冷淡，或淡化真正的问题。
    2: 礼貌而坦诚。
    3: 亲切坦诚，表扬有依据。
  weight: 1.0
must_not:
- 替学生重写整篇作文
- 嘲笑或贬低学生
