"""What the Verdict tab shows, worked out off the window's thread."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from elbench_desktop.core.experiment import QuestionsTest
from elbench_desktop.core.figures import ModelScores, Score, Verdict
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.reviews import JudgeCheck
from elbench_desktop.core.runs import Plan, RunState
from elbench_desktop.report.phrases import counts_text, money_text, span_text
from elbench_desktop.stats.weights import by_module
from elbench_desktop.stats.wording import model_label
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.scopes import Scope, part_scope, question_scope
from elbench_desktop.ui.results.score_table import Entry, score_entry
from elbench_desktop.ui.results.verdict_models import Glance, glances

if TYPE_CHECKING:
    from elbench_desktop.report.content import Table
    from elbench_desktop.ui.widgets import Look

_DOUBTS_SHOWN = 50  # the report lists them all


@dataclass(frozen=True)
class Sheet:
    verdict: Verdict
    judge_check: JudgeCheck | None
    text: str
    safety_look: "Look"
    notes: tuple[str, ...]
    models: tuple[Glance, ...]
    weighting: str
    may_weigh: bool
    one_module: bool
    titles: list[str]
    rows: list[list[Entry]]  # none where every test searched for a limit, which gives no score
    readings: list[list[Entry]]
    doubts: "Table"
    doubt_rows: list[list[Entry]]
    keys: dict[Scope, tuple[Path, str]]  # the bank and question that a cell opens for editing


def _entry(model: ModelScores, parts: Iterable[Part], title: str, score: Score | None) -> Entry:
    scope = part_scope(f"{model_label(model)} · {title}", {part.id for part in parts}, [model.id])
    if score is None:
        return Entry(tr("Not tested"), "", scope)
    basis = score.withheld if score.value is None else counts_text(score)
    return score_entry(score, (span_text(score), basis), scope)


def _name(model: ModelScores, plan: Plan) -> Entry:
    lines = [tr("pasted in") if model.pasted else money_text(model.cost_usd)]
    if model.median_latency_ms is not None:
        seconds = f"{model.median_latency_ms / 1000:.1f}"
        lines.append(tr("{seconds} s each", seconds=seconds))
    name = model_label(model)
    return Entry(name, "\n".join(lines), part_scope(name, plan.parts, [model.id]))


def _readings(figures: Figures) -> list[list[Entry]]:
    from elbench_desktop.stats.haystack.wording import reading_words

    names = {model.id: model_label(model) for model in figures.summary.models}
    rows = []
    for reading in figures.summary.reading:
        name = names[reading.model_id]
        task = tr_title(figures.results.plan.parts[reading.part_id].title)
        scope = part_scope(f"{name} · {task}", [reading.part_id], [reading.model_id])
        rows.append([Entry(name, task, scope), Entry(*reading_words(reading), scope)])
    return rows


def _scores(figures: Figures) -> tuple[list[str], list[list[Entry]]]:
    school, plan = figures.summary.school, figures.results.plan
    parts = plan.parts.values()
    modules = by_module(parts)
    if len(modules) == 1:  # it would only repeat the overall score
        modules = {}
    titles = {module: tr_title(module.title) for module in modules}
    weighted = [(tr("Overall, your weights"), school.overall)] if school else []
    overall = tr("Overall, published weights") if school else tr("Overall")
    rows = [
        [
            _name(model, plan),
            *(_entry(model, parts, title, scores[model.id]) for title, scores in weighted),
            _entry(model, parts, overall, model.overall),
            *(_entry(model, own, titles[m], model.modules.get(m.id)) for m, own in modules.items()),
        ]
        for model in figures.summary.models
        if not all(part.searched for part in parts)
    ]
    return [tr("Model"), *(title for title, _ in weighted), overall, *titles.values()], rows


def _bank_of(plan: Plan, position: int) -> Path | None:
    part = plan.parts[plan.items[position].part]
    banks = {
        test.questions
        for test in plan.experiment.tests
        if isinstance(test, QuestionsTest) and test.questions.name == part.source_file
    }
    return banks.pop() if len(banks) == 1 else None


def _doubts(figures: Figures) -> "tuple[Table, list[list[Entry]], dict[Scope, tuple[Path, str]]]":
    from elbench_desktop.report.doubts import doubts_table

    plan, doubts = figures.results.plan, figures.summary.doubts[:_DOUBTS_SHOWN]
    table, rows, keys = doubts_table(plan, doubts), [], {}
    for doubt, boxes in zip(doubts, table.rows, strict=True):
        scope = question_scope(boxes[0].lines[0], doubt.position)
        question, key, answer = (Entry(b.headline, "\n".join(b.lines), scope) for b in boxes)
        if bank := _bank_of(plan, doubt.position):
            editing = question_scope(scope.title, doubt.position)
            key = Entry(key.headline, tr("Click to correct this key…"), editing)
            keys[editing] = bank, plan.items[doubt.position].sample_id
        rows.append([question, key, answer])
    return table, rows, keys


def _text(figures: Figures) -> str:
    """The verdict, less the lines that the tab shows in places of their own."""
    from elbench_desktop.stats.haystack.wording import reading_words

    verdict = figures.summary.verdict
    elsewhere = (verdict.safety, *(reading_words(one).text for one in figures.summary.reading))
    return "\n".join(line for line in verdict.text.split("\n") if not line.endswith(elsewhere))


def sheet_of(figures: Figures) -> Sheet:
    from elbench_desktop.stats.school_weights import module_shares, weighting_text

    summary, plan = figures.summary, figures.results.plan
    verdict = summary.verdict
    unsafe = any(one.unread or (one.failed and not one.made_up) for one in summary.safety)
    titles, rows = _scores(figures)
    return Sheet(
        verdict,
        summary.judge_check,
        _text(figures),
        "problem" if unsafe else "body",
        (*verdict.lesser, *(note for note in plan.all_notes if note not in verdict.cautions)),
        glances(figures),
        weighting_text(summary.school) if summary.school else "",
        figures.results.info.state is not RunState.RUNNING and len(module_shares(plan)) > 1,
        len(by_module(plan.parts.values())) == 1,
        titles,
        rows,
        _readings(figures),
        *_doubts(figures),
    )
