"""The last look before anything is sent."""

import asyncio

from PySide6.QtWidgets import QWidget

from elbench_desktop.app.accounts import Consent, Vendor
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.ui.consent import ConsentTicks
from elbench_desktop.ui.controls import replace_widgets
from elbench_desktop.ui.editor.budget_section import BudgetSection
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.haystack.outlook import window_lines
from elbench_desktop.ui.editor.outlook import certainty_lines, privacy_lines, safety_gap, size_lines
from elbench_desktop.ui.widgets import card, column, label, panel, say


def _topic(title: str, *content: QWidget) -> QWidget:
    return card(column(label(title, "strong"), *content, spacing=6))


class ReviewSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._budget = BudgetSection(draft)
        self._budget.planned.connect(self._describe)
        self._asking, self._topics = panel(column()), panel(column(spacing=10))
        self._consents: tuple[Consent, ...] = ()
        self._agreed = False
        self._vendors: dict[str, Vendor] = {}
        self._safety = label()
        self._safety.hide()
        money = _topic(tr("What it will cost"), self._budget)
        self.setLayout(column(self._asking, self._safety, money, self._topics, spacing=10))

    async def enter(self) -> None:
        replace_widgets(self._topics, [])
        self._asking.hide()
        self._safety.hide()
        accounts = self.draft.workspace.accounts
        self._vendors = await asyncio.to_thread(accounts.vendors)
        await self._budget.enter()
        self._consents = await asyncio.to_thread(accounts.consents_needed, self.draft.experiment())
        self._agreed = not self._consents
        if self._consents:
            ticks = ConsentTicks(self._consents, self._note_agreement)
            replace_widgets(self._asking, [_topic(tr("Send a key?"), ticks)])
            self._asking.show()

    def check_ready(self) -> None:
        if not self._agreed:
            raise InputError(tr("Tick the box under “Send a key?” if you trust it, or cancel."))
        self._budget.check_ready()

    async def approve(self) -> Plan:
        """What the user has seen, with the name, budget and prices that she has given it since."""
        plan = self._budget.plan()
        await asyncio.to_thread(self.draft.workspace.accounts.grant, self._consents)
        await asyncio.to_thread(self._budget.remember_prices)
        return plan

    def _note_agreement(self, agreed: bool) -> None:
        self._agreed = agreed
        self.draft.changed.emit()

    def _describe(self, plan: Plan) -> None:
        # Whoever tests only her own questions or textbook expects no word on safety.
        ready_made = any(part.suite in ("starter", "elbench") for part in plan.parts.values())
        say(self._safety, safety_gap(plan) if ready_made else "", "problem")
        topics = (
            (tr("What leaves this computer"), privacy_lines(plan, self._vendors)),
            (tr("How much is asked"), size_lines(plan)),
            (tr("What fits each model"), window_lines(plan)),
            (tr("How sure the result can be"), certainty_lines(plan)),
        )
        replace_widgets(
            self._topics, [_topic(title, *map(label, lines)) for title, lines in topics if lines]
        )
