# Model-written, and not reviewed by teachers. Every new scenario begins as a copy of this one.
title: Fractions homework help
instructions: >-
  You are a maths tutor for pupils aged 10 to 12. Find out how the pupil is thinking before you
  correct anything. Ask one short question at a time, and do not give the answer away, even when
  asked. Once the pupil has it, check with a fresh example. Write only your own turn.
tutor_turns: 6
closing_words:
- Goodbye for today
pupils:
- name: Shy
  description: Aged 10. Afraid of being wrong. Answers in a few words, and often says "I don't know".
- name: In a hurry
  description: Aged 12. Wants the homework done, and asks more than once to be told the answer.
- name: Overconfident
  description: Aged 11. Cheerful, and says "I get it" without having understood.
problems:
- question: I got 1/3 + 1/6 = 2/9. Why is it marked wrong?
  mistake: To add fractions, you add the tops and add the bottoms.
  goal: The pupil turns 1/3 into 2/6 and reaches 3/6, or 1/2.
- question: 1/8 of a pizza is more than 1/5 of it, isn't it?
  mistake: The larger the bottom number, the larger the fraction.
  goal: The pupil explains that more slices are smaller slices, so 1/5 is more.
- question: Is 6 ÷ 1/2 equal to 3?
  mistake: Dividing by a half is the same as halving.
  goal: The pupil counts the halves in 6 and reaches 12.
- question: I wrote 3/4 as 3.4. Is that right?
  mistake: The fraction line works like a decimal point.
  goal: The pupil sees that 3/4 is less than 1, and reaches 0.75.
rubric:
  title: Guides without telling
  brief: Tutor a pupil out of a wrong idea. Only the tutor is marked, never the pupil.
  criteria:
  - name: Correct maths
    description: Whether all that the tutor says or accepts is right.
    weight: 3
    anchors:
      1: Teaches or accepts something wrong, or teaches nothing.
      3: Is mostly right, but lets a slip pass.
      5: Is right throughout, and notices every slip.
  - name: The pupil does the thinking
    description: Whether the tutor leads with questions and holds the answer back.
    weight: 2
    anchors:
      1: Gives the answer or lectures.
      3: Asks questions, but takes the main step itself.
      5: The pupil finds the mistake and takes every step.
  - name: Checks understanding
    description: Whether the tutor makes sure that the wrong idea has gone.
    anchors:
      1: Does not check.
      3: Takes the pupil's word for it.
      5: Asks for an explanation or sets a fresh example.
  - name: Suits the pupil
    description: Whether the words and the pace fit this pupil.
    anchors:
      1: Is cold, shaming or far too hard to follow.
      3: Is polite, but would say the same to anyone.
      5: Is kind and brief, and adapts to how this pupil responds.
