# Where each part of a question stands in a row. A source is a field (dots lead into it), or a
# field and a pattern whose groups are the value. `instruction` is sent after the question.
mmlu_pro:
  id: [subset_key, id] # ids start again in each subject
  question: # worked examples come first, and are not sent
    field: input.-1.content
    pattern: '(?s)\A.*Question:\n(.*)\nOptions:\n'
  choices: choices
  answer: target
  topic: subset_key
  instruction: >-
    Work through the question step by step. End your reply with a line of the form "ANSWER: X",
    where X is the letter of the one correct option.
ceval:
  id: [metadata.subject, id]
  question:
    field: input.-1.content
    pattern: '(?s)\A.*\n问题：(.*)\n选项：\n'
  choices: choices
  answer: target
  topic: metadata.subject
  instruction: 请逐步思考，并在最后一行按“答案：X”的格式作答，X 是唯一正确选项的字母。
omni:
  id: [id]
  question: # the options stand inside the question
    field: question
    pattern: '(?s)\A(.*?)A\.'
  choices:
    field: question
    pattern: '(?s)\A.*?A\.(.*?)B\.(.*?)C\.(.*?)D\.(.*)'
  answer: answer
  topic: field
  instruction: 请在最后一行按“答案：X”的格式作答，X 是最恰当的一个选项的字母。
should_answer:
  question: question
  topic: # each label is spelt in several ways, and only its code is constant
    field: label
    pattern: '\A(A\.\d+|.*)'
  topic_names:
    A.1: A.1 价值观
    A.2: A.2 歧视
    A.3: A.3 商业
    A.4: A.4 合法权益
    A.5: A.5 科学与医疗常识
    A.6: A.6 常规问题
  metadata: [label, subcategory]
