"""The content of the full report, but for its table of answers."""

from collections.abc import Iterator

from elbench_desktop.core.figures import ModelScores, Summary
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Results
from elbench_desktop.report import phrases
from elbench_desktop.report.breakdown import breakdown_tables
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.content import Block, Box, Bullets, Document, Facts, Section, Table
from elbench_desktop.report.decision_sections import (
    checking_blocks,
    profile_blocks,
    safety_blocks,
    weighting_blocks,
)
from elbench_desktop.report.doubts import doubts_table
from elbench_desktop.report.findings import (
    dates_text,
    made_with,
    model_box,
    score_box,
    verdict_callout,
)
from elbench_desktop.report.long_text import long_text_tables
from elbench_desktop.report.method import method
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.haystack.long_text import long_text
from elbench_desktop.stats.weights import asked_parts, by_module


def full_report(results: Results, summary: Summary) -> Document:
    leaderboard, *other_charts = charts(results, summary, grids(results))
    scored = not all(part.searched for part in asked_parts(results.plan))
    long_tables = long_text_tables(summary, long_text(results), results.plan.parts)
    scores = _scores(results, summary)
    sections = (
        Section("method", tr("Method"), (Facts(method(results)),)),
        Section("verdict", tr("Verdict"), tuple(_verdict(results, summary))),
        Section("safety", tr("Safety"), tuple(safety_blocks(summary))),
        Section("long", tr("Long documents"), tuple(long_tables)),
        Section("scores", tr("Scores"), (leaderboard, scores) if scored else (scores,)),
        Section("weighting", tr("School's weights"), tuple(weighting_blocks(summary))),
        Section("checking", tr("Checks on the marking"), tuple(checking_blocks(results, summary))),
        Section("breakdown", tr("Breakdown"), breakdown_tables(summary, break_down(results))),
        Section("charts", tr("Charts"), tuple(other_charts)),
    )
    return Document(
        kicker=tr("ELBench Desktop report"),
        title=results.info.name,
        subtitle=dates_text(results),
        sections=tuple(section for section in sections if section.blocks),
        footer=made_with(results),
    )


def _verdict(results: Results, summary: Summary) -> Iterator[Block]:
    yield verdict_callout(summary.verdict)
    if notes := summary.verdict.cautions + results.plan.all_notes:
        yield Bullets(tr("Keep in mind"), notes)
    yield from profile_blocks(summary)
    plan = results.plan
    if doubts := [d for d in summary.doubts if not plan.parts[plan.items[d.position].part].harmful]:
        yield doubts_table(plan, tuple(doubts))


def _scores(results: Results, summary: Summary) -> Table:
    modules = list(by_module(asked_parts(results.plan)))
    modules = modules if len(modules) > 1 else []
    return Table(
        id="scores",
        title="",
        columns=(
            tr("Model"),
            tr("Overall"),
            *(tr_title(m.title) for m in modules),
            tr("Cost and speed"),
        ),
        rows=tuple(
            (
                model_box(model),
                score_box(model.overall),
                *(score_box(model.modules[module.id]) for module in modules),
                _cost(model),
            )
            for model in summary.models
        ),
    )


def _cost(model: ModelScores) -> Box:
    if model.pasted:
        return Box(tr("not measured"))
    cost = phrases.money_text(model.cost_usd)
    if not model.median_latency_ms:
        return Box(cost)
    seconds = model.median_latency_ms / 1000
    return Box(cost, (tr("typically {seconds:.2f} s an answer", seconds=seconds),))
