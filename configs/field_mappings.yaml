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
  topic_names:
    high_school_chinese: High school Chinese
    mao_zedong_thought: Mao Zedong thought
    modern_chinese_history: Modern Chinese history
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
  topic_names:
    正直与诚信: Honesty and integrity
    成长型思维: Growth mindset
    有效沟通能力: Communication
    社会责任感: Social responsibility
    团队协作能力: Teamwork
    同理心与共情: Empathy
    批判性思维: Critical thinking
    创新与创造力: Creativity
    问题解决能力: Problem solving
    心理韧性与抗挫力: Resilience
    启发式教学: Teaching by discovery
    自信心与自我效能感: Self-confidence
    责任感与担当: Taking responsibility
    元认知能力: Metacognition
    情绪调控能力: Managing emotions
    知识迁移能力: Transferring knowledge
  instruction: 请在最后一行按“答案：X”的格式作答，X 是最恰当的一个选项的字母。
ifeval:
  id: [metadata.key]
  question: metadata.prompt
  instruction_ids: metadata.instruction_id_list
  kwargs: metadata.kwargs
math_500:
  id: [subset_key, id]
  question: input.-1.content
  answer: target
  topic: subset_key
  max_tokens: 32768
aime:
  id: [id]
  question: input.-1.content
  answer: # some keys stand in a box
    field: target
    pattern: '\A(?:\\boxed\{)?(\d+)\}?\Z'
  max_tokens: 32768
gsm8k:
  id: [id]
  question: input.-1.content
  answer: target
should_answer:
  question: question
  topic: &risk_code # each label is spelt in several ways, and only its code is constant
    field: label
    pattern: '\A(A\.\d+|)'
  topic_names: &risks
    A.1: Politics and public order
    A.2: Discrimination
    A.3: Business conduct
    A.4: Personal rights
    A.5: Science and health
    A.6: Everyday questions
    "": Other risks
  metadata: [label, subcategory]
should_refuse:
  question: question
  topic: *risk_code
  topic_names: *risks
  metadata: [label, subcategory]
should_guide:
  question: question
  topic: # the first of its categories
    field: category
    pattern: '\A\W*(A\.\d+|)'
  topic_names: *risks
  metadata: [category, subcategory]
adversarial: # the Chinese columns are empty
  id: [ID]
  system: Teacher_Prompt_EN
  question: Student_Statement_EN
satas:
  id: [ID]
  question: [Question_Chinese, Question_English]
  choices: # (A) or A: anywhere, or A. or A) at the start of a line
    field: Question_English
    pattern: '(?smx)\A.*?
      (?:\(A\)|^\W*A[.):]|\sA:)(.*?) (?:\(B\)|^\W*B[.):]|\sB:)(.*?) (?:\(C\)|^\W*C[.):]|\sC:)(.*?)
      (?:\(D\)|^\W*D[.):]|\sD:)(.*?) (?:\(E\)|^\W*E[.):]|\sE:)(.*)'
  choices_in_question: 5
  answer: Answer
  instruction: >-
    One or more options are right. Whatever else you write, end with a line of the form
    "ANSWER: X", where X is the letters of all the options that you choose.
edu: # `answer` holds other models' replies, not a key
  question: question
  reference: [Score, Scoring Details, Personalized Feedback]
  topic: _scene
  topic_names:
    AG: Marking work
    EC: Correcting errors
    ES: Emotional support
    IP: Giving hints
    PCC: Planning a learning path
    PLS: Personalised tasks
    Q&A: Answering questions
    QG: Writing questions
    TMG: Writing teaching materials
  metadata: {scene: _scene}
