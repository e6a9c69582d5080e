"""The Heatmap tab."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Attempt
from elbench_desktop.ui.results.figures import Figures, grid_scope
from elbench_desktop.ui.results.tab import ResultTab, chooser, offer
from elbench_desktop.ui.results.tile_painting import Legend
from elbench_desktop.ui.results.tiles import Board, board_of
from elbench_desktop.ui.widgets import button, column, hint, label, row

if TYPE_CHECKING:
    from elbench_desktop.ui.results.heatmap_view import HeatmapView


class HeatmapTab(ResultTab):
    def __init__(self) -> None:
        super().__init__()
        self.view: HeatmapView | None = None
        self.chooser = chooser(tr("Which heatmap"))
        self.chooser.activated.connect(self.redo)
        self.cell_name = label(look="strong", wrap=False)
        self.cell_details = label(look="muted")
        self.cell_details.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Their words change under the mouse, which must not move the cells.
        self.cell_details.setFixedHeight(2 * self.fontMetrics().height() + 4)
        for words in (self.cell_name, self.cell_details):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.all_answers = button("", self._open)
        self._pages = QStackedWidget()
        self._pages.addWidget(hint(tr("The heatmap fills in here as the answers arrive.")))
        words_box = column(self.cell_name, self.cell_details, spacing=2)
        footer = row(words_box, self.all_answers)
        footer.setStretch(0, 1)
        layout = column(self.chooser, self._pages, Legend(), footer, margin=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.empty()

    def draw(self, figures: Figures) -> None:
        chosen = self.chooser.currentData()

        def compute() -> tuple[list[tuple[str, str]], Board | None]:
            grids = figures.grids
            grid = next((g for g in grids if g.id == chosen), grids[0] if grids else None)
            return [(g.title, g.id) for g in grids], board_of(grid) if grid else None

        self.work.request(compute, lambda done: self._present(*done))

    def empty(self) -> None:
        self.chooser.clear()
        self._pages.setCurrentIndex(0)
        if self.view:
            self._pages.removeWidget(self.view)
            self.view.deleteLater()
            self.view = None
        self._describe()

    def _present(self, choices: list[tuple[str, str]], board: Board | None) -> None:
        if board is None:
            self.empty()
            return
        offer(self.chooser, choices)
        if self.view:
            self.view.show_board(board)
        else:
            from elbench_desktop.ui.results.heatmap_view import HeatmapView

            self.view = HeatmapView(board)
            self.view.pointed.connect(self._describe)
            self.view.picked.connect(self._pick)
            self.view.opened.connect(self._open)
            self._pages.setCurrentIndex(self._pages.addWidget(self.view))
        self._describe()

    def _attempts(self) -> tuple[Attempt, ...]:
        if not (self.view and self.view.current):
            return ()
        cell = self.view.board.grid.cells.get(self.view.board.in_grid(self.view.current))
        return cell.attempts if cell else ()

    def _describe(self) -> None:
        if self.view and (place := self.view.hovered or self.view.current):
            name, details = self.view.board.name(place), self.view.board.details(place)
            self.view.setAccessibleDescription(f"{name}. {details}")
        else:
            name = tr("Click a cell to read its first answer.")
            details = tr("Point at one to see how sure its score is. The arrow keys work too.")
        self.cell_name.setText(name)
        self.cell_details.setText(details)
        count = len(self._attempts())
        self.all_answers.setVisible(count > 0)
        self.all_answers.setText(tr_count("List its answer", "List all {count} answers", count))

    def _pick(self) -> None:
        self._describe()
        if attempts := self._attempts():
            self.answer_chosen.emit(min(attempts))

    def _open(self) -> None:
        if self.view and (place := self.view.current) and self._attempts():
            board = self.view.board
            scope = grid_scope(board.name(place), board.grid.id, board.in_grid(place))
            self.scope_chosen.emit(scope)
