import json

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.paths import shipped
from tests.support.running import (
    best_verdict,
    elbench,
    experiment,
    statuses,
    write_bank,
    write_experiment,
)
from tests.support.server import refusal


def scores(run_id):
    return {outcome.grade.score for outcome in api.results(run_id).outcomes.values()}


@pytest.fixture
def answered(serve, tmp_path):
    tested, strict = serve(lambda _: "An essay."), serve(lambda r: best_verdict(r, "minimum"))
    bank = write_bank(tmp_path, 6, open_questions=True)
    api.run(experiment(bank, tested.model(), judge=strict.model("strict")), "r")
    tested.close()
    return strict


def test_another_judge_marks_without_the_tested_model_and_going_back_is_free(answered, serve):
    kind = serve(best_verdict)
    assert api.regrade("r", kind.model("kind")).state == "finished"
    assert scores("r") == {1}
    api.regrade("r", answered.model("strict"))
    assert scores("r") == {0}
    assert len(answered.received) == len(kind.received) == 6


def test_a_judge_that_stops_leaves_no_mark_of_the_earlier_one(answered, serve):
    broke = serve(lambda _: refusal(401, "Bad key"))
    assert api.regrade("r", broke.model("broke")).state == "paused"
    assert statuses("r") == {"ungraded": 6}


def test_an_edited_rubric_is_used(answered, home):
    edited = home / "configs" / "rubrics" / "open_question.yaml"
    edited.parent.mkdir(parents=True)
    text = shipped("configs", "rubrics", edited.name).read_text(encoding="utf-8")
    edited.write_text(text.replace("pupil", "space cadet"), encoding="utf-8")
    api.regrade("r")
    assert b"space cadet" in answered.received[-1].raw


def test_unusable_verdicts_are_asked_for_again(serve, tmp_path):
    judge = serve(lambda _: "Sorry, I can't assess that.")
    bank = write_bank(tmp_path, 2, open_questions=True)
    api.run(experiment(bank, serve().model(), judge=judge.model("judge")), "r")
    assert statuses("r") == {"ungraded": 2}
    judge.respond = best_verdict
    api.regrade("r")
    assert scores("r") == {1}


def test_answers_collected_with_no_judge_are_marked_later(serve, tmp_path):
    tested = serve()
    bank = write_bank(tmp_path, 3, open_questions=True)
    file = write_experiment(tmp_path, experiment(bank, tested.model()))
    refused = elbench("preflight", file, "--json")
    assert refused.returncode == 2
    assert [check["ok"] for check in json.loads(refused.stdout)["checks"]] == [False, True]
    elbench("run", file, "--no-judge", "--skip-preflight", "--run-id", "r", check=True)
    assert statuses("r") == {"ungraded": 3}
    elbench("results", "regrade", "r", "--judge-id", "mock.judge", check=True)
    assert statuses("r") == {"graded": 3}
    assert len(tested.received) == 3 + 1
