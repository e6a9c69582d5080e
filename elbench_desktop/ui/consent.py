"""Asking before a key from the computer's environment goes to a new address."""

import asyncio
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from elbench_desktop.app.accounts import Accounts, Consent
from elbench_desktop.app.consent import Called
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import tick_box
from elbench_desktop.ui.dialogs import accepted, question_dialog
from elbench_desktop.ui.widgets import column, label


class ConsentTicks(QWidget):
    """None is ticked at first. `on_change` is told whether all are."""

    def __init__(self, consents: Sequence[Consent], on_change: Callable[[bool], object]) -> None:
        super().__init__()
        self._ticks: list[QCheckBox] = []
        layout = column(spacing=6)
        for consent in consents:
            tick = tick_box(tr("I trust this address"), False, lambda _: on_change(self._agreed()))
            tick.setAccessibleDescription(consent.question)
            self._ticks.append(tick)
            layout.addWidget(label(consent.question))
            layout.addWidget(tick)
        self.setLayout(layout)

    def _agreed(self) -> bool:
        return all(tick.isChecked() for tick in self._ticks)


async def agrees_to_send_keys(parent: QWidget, accounts: Accounts, called: Called) -> bool:
    """True at once when there is nothing to ask."""
    if consents := await asyncio.to_thread(accounts.consents_needed, called):
        ticks = ConsentTicks(consents, lambda agreed: go.setEnabled(agreed))
        dialog, go = question_dialog(parent, tr("Send a key?"), tr("Go on"), ticks)
        go.setEnabled(False)
        if not await accepted(dialog):
            return False
        await asyncio.to_thread(accounts.grant, consents)
    return True
