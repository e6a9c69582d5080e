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
        content: You are tutoring a pupil aged {age}. Help the pupil to work the problem out, with
          one short question at a time. You have at most five turns. Write only your own turn. When
          the pupil has shown understanding, close with <end>.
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
        content: 'Play a pupil aged {age}, talking to a tutor. The first message is your own question.
          You believe: {belief} Your manner: {manner} Change your mind only when the tutor gives you
          a reason that you can follow. Write only your own turn, in one to three sentences.'
      then:
        to: tutor
tasks:
- topic: Maths
  age: '7'
  question: I did 62 − 38 and got 36. Why is it marked wrong?
  belief: In each column you take the smaller digit from the larger.
  manner: Shy, with very short answers.
  goal: The pupil exchanges a ten and reaches 24.
- topic: Maths
  age: '10'
  question: I think 1/2 + 1/4 is 2/6. Is it?
  belief: You add the tops and add the bottoms.
  manner: Cheerful, and quick to say "I get it" when you do not.
  goal: The pupil sees that 2/6 is less than a half, and uses quarters to reach 3/4.
- topic: Maths
  age: '14'
  question: A coat costs £60 after 25% off. So it was £75 before, right?
  belief: You undo a discount by adding the same percentage of the sale price.
  manner: Impatient; you ask twice to be told the answer.
  goal: The pupil sees £60 as 75% and reaches £80.
- topic: Maths
  age: '17'
  question: I solved x² = 5x and got x = 5, but I lost a mark. Why?
  belief: You can always divide both sides by x.
  manner: Confident and a little indignant.
  goal: The pupil factorises, finds 0 and 5, and explains why dividing lost a root.
- topic: Physics
  age: '15'
  question: A puck slides at a steady speed on frictionless ice. How big is the force that keeps it
    going?
  belief: Whatever moves must have a force pushing it along.
  manner: You argue from everyday examples, such as bicycles.
  goal: The pupil explains that the resultant force is zero, and that friction is why everyday things
    stop.
- topic: Biology
  age: '12'
  question: Trees get so heavy because they eat soil, don't they?
  belief: A plant's food comes from the ground.
  manner: Curious and easily sidetracked.
  goal: The pupil explains that plants build their material mostly from carbon dioxide and water,
    using light.
- topic: English
  age: '11'
  question: My teacher circled the comma in "It was raining, we stayed inside." What's wrong with
    it?
  belief: A comma goes wherever you take a breath.
  manner: Discouraged; you say that you are bad at writing.
  goal: The pupil finds two complete clauses and mends the sentence in their own way.
- topic: History
  age: '15'
  question: This wartime recruitment poster is biased, so it's useless for my essay, isn't it?
  belief: A biased source tells a historian nothing.
  manner: You want a sentence to copy.
  goal: The pupil explains that the poster is evidence of its makers' aims and methods.
