"""The Verdict tab: the decision in plain sentences, and the scores it rests on."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import folded
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.scopes import Scope
from elbench_desktop.ui.results.score_table import ScoreTable
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.results.verdict_models import ModelCards
from elbench_desktop.ui.results.verdict_sheet import Sheet, sheet_of
from elbench_desktop.ui.reviewing.notice import JudgeNotice
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    card,
    column,
    label,
    narrowable,
    panel,
    row,
    say,
    scrolling,
)


class VerdictTab(ResultTab):
    weights_wanted = Signal()
    key_doubted = Signal(object, str)  # the bank's Path and the question's id

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.text = label(look="heading"), label()
        self.safety, self.cautions, self.notes = label(), label(), label(look="muted")
        self._keys: dict[Scope, tuple[Path, str]] = {}
        self.models = ModelCards()
        self.models.answer_chosen.connect(self.answer_chosen)
        self.models.scope_chosen.connect(self.scope_chosen)
        self.weighting = label(look="muted")
        self.weigh = button(tr("Weight for my school…"), self.weights_wanted.emit)
        self._notes = folded(tr("Notes on these results"), self.notes)
        for words in (self.headline, self.text, self.safety, self.cautions, self.notes):
            narrowable(words).setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.judge = JudgeNotice()
        self.table = ScoreTable()
        self.table.scope_chosen.connect(self.scope_chosen)
        guide = label(
            tr(
                "Each score is out of 100 and could be anywhere in its range. "
                "Click one for its answers."
            ),
            "muted",
        )
        above = row(guide, self.judge.opener, self.weigh)
        above.setStretch(0, 1)
        self._scores = panel(column(above, self.weighting, self.table, spacing=6))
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
        self.doubts.scope_chosen.connect(self._open_doubt)
        heading = label(tr("Keys worth a second look"), "strong")
        self._doubts = panel(column(heading, self._about_doubts, self.doubts, spacing=6))
        self._decision = card(column(self.headline, self.text, self.safety, self.cautions))
        self._page = column(
            self._decision,
            self._reading,
            self._scores,
            self.models,
            self.judge,
            self._notes,
            self._doubts,
            STRETCH,
            spacing=12,
            margin=10,
        )
        self.setLayout(column(scrolling(panel(self._page))))
        self.empty()

    def draw(self, figures: Figures) -> None:
        self.work.request(lambda: sheet_of(figures), self._present)

    def empty(self) -> None:
        say(self.headline, tr("The verdict appears here as the answers arrive."), "muted")
        for part in (
            self.text,
            self.safety,
            self.cautions,
            self.judge,
            self.models,
            self._notes,
            self._reading,
            self._scores,
            self._doubts,
        ):
            part.hide()

    def picture_parts(self) -> list[QWidget]:
        return [self._decision, self._reading] if self._reading.isVisible() else []

    def _open_doubt(self, scope: Scope) -> None:
        if scope in self._keys:
            self.key_doubted.emit(*self._keys[scope])
        else:
            self.scope_chosen.emit(scope)

    def _place_reading(self, *, first: bool) -> None:
        """Beside other tests, reading length must not push safety and the scores out of view."""
        after = self._decision if first else self.judge
        if self._page.indexOf(self._reading) != self._page.indexOf(after) + 1:
            self._page.removeWidget(self._reading)
            self._page.insertWidget(self._page.indexOf(after) + 1, self._reading)

    def _present(self, sheet: Sheet) -> None:
        self.judge.show_check(sheet.judge_check)
        say(self.headline, sheet.verdict.headline, "heading")
        say(self.text, sheet.text)
        say(self.safety, sheet.verdict.safety, sheet.safety_look)
        serious = [line for line in sheet.verdict.cautions if line not in sheet.verdict.lesser]
        say(self.cautions, "\n".join(f"⚠ {line}" for line in serious))
        self.notes.setText("\n".join(f"• {note}" for note in sheet.notes))
        self._notes.setVisible(bool(sheet.notes))
        self.models.show_models(sheet.models)
        say(self.weighting, sheet.weighting, "muted")
        self.weigh.setVisible(sheet.may_weigh)
        self._keys = sheet.keys
        self._place_reading(first=sheet.one_module)
        self._reading.setVisible(bool(sheet.readings))
        self.readings.show_scores([tr("Model"), tr("Reliable reading length")], sheet.readings)
        self._doubts.setVisible(bool(sheet.doubt_rows))
        say(self._about_doubts, sheet.doubts.notes[0], "muted")
        self.doubts.show_scores(list(sheet.doubts.columns), sheet.doubt_rows)
        self._scores.setVisible(bool(sheet.rows))
        self.table.show_scores(sheet.titles, sheet.rows)
