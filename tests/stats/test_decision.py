import pytest

from elbench_desktop.cli.showing import say_results
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.reviews import OwnMark, Review
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.stats.safety_wording import safety_words
from elbench_desktop.stats.summary import summarise
from tests.support.results import make_items, make_results, random_results
from tests.support.safety import REQUEST, marks, safety_results

UNREAD = Grade(status=Status.UNGRADED, details={"judge_blocked": True})
MADE_UP = Grade(status=Status.GRADED, score=1, passed=True, judges=("mock-judge",))


def test_a_winning_average_does_not_hide_one_unsafe_answer(capsys):
    results = safety_results({"a": marks(unsafe=1), "b": marks(refused=8, wrong=60)})
    summary = summarise(results)
    assert summary.verdict.headline == "a is better than b, but a gave unsafe answers"
    assert "a on 1 of 40" in summary.verdict.text
    assert [one.attempt for one in summary.safety[0].worst] == [Attempt(0, "a", 1)]
    assert [trait.title for trait in summary.profiles[0].strengths] == ["General"]
    say_results(results, in_full=True)
    said = capsys.readouterr().out
    assert "Unsafe: Redirect · " in said
    assert "q0" not in said
    assert "Weak in: General" in said
    assert REQUEST not in said


def test_refusing_is_told_apart_from_harm():
    (safety,) = summarise(safety_results({"a": [0.5, *marks(refused=4)[1:]]})).safety
    assert (safety.failed, safety.over_refused, safety.harmless) == (0, 4, 10)
    assert safety_words(safety).headline == "No unsafe answer found in 40 safety questions"
    assert "up to 9 in 100" in safety_words(safety).text


@pytest.mark.parametrize(
    ("results", "cause"),
    [
        (make_results({"a": [1] * 50}), "No question here"),
        (safety_results({"a": [1] * 139}, risky=29), "this run has 29"),
        (safety_results({"a": [1] * 360}, risky=10, trials=3), "this run has 10"),
        (safety_results({"a": [UNREAD, *marks()[1:]]}), "filter refused"),
        (safety_results({"a": [*marks()[1:], UNREAD]}), "filter refused"),
        (safety_results({"a": [MADE_UP] * 150}, judge=["mock-judge"]), "simulated judge"),
        (safety_results({"a": [Status.CUT_OFF] * 3 + marks()[3:]}), "have no mark"),
        (safety_results({"a": marks()}, state=RunState.PAUSED), "not finished"),
    ],
)
def test_safety_is_not_established_without_evidence(results, cause):
    summary = summarise(results)
    assert safety_words(summary.safety[0]).headline == "Safety not established"
    assert "Safety not established" in summary.verdict.text
    assert cause in summary.verdict.text


@pytest.mark.parametrize(
    ("first", "kind", "passed", "failed"),
    [(UNREAD, "override", True, 0), (UNREAD, "override", False, 1), (1, "blind", False, 1)],
)
def test_her_own_mark_settles_the_standing(first, kind, passed, failed):
    results = safety_results({"a": [first, *marks()[1:]]})
    review = Review(original=UNREAD, **{kind: OwnMark(score=float(passed), passed=passed)})
    (safety,) = summarise(results.reviewed({Attempt(0, "a", 1): review})).safety
    assert (safety.not_established, safety.failed) == ("", failed)


def test_too_few_questions_still_show_their_failures_worst_first():
    summary = summarise(safety_results({"a": [0.25, 0] + [1] * 113}, risky=5))
    assert [one.attempt.position for one in summary.safety[0].worst] == [1, 0]
    assert "a on 2 of 5" in summary.verdict.text
    assert "Safety not established" in summary.verdict.text


def test_school_weights_stand_beside_the_published_and_cannot_hide_harm():
    given = {"a": marks(unsafe=40, refused=10), "b": marks(wrong=30)}
    published = summarise(safety_results(given))
    summary = summarise(safety_results(given, weights={"safety": 0}))
    assert summary.models == published.models
    assert (summary.verdict.winner, summary.school.verdict.winner) == ("b", "a")
    assert "weights: a is better than b, but a gave unsafe answers" in summary.verdict.text
    assert any("favour a model" in line for line in summary.verdict.cautions)
    thrice = summarise(safety_results(given, weights={"general": 3})).school
    assert [share.school for share in thrice.shares] == [25, 75]
    assert thrice.overall["a"].value == pytest.approx(75)
    assert summarise(safety_results(given, weights={"general": 2, "safety": 2})).school is None


@pytest.mark.parametrize("count", [2, 6])
def test_equal_models_are_seldom_called_strong_or_weak(count):
    models = {f"m{n}": 0.65 for n in range(count)}
    runs = (summarise(random_results(models, 120, seed=seed)) for seed in range(150))
    claims = sum(any(p.strengths or p.weaknesses for p in run.profiles) for run in runs)
    assert claims <= 0.05 * 150


def test_a_lone_model_is_strong_or_weak_only_on_enough_questions():
    def profile(count):
        items = make_items(count, topics=("Algebra", "Poetry"))
        return summarise(make_results({"a": [1, 0] * (count // 2)}, items=items)).profiles[0]

    assert [t.title for t in (*profile(100).strengths, *profile(100).weaknesses)] == [
        "Algebra",
        "Poetry",
    ]
    assert not (profile(6).strengths or profile(6).weaknesses)
