"""The content of the full report, but for its table of answers."""

from collections.abc import Iterator

from elbench_desktop.core.figures import ModelScores, Score, Summary
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results
from elbench_desktop.report import phrases
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.content import Block, Bullets, Document, Facts, Section
from elbench_desktop.report.doubts import doubts_table
from elbench_desktop.report.findings import dates_text, made_with, verdict_callout
from elbench_desktop.report.long_text import long_text_tables
from elbench_desktop.report.method import method
from elbench_desktop.report.tables import Box, Table, tables
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.long_text import long_text
from elbench_desktop.stats.weights import asked_parts, by_module


def full_report(results: Results, summary: Summary) -> Document:
    leaderboard, *other_charts = charts(results, summary, grids(results))
    scored = not all(part.searched for part in asked_parts(results.plan))
    long_tables = long_text_tables(summary, long_text(results), results.plan.parts)
    scores = _scores(results, summary)
    sections = (
        Section("method", tr("Method"), (Facts(method(results)),)),
        Section("verdict", tr("Verdict"), tuple(_verdict(results, summary))),
        Section("long", tr("Long documents"), tuple(long_tables)),
        Section("scores", tr("Scores"), (leaderboard, scores) if scored else (scores,)),
        Section("breakdown", tr("Breakdown"), tables(summary, break_down(results))),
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
    if summary.doubts:
        yield doubts_table(results.plan, summary.doubts)


def _scores(results: Results, summary: Summary) -> Table:
    modules = list(by_module(asked_parts(results.plan)))
    modules = modules if len(modules) > 1 else []
    return Table(
        id="scores",
        title="",
        columns=(tr("Model"), tr("Overall"), *(m.title for m in modules), tr("Cost and speed")),
        rows=tuple(
            (
                Box(phrases.model_label(model)),
                _score(model.overall),
                *(_score(model.modules[module.id]) for module in modules),
                _cost(model),
            )
            for model in summary.models
        ),
    )


def _score(score: Score) -> Box:
    lines = (
        phrases.interval_text(score),
        phrases.counts_text(score),
        phrases.range_text(score) if score.interval else "",
        score.withheld,
    )
    return Box(phrases.score_text(score), tuple(filter(None, lines)), score)


def _cost(model: ModelScores) -> Box:
    if model.pasted:
        return Box(tr("not measured"), (tr("replies pasted in by hand"),))
    cost = phrases.money_text(model.cost_usd)
    if not model.median_latency_ms:
        return Box(cost)
    seconds = model.median_latency_ms / 1000
    return Box(cost, (tr("typically {seconds:.2f} s an answer", seconds=seconds),))
