"""The budget, and the prices without which it cannot be kept."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from elbench_desktop.core.experiment import ModelSpec, Price
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import dollar_box, tick_box
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.fields import Fields, number_box
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row, scaled

_FIRST_OFFER = 5.0  # when there is no estimate to go by


class BudgetField(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._suggested: float | None = None
        self._limited = tick_box(tr("Spend at most"), False, lambda _: self._write())
        self._amount = dollar_box()
        self._amount.setAccessibleName(tr("Budget"))
        self._amount.setValue(_FIRST_OFFER)
        self._amount.valueChanged.connect(lambda _: self._write())
        self.setLayout(row(self._limited, self._amount))
        self._follow()
        draft.changed.connect(self._follow)

    def suggest(self, usd: float | None) -> None:
        """It never overrules the user, nor a file."""
        untouched = self._suggested is not None and self._draft.get("budget_usd") == self._suggested
        if (untouched or "budget_usd" not in self._draft.values) and usd != self._suggested:
            self._suggested = usd
            self._draft.set("budget_usd", usd)

    def _write(self) -> None:
        # None is kept, not removed: it says that the user chose to have no budget.
        limit = self._amount.value() if self._limited.isChecked() else None
        self._suggested, self._draft.values["budget_usd"] = None, limit
        self._draft.changed.emit()

    def _follow(self) -> None:
        budget = self._draft.get("budget_usd")
        with QSignalBlocker(self._limited), QSignalBlocker(self._amount):
            self._limited.setChecked(budget is not None)
            if budget is not None and budget != self._amount.value():
                self._amount.setValue(budget)
        self._amount.setEnabled(budget is not None)


class PriceQuestion(QWidget):
    """`on_price` is given None while either half is missing."""

    def __init__(self, spec: ModelSpec, on_price: Callable[[Price | None], object]) -> None:
        super().__init__()
        rates = self._rates = Fields(  # kept, so that its signal lives as long as the boxes
            spec.price.model_dump(include={"input", "output"}) if spec.price else {}
        )
        read, written = (
            number_box(rates, name, 0, 10_000, default=tr("Unknown"), decimals=3)
            for name in ("input", "output")
        )
        read.setAccessibleName(tr("Price of reading for {model}", model=spec.id))
        written.setAccessibleName(tr("Price of writing for {model}", model=spec.id))

        def make_free() -> None:
            read.setValue(0)
            written.setValue(0)

        free = button(tr("It is free"), make_free)
        free.setAccessibleName(tr("{model} is free", model=spec.id))
        for box in (read, written):
            box.setFixedWidth(scaled(112))
        rates.changed.connect(
            lambda: on_price(Price(**rates.values) if len(rates.values) == 2 else None)
        )
        boxes = row(
            column(label(tr("Read (input)"), "muted", wrap=False), read, spacing=2),
            column(label(tr("Written (output)"), "muted", wrap=False), written, spacing=2),
            column(label(wrap=False), free, spacing=2),
            STRETCH,
        )
        self.setLayout(column(label(spec.id, "strong"), boxes, spacing=2))
