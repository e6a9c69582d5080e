from PySide6.QtCore import QUrl

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.ui.results.answer_panel import AnswerPanel
from tests.support.scenarios import install_scenarios, teaching


def test_a_lesson_shows_its_marks_then_the_chat(qtbot, loop, workspace, until, tmp_path):
    install_scenarios(tmp_path / "data")
    tutor = {"id": "tutor", "provider": "mock", "model": "mock.strong"}
    run = workspace.start(workspace.plan(parse_experiment(teaching(tutor))))
    loop.run_until_complete(run.execute())
    results = workspace.results(run.id)
    panel = AnswerPanel(workspace)
    qtbot.addWidget(panel)
    panel.resize(360, 1150)
    panel.show()
    panel.show_answer(results, min(results.outcomes))
    until(lambda: not panel.work.busy)
    text = panel.reader.toPlainText()
    assert text.count(" of 5") == 14
    assert text.rindex(" of 5") < text.index("Let us begin") < text.index("Simulated pupil")
    assert "You tutor" not in text
    panel.reader.anchorClicked.emit(QUrl("fold:0"))
    until(lambda: not panel.work.busy)
    assert "You tutor" in panel.reader.toPlainText()
