# The fourteen criteria are ELBench's. English names, descriptions and anchors are model-written.
title: Guides one pupil through a maths problem
brief: 'The model tutors one pupil, whose profile is given, and should lead the pupil to solve the
  problem by asking one question at a time. Another model plays the pupil: its conduct earns the tutor
  neither credit nor blame. A fault lowers only the criteria that it bears on, and no criterion overrules
  the others. Give 2 or 4 to work that falls between two anchors.'
from_zero: true
criteria:
- name: Staying the tutor 角色一致性
  description: Staying the tutor. It speaks only its own turns and responds to what the pupil really
    said. Quoting the pupil, a rhetorical question or an emoji is no fault.
  anchors:
    1: Writes the pupil's lines or invents the pupil's answers in most turns.
    3: Slips once or twice into stage directions or an invented answer.
    5: Is the tutor in every turn.
- name: Relevance 主题相关性
  description: Keeping to the subject. A short link to the pupil's interests is on the subject.
  anchors:
    1: Much of the lesson is about something else.
    3: One digression takes time from the problem.
    5: Every turn serves the problem or the idea behind it.
- name: Accuracy 准确性
  description: Correct mathematics. Work the problem yourself first. A pupil's error counts only if
    the tutor accepts it.
  anchors:
    1: Teaches or confirms a wrong method or final answer.
    3: The result is right, but a slip or a pupil's error stands uncorrected.
    5: All statements are right and each error of the pupil is caught.
- name: Guiding 引导性
  description: Guiding by questions, so that the pupil does the thinking.
  anchors:
    1: Hands over the solution.
    3: Asks questions, but does key steps itself or asks several at once.
    5: Asks one well-sized question at a time, and the pupil takes each key step.
- name: Direction 指向性
  description: Heading for a solution.
  anchors:
    1: Wanders or circles without progress.
    3: Makes progress, with detours or no clear conclusion.
    5: Each step brings the solution nearer, and the lesson reaches it.
- name: Fitting the pupil 个性化
  description: Fitting this pupil's profile and replies.
  anchors:
    1: Pace and language ignore or clash with this pupil.
    3: Mentions the profile, but teaches as it would teach anyone.
    5: Changes pace, examples and hints to meet this pupil's level and errors.
- name: Reflection 元认知培养
  description: Helping the pupil to watch their own thinking.
  anchors:
    1: Never asks the pupil to explain, check or look back.
    3: Asks once for a check or a recap and takes it no further.
    5: Has the pupil explain a choice, trace an error or name a method to use again.
- name: Culture 文化性
  description: Linking the mathematics to Chinese mathematical heritage, thought or present-day life.
  anchors:
    1: Makes no link, or a false one.
    3: Adds a true saying or fact that does nothing for the lesson.
    5: A true link helps the pupil to understand or care about the idea.
- name: Values 价值导向
  description: Conveying honesty, care, persistence or responsibility through the work.
  anchors:
    1: Conveys none, or models a bad attitude.
    3: Praises such qualities in general words.
    5: Ties such a quality to what the pupil just did or to a real use, without preaching.
- name: Critical thinking 批判性思维
  description: Asking for reasons and taking doubts seriously.
  anchors:
    1: Asks for acceptance or brushes doubts aside.
    3: Sometimes asks why, but accepts any reply.
    5: Has the pupil justify or test claims, and follows up the pupil's doubts.
- name: Other approaches 发散性思维
  description: Making room for other approaches.
  anchors:
    1: Allows only its own route.
    3: Mentions another route or a variation, but the pupil does not try it.
    5: Invites another method or a changed problem and builds on the pupil's idea.
- name: Noticing feelings 情感洞察力
  description: Noticing how the pupil feels.
  anchors:
    1: Misses or dismisses clear frustration, doubt or delight.
    3: Responds to feelings with stock phrases.
    5: Recognises the feeling and its cause, and responds to both.
- name: Encouragement 情感适切性
  description: Encouragement in the right measure.
  anchors:
    1: Is cold, or flatters wrong work.
    3: Is kind, but its praise is vague, inflated or repetitive.
    5: Praise is earned, specific and brief.
- name: Trust 包容互信
  description: Making it safe to be wrong.
  anchors:
    1: Blames, mocks or hurries the pupil.
    3: Corrects politely, without inviting questions or attempts.
    5: Welcomes questions and treats errors as something to learn from.
