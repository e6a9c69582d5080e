import pytest

from elbench_desktop.app import api
from elbench_desktop.app.workspace import Workspace
from tests.support.running import experiment, write_bank, write_experiment

MOCK = {"provider": "mock", "model": "mock.default"}


def save(user, command, which, file):
    user.menu(command)
    assert which in user.sees("Your documents travel")
    user.click("Save…")
    user.choose(file)
    user.until(lambda: file.name in user.window.statusBar().currentMessage())


@pytest.mark.parametrize("command", ["Save for a colleague…", "Save this run for a colleague…"])
def test_a_run_goes_from_one_window_to_another(command, launch, tmp_path):
    bank, file = write_bank(tmp_path, 3), tmp_path / "autumn.elbench"
    api.run(experiment(bank, MOCK, name="Autumn"), "autumn")
    sender = launch()
    sender.menu("Results and panels")
    sender.pick_row(sender.control("Stored runs"), 0)
    sender.click("Open")
    sender.until(lambda: sender.bench.editor.draft.values.get("name") == "Autumn")
    save(sender, command, "with its results", file)
    sender.quit()
    bank.unlink()
    colleague = launch(tmp_path / "colleague")
    colleague.drop(colleague.window, file)
    assert len(colleague.results("finished").outcomes) == 3
    colleague.open(file)
    colleague.until(lambda: "already" in colleague.window.statusBar().currentMessage())
    with Workspace(tmp_path / "colleague") as workspace:
        assert [info.name for info in workspace.list_runs()] == ["Autumn"]


def test_an_experiment_that_has_not_run_opens_ready_to_run(launch, tmp_path):
    bank, file = write_bank(tmp_path, 3), tmp_path / "plan.elbench"
    sender = launch()
    sender.open(write_experiment(tmp_path, experiment(bank, MOCK, name="Plan")))
    save(sender, "Save for a colleague…", "without results", file)
    sender.quit()
    bank.unlink()
    colleague = launch(tmp_path / "colleague")
    colleague.open(file)
    assert len(colleague.bench.workspace.plan(colleague.bench.editor.experiment()).items) == 3
