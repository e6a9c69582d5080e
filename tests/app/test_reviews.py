import dataclasses
import json

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.reviews import OwnMark, Review
from elbench_desktop.core.runs import Attempt
from elbench_desktop.stats.judge.check import check_judge, in_drawn_order
from elbench_desktop.stats.judge.wording import judge_check_words
from tests.support.results import make_results
from tests.support.reviewing import judged_run
from tests.support.running import best_verdict, elbench, experiment, write_bank

FIRST = Attempt(0, "alpha", 1)


@pytest.fixture
def judged(serve, tmp_path):
    judged_run(serve(lambda _: "An essay."), serve(best_verdict), tmp_path)


def mark_lowest(count):
    with api.Workspace() as workspace:
        check = workspace.reviewing("r")
        for attempt in check.draw(count):
            check.mark_blind(attempt, [c.low for c in check.rubric(attempt).criteria])


def scores():
    return {model.id: model.overall.value for model in api.summary("r").models}


def test_blind_marks_correct_the_score_and_overrides_stay_out_of_it(judged):
    mark_lowest(8)
    before = api.summary("r").judge_check
    assert (before.agreement.count, before.agreement.out_of) == (0, 8)
    assert (before.corrected.judged, before.corrected.value) == (100, 0)
    assert scores() == {"alpha": 100, "beta": 100}
    api.override("r", FIRST, 0.25)
    assert scores() == {"alpha": 100 * 11.25 / 12, "beta": 100}
    assert api.summary("r").judge_check.corrected == before.corrected
    api.undo_override("r", FIRST)
    assert scores()["alpha"] == 100


def test_reviews_survive_marking_again_and_reach_the_exports(judged, serve, tmp_path):
    mark_lowest(5)
    api.override("r", FIRST, 0.75, "Good enough")
    api.regrade("r", serve(lambda r: best_verdict(r, "minimum")).model("strict"))
    for format in ("json", "jsonl"):
        api.export("r", format, tmp_path / format)
    row = json.loads((tmp_path / "jsonl").read_text().splitlines()[0])
    original = row["review"]["original"]
    assert (row["score"], original["score"], original["judges"]) == (0.75, 0, ["strict"])
    assert row["review"]["override"]["note"] == "Good enough"
    assert json.loads((tmp_path / "json").read_text())["judge_check"]["agreement"]["count"] == 5
    assert api.results("r").disagrees(FIRST)
    assert "5 of 5 random answers" in " ".join(elbench("results", "show", "r").stdout.split())


def test_a_mark_does_not_pass_to_a_corrected_reply(tmp_path):
    replies = tmp_path / "replies.csv"
    product = {"provider": "answers", "id": "alpha", "file": str(replies)}
    fields = experiment(write_bank(tmp_path, 1), product)
    replies.write_text("id,reply\nq0,B\n")
    api.run(fields, "r")
    api.override("r", FIRST, 0.5)
    assert scores() == {"alpha": 50}
    replies.write_text("id,reply\nq0,A\n")
    api.run(fields, "r")
    assert scores() == {"alpha": 100}
    assert not api.results("r").reviews


def test_bad_marks_are_refused_and_nothing_is_stored(judged):
    for attempt, score in ((FIRST, 2), (FIRST, float("nan")), (Attempt(99, "alpha", 1), 1)):
        with pytest.raises(InputError):
            api.override("r", attempt, score)
    with api.Workspace() as workspace, pytest.raises(InputError):
        workspace.reviewing("r").mark_blind(FIRST, [1000])
    assert not api.results("r").reviews


def test_marks_drawn_before_more_answers_came_count_only_as_a_fair_sample():
    grade = Grade(status=Status.GRADED, score=1, passed=True, judges=("j",))
    results = make_results({"m": [grade] * 200})
    early = dataclasses.replace(results, outcomes=dict(list(results.outcomes.items())[:40]))
    review = Review(original=grade, blind=OwnMark(score=1, passed=True))
    reviews = dict.fromkeys(in_drawn_order(early, list(early.outcomes))[:20], review)
    assert check_judge(early.reviewed(reviews)).corrected.marks == 20
    assert check_judge(results.reviewed(reviews)).set_aside > 15


def test_a_panel_reports_its_own_agreement(serve, tmp_path):
    kind = serve(best_verdict)
    fussy = serve(lambda r: best_verdict(r, "minimum" if b"Question 0?" in r.raw else "maximum"))
    bank = write_bank(tmp_path, 4, open_questions=True)
    api.run(experiment(bank, serve().model(), judge=[kind.model("a"), fussy.model("b")]), "r")
    assert "for 3 of 4 answers" in judge_check_words(api.summary("r").judge_check)[-1]
