"""Writing a rubric, trying it, and marking a run again by it."""

from PySide6.QtWidgets import QMessageBox, QScrollArea, QTextBrowser

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.rubrics.form import RubricForm
from tests.app.test_rubrics import breaking
from tests.support.running import experiment, write_bank, write_experiment
from tests.support.server import refusal


def try_answer(user, judge):
    user.bench.workspace.models.add(ModelSpec(**judge, price={"input": 5, "output": 25}))
    user.menu("My rubrics…")
    user.type("Question", "What is 6 x 7?")
    user.type("Answer", "It is 42.")
    user.sees("Price of one try")
    user.click("Mark this answer")


def test_the_form_gives_back_every_template_unchanged(qtbot, workspace):
    form = RubricForm()
    qtbot.addWidget(form)
    for template in workspace.rubrics.templates():
        form.load(template.rubric)
        assert form.rubric() == template.rubric
    form.cards[0].high.setValue(1)
    form.cards[0].high.setValue(3)
    assert form.rubric() == template.rubric


def test_a_trial_shows_a_broken_rule_and_leaves_no_run(user, server):
    server.respond = breaking
    try_answer(user, server.model("marker"))
    assert "It says 42." in user.sees("Fails: it breaks a rule")
    assert len(server.received) == 1
    assert user.bench.workspace.list_runs() == []


def test_a_trial_asks_before_a_key_is_sent_and_reports_a_refusal(user, server, monkeypatch):
    monkeypatch.setenv("SCHOOL_KEY", "made-up-key")
    server.respond = lambda _: refusal(401, "Bad key")
    try_answer(user, server.model("marker", api_key_env="SCHOOL_KEY"))
    user.sees("SCHOOL_KEY")
    assert server.received == []
    user.click("I trust this address", "Go on")
    user.control("Mark this answer")
    assert len(server.received) == 1
    assert "key" in user.text()
    assert "Fails" not in user.text()


def test_the_form_fits_a_small_screen(user):
    user.menu("My rubrics…")
    user.control("Save rubric")
    editor = user.in_front()
    user.act(lambda: editor.resize(784, 600))
    assert not any(
        page.horizontalScrollBar().maximum() for page in editor.findChildren(QScrollArea)
    )


def test_closing_asks_about_unsaved_changes(user):
    user.menu("My rubrics…")
    user.type("Name of the rubric", "Mine")
    user.click("Close")
    user.until(lambda: isinstance(user.in_front(), QMessageBox))
    user.click("Cancel")
    assert user.control("Name of the rubric").text() == "Mine"


def test_a_new_rubric_marks_a_run_again(user, server, serve, tmp_path):
    bank, judge = write_bank(tmp_path, 2, open_questions=True), serve(breaking)
    fields = experiment(bank, server.model(), judge=judge.model("marker"))
    user.bench.workspace.models.add(ModelSpec(**judge.model("marker")))
    user.open(write_experiment(tmp_path, fields))
    user.select("Rubric", "Template: Maths working")
    user.click("Run…", "Start")
    before = user.results(RunState.FINISHED)
    assert [rubric.title for rubric in before.plan.rubrics.values()] == ["Maths working"]
    user.click("Mark again with another judge…")
    user.sees("Rubric for your own questions")
    user.click("Edit rubrics…", "New", "Save rubric")
    user.sees("Give the rubric a name")
    user.type("Name of the rubric", "Mine")
    user.type("Criterion", "Kind")
    user.type("An answer must not…", "tell")
    user.click("Save rubric")
    user.sees("Saved.")
    user.click("Close")
    chooser = user.control("Rubric")
    user.until(lambda: chooser.currentText() == "Mine")
    assert user.control("marker").isChecked()
    user.click("Mark again")
    user.until(lambda: user.bench.control.shown.plan.rubrics != before.plan.rubrics)
    after = user.results(RunState.FINISHED)
    assert [outcome.grade.passed for outcome in after.outcomes.values()] == [False, False]
    assert len(server.received) == 2
    user.act(lambda: user.bench.results.answer_chosen.emit(next(iter(after.outcomes))))
    pages = user.bench.answer.findChildren(QTextBrowser)
    user.until(lambda: any("Rule broken. Must not: tell" in page.toPlainText() for page in pages))
