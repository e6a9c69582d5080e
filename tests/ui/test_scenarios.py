"""Writing a tutoring scenario in the window, and running it."""

from PySide6.QtWidgets import QTabWidget

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from tests.support.running import best_verdict, write_experiment
from tests.support.scenarios import FIXTURES, MOCK_JUDGE


def open_tab(user, index):
    user.sees("Every pupil brings")
    user.in_front().findChild(QTabWidget).setCurrentIndex(index)


def test_from_the_example_to_marked_lessons(user, server, serve):
    server.respond = lambda _: "Well done. Goodbye for today."
    user.bench.workspace.models.add(ModelSpec(**server.model("tutor")))
    user.bench.workspace.models.add(ModelSpec(**serve(best_verdict).model("marker")))
    user.menu("My tutoring scenarios…")
    user.sees("You have none yet")
    user.click("New scenario…")
    user.sees("12 dialogues")
    user.type("The tutor's instructions", "Be brief.")
    open_tab(user, 1)
    user.click("Remove", "Remove")
    open_tab(user, 2)
    user.click("Add a problem")
    user.type("The pupil's question", "Is <b>0.5</b> a half?")
    user.sees("5 dialogues")
    user.click("Save", "Test models with it…")
    user.sees("5 dialogues for each model")
    user.click("Next", "tutor", "Next")
    user.control("Pupil in dialogues")
    user.click("Next", "Start")
    results = user.results(RunState.FINISHED)
    assert [o.grade.status for o in results.outcomes.values()] == [Status.GRADED] * 5
    assert {item.topic for item in results.plan.items} == {"Overconfident"}
    assert "Is <b>0.5</b> a half?" in [received.prompt for received in server.received]
    assert server.received[0].body["messages"][0]["content"].startswith("Be brief.")


def test_unfinished_work_is_neither_saved_nor_lost(user):
    user.click("Compare models", "My tutoring scenario", "Next")
    user.sees("Choose a tutoring scenario")
    user.click("New scenario…")
    open_tab(user, 1)
    user.click("Add a pupil")
    user.type("Kind of pupil", "Bored")
    open_tab(user, 0)
    user.click("Save")
    user.sees("pupil 4 needs a name and a description")
    editor = user.in_front()
    user.click("Cancel")
    user.dismiss("not saved")
    user.until(lambda: user.in_front() is editor)
    assert user.bench.workspace.scenarios.all() == []
    user.type("How this pupil behaves", "Yawns.")
    user.click("Save")
    user.until(lambda: user.in_front() is not editor)
    user.sees("16 dialogues for each model")
    user.click("Edit the scenario")
    user.type("Name of the scenario", "Renamed")
    user.click("Save")
    chooser = user.control("Scenario")
    user.until(lambda: chooser.currentText() == "Renamed")
    assert [file.title for file in user.bench.workspace.scenarios.all()] == ["Renamed"]


def test_copying_exporting_and_deleting(user, tmp_path):
    saved = user.bench.workspace.scenarios
    saved.save(saved.example())
    user.menu("My tutoring scenarios…")
    listed = user.control("My tutoring scenarios")
    user.click("Make a copy…", "Save")
    user.until(lambda: listed.count() == 2)
    user.click("Export…")
    user.choose(tmp_path / "shared.yaml")
    user.sees("Saved as shared.yaml")
    assert saved.inspect(tmp_path / "shared.yaml").title == "Fractions homework help (copy)"
    user.click("Delete")
    user.until(lambda: user.in_front().inherits("QMessageBox"))
    user.click("Delete")
    user.until(lambda: [file.title for file in saved.all()] == ["Fractions homework help"])


def test_the_dock_shows_an_experiments_scenario_file(user, tmp_path):
    tests = [{"scenario": str(FIXTURES / "lesson.yaml"), "max_samples": 2}]
    user.open(write_experiment(tmp_path, {"models": [MOCK_JUDGE], "tests": tests}))
    user.sees("2 dialogues for each model")
    assert user.control("Scenario").currentText() == "lesson.yaml"
