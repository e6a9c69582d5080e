"""What the memo and the full report say in the same words."""

from datetime import date

from elbench_desktop import __version__
from elbench_desktop.core.figures import ModelScores, Score, Verdict
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results
from elbench_desktop.report import phrases
from elbench_desktop.report.content import Box, Callout
from elbench_desktop.stats.wording import labelled


def verdict_callout(verdict: Verdict) -> Callout:
    settled = verdict.kind in ("winner", "single")
    return Callout(verdict.headline, verdict.text, "plain" if settled else "caution")


def model_box(model: ModelScores, name: str = "") -> Box:
    pasted = (tr("(replies pasted in by hand)"),) if model.pasted else ()
    return Box(labelled(name or model.id, model.simulated), pasted)


def score_box(score: Score) -> Box:
    lines = (
        phrases.interval_text(score),
        phrases.counts_text(score),
        phrases.range_text(score) if score.interval else "",
        score.withheld,
    )
    return Box(phrases.score_text(score), tuple(filter(None, lines)), score)


def dates_text(results: Results) -> str:
    times = [outcome.timestamp for outcome in results.outcomes.values()] or [results.info.created]
    first, last = date.fromtimestamp(min(times)), date.fromtimestamp(max(times))
    if first == last:
        return tr("Tested on {date}", date=first)
    return tr("Tested from {first} to {last}", first=first, last=last)


def asked_items(results: Results) -> list[Item]:
    """Fewer than planned in a run that is unfinished, or that stopped once the result was clear."""
    positions = {attempt.position for attempt in results.outcomes}
    return [results.plan.items[position] for position in sorted(positions)]


def made_with(results: Results) -> str:
    return tr(
        "Made with ELBench Desktop {version} from run {id}.",
        version=__version__,
        id=results.info.id,
    )
