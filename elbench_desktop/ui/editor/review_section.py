"""The last look before anything is sent."""

from dataclasses import replace

from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.ui.editor.controls import replace_widgets
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.haystack.outlook import window_lines
from elbench_desktop.ui.editor.outlook import certainty_lines, privacy_lines, size_lines
from elbench_desktop.ui.widgets import card, column, label


class ReviewSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.setLayout(column(spacing=10))
        self._reviewed: Plan | None = None

    async def enter(self) -> None:
        self._reviewed = None
        replace_widgets(self, [label(tr("Preparing the questions…"), "muted")])
        try:
            plan = self._reviewed = await self.draft.plan()
        finally:
            replace_widgets(self, [])
        topics = (
            (tr("How much is asked"), size_lines(plan)),
            (tr("What fits each model"), window_lines(plan)),
            (tr("How sure the result can be"), certainty_lines(plan)),
            (tr("What leaves this computer"), privacy_lines(plan)),
        )
        replace_widgets(
            self,
            [
                card(column(label(title, "strong"), *map(label, lines), spacing=6))
                for title, lines in topics
                if lines
            ],
        )

    def plan(self) -> Plan:
        """What the user has seen, under the name that she has given it since."""
        assert self._reviewed is not None
        name = self.draft.experiment().name
        experiment = self._reviewed.experiment.model_copy(update={"name": name})
        return replace(self._reviewed, experiment=experiment)
