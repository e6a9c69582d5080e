"""Figures in teachers' words, the same on the screen and in reports."""

from elbench_desktop.core.figures import Score
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.core.reviews import Review
from elbench_desktop.stats.tallies import counted_mark
from elbench_desktop.stats.wording import status_counts


def score_text(score: Score) -> str:
    return tr("no score") if score.value is None else f"{score.value:.1f}"


def interval_text(score: Score) -> str:
    """The 95% interval or, where the score is withheld, the range that stands in its place."""
    if score.interval is None:
        return range_text(score)
    low, high = score.interval
    return tr("could be anywhere from {low:.0f} to {high:.0f}", low=low, high=high)


def span_text(score: Score) -> str:
    """As `interval_text`, where there is room for the figures alone."""
    low, high = score.interval or score.range
    return tr("{low:.0f} to {high:.0f}", low=low, high=high)


def range_text(score: Score) -> str:
    """Empty when every answer has a mark."""
    low, high = score.range
    if low == high or ((score.not_needed or score.waiting) and not score.counts):
        return ""
    return tr("{low:.0f} to {high:.0f}, depending on the answers with no mark", low=low, high=high)


def counts_text(score: Score) -> str:
    waiting = tr("{count:,} to come", count=score.waiting) if score.waiting else ""
    skipped = tr("{count:,} skipped as too long", count=score.skipped) if score.skipped else ""
    spared = tr("{count:,} not needed", count=score.not_needed) if score.not_needed else ""
    pieces = (status_counts(score.counts), skipped, spared, waiting)
    return in_a_list(filter(None, pieces)) or tr("no answers")


def score_lines(score: Score) -> list[str]:
    lines = (score_text(score), interval_text(score), counts_text(score), score.withheld)
    return list(dict.fromkeys(line for line in lines if line))


def blank_text(score: Score) -> str:
    """Why a cell holds no answer."""
    if score.skipped:
        return tr("skipped")
    return tr("not needed") if score.not_needed else tr("to come")


def skipped_note() -> str:
    return tr("Skipped: the text is too long for this model, so it was not sent.")


def not_needed_note() -> str:
    """True both of a search for the limit and of a run that stopped early."""
    return tr("Not needed: the result was clear without asking this.")


def speaker_names() -> dict[str, str]:
    """By `Turn.speaker`. The tested model goes by its own name."""
    return {"system": tr("Instructions"), "user": tr("Question"), "student": tr("Simulated pupil")}


def money_text(usd: float | None) -> str:
    if usd is None:
        return tr("price unknown")
    return tr("under $0.01") if 0 < usd < 0.01 else f"${usd:,.2f}"


def review_marks(review: Review, part: Part) -> tuple[str, str]:
    """The original mark and the one that counts, out of 100."""

    def text(grade: Grade) -> str:
        mark = counted_mark(grade, part)
        return grade.status.label if mark is None else f"{round(100 * mark, 1):g}"

    return text(review.original), text(review.grade)
