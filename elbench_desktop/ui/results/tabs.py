"""The centre of the window: an experiment's results, filling in live."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.runs import Results, RunInfo, RunState
from elbench_desktop.ui.dialogs import choose_save_path, file_stem
from elbench_desktop.ui.results.answers import AnswersTab
from elbench_desktop.ui.results.breakdown import BreakdownTab
from elbench_desktop.ui.results.charts import ChartsTab
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.heatmap import HeatmapTab
from elbench_desktop.ui.results.pictures import picture_of, save_png
from elbench_desktop.ui.results.scopes import Scope
from elbench_desktop.ui.results.tab import ResultTab
from elbench_desktop.ui.results.verdict import VerdictTab
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import button, column, hint, label, panel, row

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace


class ResultTabs(QWidget):
    answer_chosen = Signal(object)  # an Attempt
    export_wanted = Signal()
    exported = Signal(str)  # a sentence for the status bar
    revised = Signal(str)  # the id of a run whose stored settings have changed

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace = workspace
        self._results: Results | None = None
        self.verdict, self.heatmap = VerdictTab(), HeatmapTab()
        self.charts, self.answers = ChartsTab(), AnswersTab(workspace)
        self.breakdown = BreakdownTab()
        self._all = (self.verdict, self.breakdown, self.heatmap, self.charts, self.answers)
        self.tabs = QTabWidget()
        titles = (tr("Verdict"), tr("Breakdown"), tr("Heatmap"), tr("Charts"), tr("Answers"))
        for tab, title in zip(self._all, titles, strict=True):
            self.tabs.addTab(tab, title)
            tab.answer_chosen.connect(self.answer_chosen)
            tab.scope_chosen.connect(self._list_answers)
        for tools in (self.heatmap.tools, self.charts.tools):
            tools.said.connect(self.exported)
        self._touched = False  # she has chosen what to look at in this run
        self.tabs.currentChanged.connect(self._touch)
        self.tabs.tabBarClicked.connect(self._touch)
        self.answer_chosen.connect(self._touch)
        self.verdict.weights_wanted.connect(lambda: spawn(self._weigh(), self))
        self.verdict.key_doubted.connect(lambda *key: spawn(self._correct_key(*key), self))
        self.simulated = label(look="problem")
        self.png_button = button(tr("Save chart as PNG…"), self.export_png)
        self.export_button = button(tr("Export…"), self.export_wanted.emit)
        footer = row(self.simulated, self.png_button, self.export_button)
        footer.setStretch(0, 1)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(hint(tr("Run an experiment, or open one, to see its results here.")))
        self._pages.addWidget(panel(column(self.tabs, footer, margin=8)))

    def show_results(self, results: Results | None) -> None:
        old, self._results = self._results, results
        if results is old:
            return
        if old is None or results is None or old.info.id != results.info.id:
            for tab in self._all:
                tab.forget()
            if results:
                decided = results.info.state is RunState.FINISHED
                self.tabs.setCurrentWidget(self.verdict if decided else self.heatmap)
                self.simulated.setText(_simulated_note(results))
            self._pages.setCurrentIndex(1 if results else 0)
            self._touched = False
        elif old.info.state is not results.info.state is RunState.FINISHED and not self._touched:
            self.tabs.setCurrentWidget(self.verdict)
        if results:
            figures = Figures(results)
            for tab in self._all:
                tab.show_figures(figures)

    def export_png(self) -> None:
        """Save the picture in view or, from a tab with none, the chart chosen under Charts."""
        tab = self._all[self.tabs.currentIndex()]
        if isinstance(tab, HeatmapTab | ChartsTab):
            tab.tools.save("png")
        elif self._results:
            spawn(self._save_picture(tab, self._results.info), self)

    async def _save_picture(self, tab: ResultTab, info: RunInfo) -> None:
        save: Callable[[Path], None]
        if parts := tab.picture_parts():
            lines = (f"{info.name} ({info.state.label})", self.simulated.text())
            save = partial(save_png, picture_of("\n".join(filter(None, lines)), parts))
        else:
            chart = self.charts.chooser.currentData()
            save = partial(self._workspace.export, info.id, "png", chart=chart)
        name, kind = f"{file_stem(info.name)}.png", tr("PNG picture (*.png)")
        if path := await choose_save_path(self, tr("Save the chart"), name, kind):
            await asyncio.to_thread(save, path)
            self.exported.emit(tr("Saved {path}", path=path))

    def _touch(self) -> None:
        self._touched = True

    async def _weigh(self) -> None:
        from elbench_desktop.stats.school_weights import module_shares
        from elbench_desktop.ui.results.verdict_weights import ask_weights

        if results := self._results:
            plan, run_id = results.plan, results.info.id
            weights = await ask_weights(self, module_shares(plan), plan.experiment.module_weights)
            if weights is not None:
                await asyncio.to_thread(self._workspace.set_module_weights, run_id, weights)
                self.revised.emit(run_id)

    async def _correct_key(self, bank: Path, question_id: str) -> None:
        from elbench_desktop.ui.questions.editor import open_bank_editor

        await open_bank_editor(self, self._workspace, bank, question_id)

    def _list_answers(self, scope: Scope | None) -> None:
        # The heatmap has shown the first answer already.
        self.answers.show_scope(scope, open_first=self.tabs.currentWidget() is not self.heatmap)
        self.tabs.setCurrentWidget(self.answers)


def _simulated_note(results: Results) -> str:
    """The label that goes with every figure of a simulated model or judge; else empty."""
    experiment = results.plan.experiment
    names = [model.id for model in (*experiment.models, *experiment.judge) if model.simulated]
    if not names:
        return ""
    if all(model.simulated for model in experiment.models):
        return tr("Simulated models, not real results.")
    return tr("Only simulated: {names}", names=in_a_list(names))
