from elbench_desktop.core.runs import RunState
from tests.support.running import experiment, write_bank, write_experiment


def test_the_tick_stops_a_clear_run_and_it_can_continue_anyway(user, server, tmp_path):
    server.respond = lambda r: "ANSWER: A" if r.body["model"] == "strong" else "ANSWER: B"
    models = (server.model(name, model=name) for name in ("strong", "weak"))
    user.open(write_experiment(tmp_path, experiment(write_bank(tmp_path, 200), *models)))
    user.click("Run…")
    user.sees("price unknown")
    assert not user.control("Stop when the result is clear").isChecked()
    user.click("Stop when the result is clear")
    user.sees("can end a long one sooner")
    user.click("Start")
    assert user.results(RunState.FINISHED).info.done == 310
    user.sees("stopped early, as the result is clear")
    user.sees("which saved")
    user.click("Continue anyway")
    user.sees("400 of 400 answers")
    assert not user.results(RunState.FINISHED).info.stopped_early


def test_the_wizard_begins_with_it_on(user):
    user.click("Compare models")
    user.sees("What to test")
    assert user.in_front().draft.get("stop_when_clear")
