"""The Heatmap tab."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Attempt
from elbench_desktop.ui.controls import drop_down, offer
from elbench_desktop.ui.results.chart_tools import ChartTools
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.heatmap_choices import Wall, wall_of
from elbench_desktop.ui.results.plotting import load_pyqtgraph
from elbench_desktop.ui.results.scopes import grid_scope
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.results.tile_painting import Legend
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    button,
    column,
    hint,
    label,
    panel,
    plain_tooltip,
    row,
    scrolling,
)

if TYPE_CHECKING:
    from elbench_desktop.ui.results.heatmap_view import HeatmapView
    from elbench_desktop.ui.results.heatmap_wall import HeatmapWall


class HeatmapTab(ResultTab):
    def __init__(self) -> None:
        super().__init__()
        self.wall: HeatmapWall | None = None
        self.view: HeatmapView | None = None  # the one last picked from
        self._can_plot = False
        self._above: str | None = None
        self.tools = ChartTools(self)
        self.tools.as_table.toggled.connect(self._turn_page)
        self.up = button(tr("Up a level"), lambda: self._go_to(self._above))
        self.down = button(tr("Look inside"), lambda: self._go_to(self._below()))
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        for key, step in (("Backspace", self.up), ("+", self.down)):
            QShortcut(QKeySequence(key), self, step.click, context=within)
        self.chooser = drop_down(tr("Which heatmap"))
        self.first, self.second = drop_down(tr("First model")), drop_down(tr("Second model"))
        for box in (self.chooser, self.first, self.second):
            box.activated.connect(self.redo)
        pair = row(self.first, label(tr("minus"), wrap=False), self.second)
        pair.setStretch(0, 1)
        pair.setStretch(2, 1)
        self._pair, self.legend = panel(pair), Legend()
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
        self._pages.addWidget(self.tools.table)
        words_box = column(self.cell_name, self.cell_details, spacing=2)
        footer = row(words_box, self.down, self.all_answers)
        footer.setStretch(0, 1)
        header = row(self.up, self.chooser, self.tools)
        header.setStretch(1, 1)
        layout = column(header, self._pair, self._pages, self.legend, footer, margin=10)
        layout.setStretch(2, 1)
        # In large text on a small screen, the labels alone would fill what is left.
        self._pages.setMinimumHeight(13 * self.fontMetrics().height())
        self.setLayout(column(scrolling(panel(layout))))
        self.empty()
        self.loading = spawn(self._load(), self)

    def draw(self, figures: Figures) -> None:
        if not self._can_plot:
            return  # it is drawn as soon as it can be
        chosen = self.chooser.currentData()
        pair = self.first.currentData(), self.second.currentData()
        self.work.request(lambda: wall_of(figures, chosen, pair), self._present)

    def empty(self) -> None:
        for box in (self.chooser, self.first, self.second):
            box.clear()
        self._pair.hide()
        self.up.hide()
        self._above = None
        self.tools.offer(None)
        self.legend.explain(())
        self._pages.setCurrentIndex(0)
        if self.wall:
            self._pages.removeWidget(self.wall)
            self.wall.deleteLater()
        self.wall = self.view = None
        self._describe()

    async def _load(self) -> None:
        await load_pyqtgraph()
        self._can_plot = True
        self._refresh()

    def _present(self, wall: Wall | None) -> None:
        if wall is None:
            self.empty()
            return
        offer(self.chooser, wall.choices)
        self.tools.offer(wall.chart)
        self._above = wall.above.id if wall.above else None
        self.up.setVisible(wall.above is not None)
        self.up.setToolTip(plain_tooltip(wall.above.title) if wall.above else "")
        self._pair.setVisible(wall.pair is not None)
        for box, model_id in zip((self.first, self.second), wall.pair or (), strict=False):
            offer(box, wall.models)
            if box.currentData() != model_id:
                box.setCurrentIndex(box.findData(model_id))
        self.legend.explain(wall.boards)
        if self.wall:
            self.wall.show_wall(wall)
        else:
            from elbench_desktop.ui.results.heatmap_wall import HeatmapWall

            self.wall = HeatmapWall(wall)
            self.wall.pointed.connect(self._describe)
            self.wall.picked.connect(self._pick)
            self.wall.opened.connect(self._open)
            self._pages.addWidget(self.wall)
        if self.view not in self.wall.views:
            self.view = self.wall.views[0]
        self._turn_page()

    def _turn_page(self) -> None:
        if self.wall:
            as_table = self.tools.as_table.isChecked()
            self._pages.setCurrentWidget(self.tools.table if as_table else self.wall)
            for part in (self.legend, self.cell_name, self.cell_details):
                part.setVisible(not as_table)
        self._describe()

    def _below(self) -> str | None:
        if not (self.view and self.view.current):
            return None
        board = self.view.board
        return board.grid.deeper.get(board.in_grid(self.view.current)[1])

    def _go_to(self, grid_id: str | None) -> None:
        if grid_id and self.view:
            self.chooser.setCurrentIndex(self.chooser.findData(grid_id))
            self.view.setFocus()
            self.redo()

    def _attempts(self) -> list[Attempt]:
        if not (self.view and self.view.current):
            return []
        board = self.view.board
        cells = (grid.cells.get(board.in_grid(self.view.current)) for grid in board.sources)
        return [attempt for cell in cells if cell for attempt in cell.attempts]

    def _describe(self) -> None:
        view = next((v for v in (self.wall.views if self.wall else ()) if v.hovered), self.view)
        if view and (place := view.hovered or view.current):
            name, details = view.board.name(place), view.board.details(place)
            view.setAccessibleDescription(f"{name}. {details}")
        else:
            name = tr("Click a cell to read its first answer.")
            details = tr("Point at one to see how sure its score is. The arrow keys work too.")
            if view and view.board.grid.deeper:
                details = tr("Then “Look inside” breaks its score down. The arrow keys work too.")
        self.down.setVisible(self._below() is not None)
        self.cell_name.setText(name)
        self.cell_details.setText(details)
        count = len(self._attempts())
        self.all_answers.setVisible(count > 0)
        self.all_answers.setText(tr_count("List its answer", "List all {count} answers", count))

    def _pick(self, view: "HeatmapView") -> None:
        self.view = view
        self._describe()
        if attempts := self._attempts():
            self.answer_chosen.emit(min(attempts))

    def _open(self) -> None:
        if self.view and (place := self.view.current) and self._attempts():
            board = self.view.board
            scope = grid_scope(
                board.name(place), [grid.id for grid in board.sources], board.in_grid(place)
            )
            self.scope_chosen.emit(scope)
