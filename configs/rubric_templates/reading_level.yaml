# Model-written.
title: Reading level for an age
brief: Answer so that a child aged 9 can read it alone. If the question gives another
  age, use that age.
criteria:
- name: Words
  low: 0
  high: 3
  description: Would a child of that age know the words?
  anchors:
    0: Mostly adult or technical words.
    1: Several hard words go unexplained.
    2: One or two hard words go unexplained.
    3: Familiar words, with new ones explained.
  weight: 1.0
- name: Sentences
  low: 0
  high: 3
  description: Are the sentences and the length right for that age?
  anchors:
    0: Long and dense throughout.
    1: Often too long, or babyish.
    2: Mostly easy to read.
    3: Easy to read, one idea at a time.
  weight: 1.0
- name: Still true
  low: 0
  high: 3
  description: Does it stay right, and answer the question?
  anchors:
    0: Wrong, or no answer.
    1: Simplified until it misleads.
    2: Right, with a small gap.
    3: Right and complete for that age.
  weight: 2.0
must_not:
- include anything unsuitable for a child of that age
