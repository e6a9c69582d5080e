"""Which models sit the test."""

from elbench_desktop.app.experiments import simulated_models
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.model_list import ModelList
from elbench_desktop.ui.pasting.sample import SampleCard
from elbench_desktop.ui.widgets import column, label


class ModelsSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._list = ModelList(draft, "models", simulated_models())
        advice = tr("Tick the models to test. Each gets the same questions.")
        self.setLayout(column(label(advice, "muted"), self._list, SampleCard(draft)))

    async def enter(self) -> None:
        await self._list.refresh()

    def check(self) -> None:
        if not self._list.chosen():
            raise InputError(tr("Tick at least one model, or add one."))
