"""ELBench: a ready-made test whose questions have to be fetched first."""

from typing import TYPE_CHECKING, Any

from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.benchmark_data import BenchmarkData
from elbench_desktop.ui.editor.suite_card import SuiteCard, first_entry
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import column

if TYPE_CHECKING:
    from elbench_desktop.app.survey import Survey


class ElbenchCard(SuiteCard):
    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        scopes = {
            "full": tr("Full: as published, mostly in Chinese"),
            "international": tr("International: without China's national tests"),
            "english": tr("English only"),
        }
        super().__init__(workspace, entry or first_entry("elbench"), scopes)
        self.data = BenchmarkData(workspace)
        self.data.added.connect(lambda: spawn(self._take_up_data(), self))
        self.lay_out(
            tr("The ELBench benchmark"),
            tr("Published tests of knowledge, safety and teaching, in Chinese and English."),
            column(self.settings),
            always=self.data,
        )
        self.data.hide()
        self.settings.hide()

    async def _take_up_data(self) -> None:
        await self.refresh(data_changed=True)
        self.included.setChecked(True)

    def _show(self, survey: "Survey") -> None:
        if self.survey is None:
            spawn(self.data.refresh(), self)
        super()._show(survey)
        self.settings.show()
        self.data.setVisible(any(file.part.missing for file in survey.in_scope))
        self._gaps.setVisible(survey.installed and bool(self._gaps.text()))

    def check_idle(self) -> None:
        if self.data.status.busy:
            raise InputError(tr("Wait until ELBench has arrived, or cancel the download."))

    def check_installed(self) -> None:
        if self.survey and not self.survey.installed:
            raise InputError(tr("Download ELBench or add its folder first, or untick it."))
        super().check_installed()
