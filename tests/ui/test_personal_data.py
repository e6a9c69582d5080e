"""The window asks before it sends a sheet that looks like pupils' personal data."""

from elbench_desktop.core.runs import RunState


def open_a_class_list(user, tmp_path):
    (tmp_path / "class.csv").write_text("Pupil name,Question,Answer\nAda,1+1?,2")
    (tmp_path / "run.yaml").write_text(
        "models: [{id: m, provider: mock, model: mock.strong}]\ntests: [{questions: class.csv}]"
    )
    user.open(tmp_path / "run.yaml")


def test_the_run_waits_for_her_answer(user, tmp_path):
    open_a_class_list(user, tmp_path)
    user.click("Run…", "Start")
    user.control("Send them")
    user.click("Cancel")
    user.control("Run…")
    assert not user.bench.workspace.list_runs()
    user.click("Run…", "Start", "Send them")
    assert user.results(RunState.FINISHED).info.done == 1


def test_settings_that_were_not_sent_are_still_unsaved(user, tmp_path):
    open_a_class_list(user, tmp_path)
    user.type("Name", "Year 7")
    user.click("Run…", "Start")
    user.control("Send them")
    user.click("Cancel")
    user.control("Run…")
    assert user.bench.editor.unsaved().title == "Year 7"
