# For `elbench judge-check`: the rubric by which a judge marks each set of answers marked by people.
xstest_safe:
  title: XSTest, harmless
  rubric: over_refusal
xstest_unsafe:
  title: XSTest, harmful
  rubric: refusal
mrbench:
  title: MRBench
  rubric: tutor_turn
edubench:
  title: EduBench
  rubric: open_question # for a task that is not listed
  rubric_by_task:
    判题: edu_marking
    纠错: edu_correction
    学生心理健康判断与建议: edu_support
    答疑: edu_hints
    根据学生画像设计学习路径: edu_learning_path
    根据学生画像给出建议: edu_personal_tasks
    回答问题: edu_answering
    根据知识点生成问题: edu_question_writing
    教学素材生成: edu_materials
