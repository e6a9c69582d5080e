"""The Breakdown tab: scores by file, task, topic and scene, guessing, and published scores."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, offer
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.scopes import items_scope
from elbench_desktop.ui.results.score_table import Entry, ScoreTable, score_entry
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.widgets import STRETCH, column, label, panel, say, scrolling

if TYPE_CHECKING:
    from elbench_desktop.report.content import Box, Table


@dataclass(frozen=True)
class _Sheet:
    choices: list[tuple[str, str]]
    table: "Table"
    rows: list[list[Entry]]


def _entry(box: "Box") -> Entry:
    if not (box.score and box.group and box.group.positions):
        return Entry(box.headline, "\n".join(box.lines), None)
    scope = items_scope(f"{box.model_id} · {box.group.title}", box.model_id, box.group.positions)
    return score_entry(box.score, box.lines, scope)


def _sheet(figures: Figures, table_id: str | None) -> _Sheet:
    tables = figures.tables
    table = next((one for one in tables if one.id == table_id), tables[0])
    rows = [[_entry(box) for box in row] for row in table.rows]
    return _Sheet([(one.title, one.id) for one in tables], table, rows)


class BreakdownTab(ResultTab):
    def __init__(self) -> None:
        super().__init__()
        self.chooser = drop_down(tr("Which scores to show"))
        self.chooser.activated.connect(self.redo)
        self.warnings, self.notes = label(look="problem"), label(look="muted")
        self.table = ScoreTable()
        self.table.scope_chosen.connect(self.scope_chosen)
        page = panel(column(self.warnings, self.notes, self.table, STRETCH))
        self.setLayout(column(self.chooser, scrolling(page), margin=10))
        self.empty()

    def draw(self, figures: Figures) -> None:
        table_id = self.chooser.currentData()
        self.work.request(lambda: _sheet(figures, table_id), self._present)

    def empty(self) -> None:
        self.chooser.clear()
        self.table.hide()
        self.warnings.hide()
        say(self.notes, tr("Scores by file, task and topic appear here."), "muted")

    def _present(self, sheet: _Sheet) -> None:
        offer(self.chooser, sheet.choices)
        say(self.warnings, "\n".join(f"⚠ {line}" for line in sheet.table.warnings), "problem")
        say(self.notes, "\n".join(sheet.table.notes), "muted")
        self.table.show()
        self.table.show_scores(list(sheet.table.columns), sheet.rows)
