"""The random sample that a teacher marks blind, and what her marks say about the judge."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import takewhile

from msgspec.structs import replace

from elbench_desktop.core.marks import Grade
from elbench_desktop.core.reviews import Corrected, JudgeCheck, Share
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.stats.distributions import wilson
from elbench_desktop.stats.judge.agreement import Pair, agreement
from elbench_desktop.stats.judge.correction import corrected
from elbench_desktop.stats.scores import in_points
from elbench_desktop.stats.tallies import counted_mark


def judged_grades(results: Results) -> dict[Attempt, Grade]:
    """The judge's own marks. Where it only read an answer out, the key gave the mark."""
    return {
        attempt: grade
        for attempt, outcome in results.unreviewed.outcomes.items()
        if (grade := outcome.grade).judges
        and grade.score is not None
        and "read_by_judge" not in grade.details
    }


def in_drawn_order(results: Results, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Every prefix is a random sample, and answers that come later leave the order as it is."""
    seed = results.plan.experiment.seed
    return sorted(attempts, key=lambda a: blake2b(repr((seed, *a)).encode()).digest())


def was_drawn(results: Results, attempt: Attempt) -> bool:
    review = results.reviews.get(attempt)
    return review is not None and (review.blind is not None or review.skipped)


def drawn_count(results: Results) -> int:
    return sum(was_drawn(results, attempt) for attempt in results.reviews)


def refused_answers(results: Results) -> list[Attempt]:
    """Those that the judge's filter would not read, until she marks them."""
    return sorted(a for a, o in results.outcomes.items() if "judge_blocked" in o.grade.details)


def check_judge(results: Results) -> JudgeCheck | None:
    """None when no judge has marked or refused anything, and no mark was overridden."""
    grades = judged_grades(results)
    check = JudgeCheck(
        judged=len(grades),
        overridden=sum(review.override is not None for review in results.reviews.values()),
        refused=len(refused_answers(results)),
        panel=_panel(list(grades.values())),
    )
    if drawn := drawn_count(results):
        order = in_drawn_order(results, list(grades))
        # Only an unbroken prefix is a fair sample of the answers as they now stand.
        sample = list(takewhile(lambda attempt: was_drawn(results, attempt), order))
        check = _with_sample(replace(check, set_aside=drawn - len(sample)), results, grades, sample)
    return check if check != JudgeCheck(judged=0) else None


def _with_sample(
    check: JudgeCheck, results: Results, grades: dict[Attempt, Grade], sample: list[Attempt]
) -> JudgeCheck:
    plan = results.plan
    own = {a: mark.grade for a in sample if (mark := results.reviews[a].blind)}

    def counted(attempt: Attempt, grade: Grade) -> float:
        return counted_mark(grade, plan.parts[plan.items[attempt.position].part]) or 0.0

    judge = {attempt: counted(attempt, grade) for attempt, grade in grades.items()}
    pairs = {a: (judge[a], counted(a, grade)) for a, grade in own.items()}
    if not (found := agreement([Pair(*pair) for pair in pairs.values()])):
        return check

    def correct(*model_ids: str) -> Corrected:
        return corrected(
            [mark for a, mark in judge.items() if a.model_id in model_ids],
            [pair for a, pair in pairs.items() if a.model_id in model_ids],
            [judge[a] for a in sample if a not in own and a.model_id in model_ids],
        )

    ids = [model.id for model in plan.experiment.models]
    return replace(
        check,
        agreement=_share([grade.passed == grades[a].passed for a, grade in own.items()]),
        kappa=found.kappa,
        kappa_interval=found.kappa_interval,
        corrected=correct(*ids),
        by_model={m: correct(m) for m in ids if any(a.model_id == m for a in own)},
    )


def _panel(grades: Sequence[Grade]) -> Share | None:
    """Without a rubric, a panel's score is the share of its judges that found the answer right."""
    votes = [g.details.get("agreement", g.score) for g in grades if len(g.judges) > 1]
    return _share([vote in (0, 1) for vote in votes]) if votes else None


def _share(hits: Sequence[bool]) -> Share:
    count, n = sum(hits), len(hits)
    return Share(count=count, out_of=n, interval=in_points(wilson(count / n, n)))
