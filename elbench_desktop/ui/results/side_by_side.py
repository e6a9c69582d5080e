"""Reading answers side by side, a question at a time."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.results.answer_words import model_name, place_of
from elbench_desktop.ui.results.latest import Latest
from elbench_desktop.ui.results.markup import Page
from elbench_desktop.ui.results.reader import Reader
from elbench_desktop.ui.results.side_page import Card, Spread, side_page
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace

_COLUMN_PIXELS = 280


class SideBySide(QDialog):
    def __init__(
        self, parent: QWidget, title: str, count: int, spread_at: Callable[[int], Spread]
    ) -> None:
        """`spread_at` is called off the window's thread."""
        super().__init__(parent.window())
        self._count, self._spread_at = count, spread_at
        self.index = 0
        self.work = Latest(self)
        self.setWindowTitle(title)
        self.resize(parent.window().size().expandedTo(parent.screen().availableSize() * 0.8) * 0.94)
        self.reader = Reader(tr("Answers side by side"))
        self.place = label(look="strong", wrap=False)
        self._previous = button(tr("← Previous"), lambda: self.go_to(self.index - 1))
        self._next = button(tr("Next →"), lambda: self.go_to(self.index + 1))
        for key, control in ((Qt.Key.Key_Left, self._previous), (Qt.Key.Key_Right, self._next)):
            QShortcut(QKeySequence(key), self).activated.connect(control.click)
        keys = label(tr("The left and right arrow keys turn the page."), "muted", wrap=False)
        close = button(tr("Close"), self.reject)
        footer = row(self._previous, self._next, self.place, keys, STRETCH, close, spacing=12)
        self.setLayout(column(label(title, "heading"), self.reader, footer, margin=14))

    async def read_from(self, index: int) -> None:
        self.go_to(index)
        await accepted(self)

    def go_to(self, index: int) -> None:
        self.index = index
        self.place.setText(tr("{number:,} of {count:,}", number=index + 1, count=self._count))
        self.reader.setFocus()
        self._previous.setEnabled(index > 0)
        self._next.setEnabled(index + 1 < self._count)
        self._set_page(first_sight=True)

    def _set_page(self, first_sight: bool) -> None:
        """At first sight the words come at once, and the formulas when they are drawn."""
        index, look, columns = self.index, self.reader.look(), self.width() // _COLUMN_PIXELS

        def present(page: Page) -> None:
            self.reader.show_page(page, look, keep_place=not first_sight)
            if first_sight and page.has_formulas:
                self._set_page(first_sight=False)

        self.work.drop()
        self.work.request(
            lambda: side_page(self._spread_at(index), look, columns, not first_sight), present
        )


def card_of(workspace: "Workspace", results: Results, attempt: Attempt, title: str) -> Card:
    outcome = results.outcomes.get(attempt)
    transcript = workspace.transcript(results.info.id, attempt)
    return Card(title, outcome.grade if outcome else None, transcript)


async def read_side_by_side(
    parent: QWidget,
    workspace: "Workspace",
    results: Results,
    listed: Sequence[Attempt],
    chosen: Attempt | None,
) -> None:
    """Every model's answer to each of the listed questions, from the chosen one on."""
    plan = results.plan
    questions = list(dict.fromkeys([(attempt.position, attempt.trial) for attempt in listed]))

    def spread_at(index: int) -> Spread:
        position, trial = questions[index]
        attempts = [Attempt(position, model.id, trial) for model in plan.experiment.models]
        cards = [card_of(workspace, results, a, model_name(plan, a.model_id)) for a in attempts]
        return Spread(place_of(plan, attempts[0]), plan.items[position], cards)

    start = chosen and (chosen.position, chosen.trial)
    dialog = SideBySide(parent, tr("Answers side by side"), len(questions), spread_at)
    await dialog.read_from(questions.index(start) if start and start in questions else 0)
