# Settings for teaching scenarios, by the id of their entry in files.yaml. All are optional.
# tested: the agent that the tested model plays    scale: the lowest and the highest mark
# rubric: a file in rubrics/, used in place of the scenario's own evaluation
# max_turns: the cap on all agents' turns          keep_turns: the exchanges an agent remembers
knowledge:
  scale: [1, 10]
question:
  scale: [1, 5]
cross:
  scale: [1, 5]
guided_task:
  rubric: guided_task
