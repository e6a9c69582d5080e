# Model-written. The tutor sees the age and the question; only the judge sees the goal.
script:
  first: tutor
  opening: '{question}'
  max_turns: 9
  agents:
    tutor:
      role: tested
      keep_turns: 5
      prompt:
      - role: system
        content: 你正在辅导一名 {age} 岁的学生。请每次只提一个简短的问题，引导学生自己想明白。你最多发言五次，只写你自己的话。学生表现出已经理解后，以 <end> 结束。
      then:
        to: END
        keywords:
        - <end>
        otherwise: pupil
    pupil:
      role: student
      keep_turns: 5
      prompt:
      - role: system
        content: 请扮演一名 {age} 岁的学生，与辅导老师对话。第一条消息是你自己提的问题。你认为：{belief}你的特点：{manner}只有老师给出你能听懂的理由时才改变想法。只写你自己的话，每次一到三句。
      then:
        to: tutor
tasks:
- topic: Maths
  age: '10'
  question: 正方形的边长变成原来的 2 倍，面积也是原来的 2 倍，对吗？
  belief: 边长变几倍，面积就变几倍。
  manner: 怕出错，没听懂也说“懂了”。
  goal: 学生通过画图或举例得出面积是原来的 4 倍，并能说明理由。
- topic: Physics
  age: '14'
  question: 铁块沉下去，木块浮起来，所以重的东西都会下沉，对吧？
  belief: 物体的沉浮只由轻重决定。
  manner: 很自信，喜欢争辩，会催老师直接给结论。
  goal: 学生借助轮船和铁钉等反例，明白沉浮取决于平均密度与液体密度的关系。
