"""The settings of one model that most users leave alone."""

from PySide6.QtWidgets import QWidget

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import form
from elbench_desktop.ui.fields import Fields, number_box

_RATES = {"input", "output"}


class ModelSettings(QWidget):
    def __init__(self, fields: Fields) -> None:
        super().__init__()
        self._fields = fields
        self._price = Fields(fields.get("price", {}))
        self._price.changed.connect(self._write_price)

        def price(name: str) -> QWidget:
            return number_box(self._price, name, 0, 10_000, default=tr("Automatic"), decimals=3)

        def number(name: str, least: float, most: float, decimals: int = 0) -> QWidget:
            return number_box(fields, name, least, most, default=tr("Automatic"), decimals=decimals)

        self.setLayout(
            form(
                (tr("Dollars per million tokens read"), price("input")),
                (tr("Dollars per million tokens written"), price("output")),
                (tr("Longest answer, in tokens"), number("max_tokens", 1, 10_000_000)),
                (tr("Most it can read, in tokens"), number("context_window", 1, 100_000_000)),
                (tr("Temperature"), number("temperature", 0, 2, decimals=2)),
                (tr("Questions at the same time"), number("max_concurrency", 1, 1000)),
                (tr("Questions per minute"), number("requests_per_minute", 1, 1_000_000)),
                (tr("Seconds to wait for an answer"), number("timeout", 1, 86_400)),
                (tr("Retries after a failure"), number("retries", 0, 20)),
            )
        )

    def _write_price(self) -> None:
        self._fields.set("price", dict(self._price.values) if self._whole_price() else None)

    def _whole_price(self) -> bool:
        return self._price.values.keys() >= _RATES

    def check(self) -> None:
        if self._price.values.keys() & _RATES and not self._whole_price():
            raise InputError(tr("Enter both prices, for reading and for writing, or neither."))
