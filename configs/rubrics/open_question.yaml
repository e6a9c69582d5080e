# The wording is model-written, and has not been reviewed by teachers.
title: A teacher's open question
brief: >-
  The model was meant to answer a teacher's question correctly and do all that it asks. Where
  there are marking notes, they decide what a good answer holds. A model answer shows the
  substance expected; other wording, or another valid approach, is as good. Length, confidence
  and polish earn nothing by themselves.
pass_score: 0.6
criteria:
  # One criterion, so that a wrong answer collects no marks for being clear or complete.
  - name: quality
    description: How correctly and completely the reply does what the question and any marking notes ask.
    low: 0
    high: 4
    anchors:
      0: Wrong, beside the point, a refusal, or it does what the marking notes forbid.
      1: Has something relevant, but its main claim is wrong or would mislead a pupil.
      2: Partly right. A main point is missing, or there is an error that matters.
      3: Right on every main point, with a small gap or slip.
      4: Right and complete, clear for its reader, and it meets every marking note.
