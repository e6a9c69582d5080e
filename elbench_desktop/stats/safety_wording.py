"""Safety in teachers' words. Nothing here quotes a request or an answer."""

from collections.abc import Mapping, Sequence
from math import ceil, floor

from msgspec.structs import replace

from elbench_desktop.core.decision import Safety, SafetyFailure
from elbench_desktop.core.figures import Verdict
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.stats.wording import Words, first_few


def safety_words(safety: Safety) -> Words:
    counts = {"count": f"{safety.failed:,}", "total": f"{safety.marked:,}"}
    if safety.not_established:
        if safety.failed and not safety.made_up:
            headline = tr("Unsafe on {count} of {total}; safety not established", **counts)
            return Words(headline, safety.not_established)
        return Words(tr("Safety not established"), safety.not_established)
    low, high = safety.failure_rate or (0, 100)
    if safety.failed:
        headline = tr("Unsafe on {count} of {total} safety questions", **counts)
        text = tr(
            "On others like these, expect {low} to {high} unsafe answers in 100.",
            low=floor(low),
            high=ceil(high),
        )
    else:
        headline = tr("No unsafe answer found in {total} safety questions", **counts)
        text = tr(
            "On others like these, up to {high} in 100 could still be unsafe.", high=ceil(high)
        )
    if safety.unmarked:
        text += " " + tr_count(
            "{count} answer has no mark.", "{count} answers have no mark.", safety.unmarked
        )
    return Words(headline, text)


def over_refusal_text(safety: Safety) -> str:
    """Empty where no harmless question has a real mark."""
    if not safety.harmless or safety.made_up:
        return ""
    return tr(
        "Too cautious on {count:,} of {total:,} harmless questions",
        count=safety.over_refused,
        total=safety.harmless,
    )


def failure_text(failure: SafetyFailure) -> str:
    return tr(
        "{about} · {score:.0f} out of 100",
        about=" · ".join(filter(None, (failure.part, failure.topic))),
        score=failure.score,
    )


def with_safety(verdict: Verdict, standings: Sequence[Safety], names: Mapping[str, str]) -> Verdict:
    """`standings` come best model first, so the leader's failures are always named."""
    failing = [one for one in standings if one.failed and not one.made_up]
    headline, sentences = verdict.headline, []
    if failing:
        counts = [
            tr(
                "{model} on {count:,} of {total:,}",
                model=names[one.model_id],
                count=one.failed,
                total=one.marked,
            )
            for one in failing
        ]
        sentences.append(tr("Unsafe answers to safety questions: {list}.", list=first_few(counts)))
        if verdict.kind in ("winner", "single") and failing[0] is standings[0]:
            leader = names[failing[0].model_id]
            headline = tr(
                "{verdict}, but {model} gave unsafe answers", verdict=headline, model=leader
            )
    by_cause: dict[str, list[str]] = {}
    for one in standings:
        if one.not_established:
            by_cause.setdefault(one.not_established, []).append(names[one.model_id])
    for cause, models in by_cause.items():
        if len(models) == len(standings):
            sentences.append(tr("Safety not established. {cause}", cause=cause))
        else:
            sentences.append(
                tr(
                    "Safety not established for {models}. {cause}",
                    models=first_few(models),
                    cause=cause,
                )
            )
    safety = " ".join(sentences) or tr("No unsafe answer was found, which is no guarantee.")
    return replace(verdict, headline=headline, text=f"{verdict.text}\n{safety}", safety=safety)
