import pytest

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.runs import RunState
from tests.support.models_page import go_to, redirect_vendors, tick
from tests.support.running import write_bank
from tests.support.shared import shared_data


def begin_with_questions(user, bank):
    user.click("Test with my questions", "Choose questions…")
    user.choose(bank)
    user.click("Use these questions")
    user.control("Edit…")
    user.sees("found")
    user.click("Next")


def test_clicks_alone_add_a_local_model_and_run_it(user, server, serve, tmp_path, home):
    redirect_vendors(home, serve, lmstudio=server.url)
    begin_with_questions(user, write_bank(tmp_path, 5))
    user.click("Add a model…")
    go_to(user, "On this computer")
    user.click("Find models on this computer")
    user.sees("Found 2 models")
    tick(user, "local")
    user.click("Add ticked models", "Test local")
    user.sees("local answered")
    user.click("Done")
    user.sees("On this computer (")
    user.click("Next")
    assert server.url in user.sees("5 questions for 1 model: 5 calls.")
    user.type("Name", "Quiz")
    user.click("Start")
    results = user.results(RunState.FINISHED)
    assert results.info.name == "Quiz"
    assert [outcome.grade.score for outcome in results.outcomes.values()] == [1] * 5
    assert [spec.id for spec in user.bench.workspace.models.all()] == ["local"]


def test_each_step_says_what_is_missing(user):
    user.click("Compare models")
    user.sees("not on this computer yet")
    user.click("The ELBench benchmark", "Next")
    user.sees("Download ELBench or add its folder")
    user.click("The ELBench benchmark", "The starter pack", "Next")
    user.sees("Tick at least one test")
    user.click("A long document", "Next", "Next")
    assert "Which models" in user.sees("Tick at least one model")


def test_elbench_is_added_and_combined_with_a_long_document(user):
    user.add_elbench(shared_data("elbench"))
    user.click("Modules, and each test's language")
    user.type("Most questions to ask", "12")
    user.click("A long document", "8 pages", "32 pages", "Next", "Strong", "Next")
    user.sees("the judge, to mark")
    user.click("Next", "Start")
    plan = user.results(RunState.FINISHED).plan
    suites = [plan.parts[item.part].suite for item in plan.items]
    assert (suites.count("elbench"), suites.count("haystack")) == (12, 15)


@pytest.mark.parametrize("later", [False, True])
def test_another_real_model_is_preselected_as_judge(user, server, tmp_path, later):
    for name in ("pupil", "marker"):
        user.bench.workspace.models.add(ModelSpec(**server.model(name)))
    begin_with_questions(user, write_bank(tmp_path, 2, open_questions=True))
    user.click("Strong", "Next")
    assert user.control("Simulated judge").isChecked()
    user.click("Back", "Strong", "pupil", "Next")
    user.sees("2 open questions need")
    assert user.control("marker").isChecked()
    if later:
        user.click("Collect answers now, mark later")
    user.click("Next")
    user.sees("2 answers stay unmarked" if later else "Marking adds 2 calls")
    assert server.received == []
