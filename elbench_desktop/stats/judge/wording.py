"""The check of the judge in plain sentences, for the window, the reports and the command line."""

from collections.abc import Iterator

from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.reviews import Corrected, JudgeCheck, Share

ENOUGH_MARKS = 20
_FEWEST_OWN = 5  # with fewer marks, one model's corrected score says next to nothing
_FEWEST_FOR_ADVICE = 10  # she sees it after every mark, and a short run of bad luck is common
_MOSTLY = 75  # per cent


def judge_check_words(check: JudgeCheck | None) -> tuple[str, ...]:
    """The first sentence can stand alone. There is none where there is nothing to check."""
    return (*_findings(check), *_remarks(check)) if check else ()


def _findings(check: JudgeCheck) -> Iterator[str]:
    if not (check.agreement and check.corrected):
        if check.judged:
            yield tr_count(
                "A judge marked {count} answer, and no person has checked its marking.",
                "A judge marked {count} answers, and no person has checked its marking.",
                check.judged,
            )
        return
    found = tr(
        "Marking blind, the teacher agreed with the judge on pass or fail for {count} of {out_of} "
        "random answers. Over all answers that could be {low:.0f}% to {high:.0f}%.",
        **_figures(check.agreement),
    )
    yield f"{found} {_advice(check.agreement, check.judged)}"
    if _too_few(check.agreement, check.judged):
        return
    yield _corrected(tr("Average on the judged answers"), check.corrected)
    if len(check.by_model) > 1:
        for model, own in check.by_model.items():
            if own.marks >= _FEWEST_OWN:
                yield _corrected(model, own)
    if check.corrected.skipped:
        yield tr_count(
            "{count} answer was skipped. The corrected range allows for any mark on it.",
            "{count} answers were skipped. The corrected range allows for any marks on them.",
            check.corrected.skipped,
        )
    if check.kappa is not None and check.kappa_interval:
        yield tr(
            "On a scale from 0 (no better than guessing) to 1 (always the same mark), "
            "the agreement is {kappa:.2f}, and could be {low:.2f} to {high:.2f}.",
            kappa=check.kappa,
            low=check.kappa_interval[0],
            high=check.kappa_interval[1],
        )


def _too_few(agreed: Share, judged: int) -> bool:
    return agreed.out_of < min(ENOUGH_MARKS, judged)


def _advice(agreed: Share, judged: int) -> str:
    low, high = agreed.interval
    too_early = agreed.out_of < _FEWEST_FOR_ADVICE
    if high < _MOSTLY and not too_early:
        return tr("They often disagree: try another judge, or a clearer rubric.")
    if too_early or _too_few(agreed, judged):
        return tr("That is too few marks to tell.")
    if low >= _MOSTLY:
        return tr("They mostly agree on pass or fail.")
    return tr("That leaves open how far the judge can be trusted.")


def _corrected(name: str, score: Corrected) -> str:
    return tr_count(
        "{name}: {judged:.0f} by the judge, corrected to {value:.0f} ({low:.0f} to {high:.0f}) "
        "by {count} blind mark.",
        "{name}: {judged:.0f} by the judge, corrected to {value:.0f} ({low:.0f} to {high:.0f}) "
        "by {count} blind marks.",
        score.marks,
        name=name,
        judged=score.judged,
        value=score.value,
        low=score.interval[0],
        high=score.interval[1],
    )


def _remarks(check: JudgeCheck) -> Iterator[str]:
    if check.set_aside:
        yield tr(
            "The judged answers have changed since the check, so some blind marks ({count}) are "
            "set aside to keep the sample fair. They are kept, and return as the check goes on.",
            count=check.set_aside,
        )
    if check.panel:
        yield tr(
            "The judges of the panel all agreed on pass or fail for {count} of {out_of} answers "
            "({low:.0f}% to {high:.0f}%).",
            **_figures(check.panel),
        )
    if check.overridden:
        yield tr_count(
            "The teacher set {count} mark by hand. The scores include it.",
            "The teacher set {count} marks by hand. The scores include them.",
            check.overridden,
        )
    if check.refused:
        yield tr_count(
            "The judge's filter refused to read {count} answer. It needs a person's mark.",
            "The judge's filter refused to read {count} answers. They need a person's mark.",
            check.refused,
        )


def _figures(share: Share) -> dict[str, object]:
    low, high = share.interval
    return {"count": f"{share.count:,}", "out_of": f"{share.out_of:,}", "low": low, "high": high}
