"""The Verdict tab: the decision in plain sentences, and the scores it rests on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.figures import ModelScores, Score, Verdict
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.report.charts.palette import score_colour
from elbench_desktop.report.phrases import counts_text, model_label, money_text, score_text
from elbench_desktop.ui.results.figures import Figures, model_scope, part_scope, question_scope
from elbench_desktop.ui.results.score_table import Entry, ScoreTable
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.results.tiles import score_lines
from elbench_desktop.ui.widgets import STRETCH, card, column, label, panel, say, scrolling

if TYPE_CHECKING:
    from elbench_desktop.report.tables import Table

_DOUBTS_SHOWN = 50  # the report lists them all


@dataclass(frozen=True)
class _Sheet:
    verdict: Verdict
    notes: tuple[str, ...]
    titles: list[str]
    rows: list[list[Entry]]  # none where every test searched for a limit, which gives no score
    readings: list[list[Entry]]
    doubts: "Table"
    doubt_rows: list[list[Entry]]


def _modules(plan: Plan) -> dict[str | None, str]:
    """The columns of scores. A lone module would only repeat the overall score."""
    titles: dict[str | None, str] = {p.module.id: p.module.title for p in plan.parts.values()}
    return {None: tr("Overall"), **(titles if len(titles) > 1 else {})}


def _entry(model: ModelScores, module_id: str | None, title: str) -> Entry:
    score: Score | None = model.overall if module_id is None else model.modules.get(module_id)
    scope = model_scope(f"{model_label(model)} · {title}", model.id, module_id)
    if score is None:
        return Entry(tr("Not tested"), "", scope)
    details = "\n".join(score_lines(score))
    low, high = (round(end) for end in score.interval or score.range)
    span = tr("{low} to {high}", low=low, high=high)
    if score.value is None:
        return Entry(score_text(score), f"{span}\n{score.withheld}", scope, details)
    small_print = f"{span}\n{counts_text(score)}"
    return Entry(score_text(score), small_print, scope, details, score_colour(score.value))


def _name(model: ModelScores) -> Entry:
    lines = [tr("pasted in") if model.pasted else money_text(model.cost_usd)]
    if model.median_latency_ms is not None:
        seconds = f"{model.median_latency_ms / 1000:.1f}"
        lines.append(tr("{seconds} s each", seconds=seconds))
    name = model_label(model)
    return Entry(name, "\n".join(lines), model_scope(name, model.id, None))


def _readings(figures: Figures) -> list[list[Entry]]:
    from elbench_desktop.stats.reading_wording import reading_words

    names = {model.id: model_label(model) for model in figures.summary.models}
    rows = []
    for reading in figures.summary.reading:
        name, task = names[reading.model_id], figures.results.plan.parts[reading.part_id].title
        scope = part_scope(f"{name} · {task}", [reading.part_id], [reading.model_id])
        rows.append([Entry(name, task, scope), Entry(*reading_words(reading), scope)])
    return rows


def _doubts(figures: Figures) -> "tuple[Table, list[list[Entry]]]":
    from elbench_desktop.report.doubts import doubts_table

    doubts = figures.summary.doubts[:_DOUBTS_SHOWN]
    table = doubts_table(figures.results.plan, doubts)
    return table, [
        [
            Entry(
                box.headline, "\n".join(box.lines), question_scope(row[0].lines[0], doubt.position)
            )
            for box in row
        ]
        for doubt, row in zip(doubts, table.rows, strict=True)
    ]


def _sheet(figures: Figures) -> _Sheet:
    summary, plan = figures.summary, figures.results.plan
    modules = _modules(plan)
    rows = [
        [_name(model), *(_entry(model, *module) for module in modules.items())]
        for model in summary.models
        if not all(part.searched for part in plan.parts.values())
    ]
    notes = tuple(note for note in plan.all_notes if note not in summary.verdict.cautions)
    return _Sheet(
        summary.verdict,
        notes,
        [tr("Model"), *modules.values()],
        rows,
        _readings(figures),
        *_doubts(figures),
    )


class VerdictTab(ResultTab):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.text = label(look="heading"), label()
        self.cautions, self.notes = label(look="problem"), label(look="muted")
        for words in (self.headline, self.text, self.cautions, self.notes):
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.table = ScoreTable()
        self.table.scope_chosen.connect(self.scope_chosen)
        guide = label(
            tr(
                "Each score is out of 100 and could be anywhere in its range. "
                "Click one for its answers."
            ),
            "muted",
        )
        self._scores = panel(column(guide, self.table, spacing=6))
        self.readings = ScoreTable()
        self.readings.setAccessibleName(tr("Reliable reading length of each model"))
        self.readings.scope_chosen.connect(self.scope_chosen)
        rule = label(
            tr(
                "The reliable reading length is the longest text at which a model keeps 85% of "
                "its score on a short one. It follows the trend over all lengths, so one slip "
                "does not decide it. Click one for its answers."
            ),
            "muted",
        )
        self._reading = panel(column(rule, self.readings, spacing=6))
        self.doubts, self._about_doubts = ScoreTable(), label(look="muted")
        self.doubts.setAccessibleName(tr("Keys worth a second look"))
        self.doubts.scope_chosen.connect(self.scope_chosen)
        heading = label(tr("Keys worth a second look"), "strong")
        self._doubts = panel(column(heading, self._about_doubts, self.doubts, spacing=6))
        self._decision = card(column(self.headline, self.text, self.cautions))
        page = column(
            self._decision,
            self._reading,
            self._scores,
            self._doubts,
            self.notes,
            STRETCH,
            spacing=12,
            margin=10,
        )
        self.setLayout(column(scrolling(panel(page))))
        self.empty()

    def draw(self, figures: Figures) -> None:
        self.work.request(lambda: _sheet(figures), self._present)

    def empty(self) -> None:
        say(self.headline, tr("The verdict appears here as the answers arrive."), "muted")
        for part in (
            self.text,
            self.cautions,
            self.notes,
            self._reading,
            self._scores,
            self._doubts,
        ):
            part.hide()

    def picture_parts(self) -> list[QWidget]:
        return [self._decision, self._reading] if self._reading.isVisible() else []

    def _present(self, sheet: _Sheet) -> None:
        say(self.headline, sheet.verdict.headline, "heading")
        say(self.text, sheet.verdict.text)
        say(self.cautions, "\n".join(f"⚠ {line}" for line in sheet.verdict.cautions), "problem")
        say(self.notes, "\n".join(f"• {note}" for note in sheet.notes), "muted")
        self._reading.setVisible(bool(sheet.readings))
        self.readings.show_scores([tr("Model"), tr("Reliable reading length")], sheet.readings)
        self._doubts.setVisible(bool(sheet.doubt_rows))
        say(self._about_doubts, sheet.doubts.notes[0], "muted")
        self.doubts.show_scores(list(sheet.doubts.columns), sheet.doubt_rows)
        self._scores.setVisible(bool(sheet.rows))
        self.table.show_scores(sheet.titles, sheet.rows)
