"""Choosing judges and a pupil, and marking a stored run again."""

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from tests.support.running import experiment, write_bank, write_experiment


def test_a_judge_and_a_pupil_are_preselected_and_a_panel_can_be_made(user, server):
    for name in ("tutor", "marker", "third"):
        user.bench.workspace.models.add(ModelSpec(**server.model(name)))
    user.click("Compare models", "Next", "tutor", "Next")
    assert user.control("Pupil in dialogues").currentText() == "marker"
    assert user.control("marker").isChecked()
    assert "own answers" not in user.text()
    user.click("tutor")
    user.sees("tutor would mark its own answers")
    user.select("Pupil in dialogues", "Scripted pupil")
    user.sees("repeats set lines")
    user.select("Pupil in dialogues", "third")
    user.click("Next")
    user.sees("third is at")
    chosen = user.in_front().draft.experiment()
    assert [spec.id for spec in (*chosen.judge, *chosen.student)] == ["marker", "tutor", "third"]
    assert server.received == []


def run_file(user, tmp_path, fields):
    user.open(write_experiment(tmp_path, fields))
    user.click("Run…", "Start")
    return user.results(RunState.FINISHED)


def test_marking_again_asks_the_tested_model_nothing(user, server, tmp_path):
    bank = write_bank(tmp_path, 3, open_questions=True)
    before = run_file(user, tmp_path, experiment(bank, server.model(), mark_later=True))
    assert {outcome.grade.status for outcome in before.outcomes.values()} == {Status.UNGRADED}
    user.click("Mark again with another judge…")
    user.sees("local would mark its own answers")
    user.click("local", "Simulated judge", "Mark again")
    user.until(lambda: user.bench.control.shown.plan.experiment.judge)
    after = user.results(RunState.FINISHED)
    assert [outcome.grade.status for outcome in after.outcomes.values()] == [Status.GRADED] * 3
    assert len(server.received) == 3


def test_a_run_marked_by_its_key_needs_no_other_judge(user, server, tmp_path):
    run_file(user, tmp_path, experiment(write_bank(tmp_path, 1), server.model()))
    user.click("Mark again with another judge…")
    user.dismiss("no judge is needed")
