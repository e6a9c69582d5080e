"""The settings of one model that most users leave alone."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.controls import form, number_box
from elbench_desktop.ui.editor.draft import Fields


class ModelSettings(QWidget):
    def __init__(self, fields: Fields) -> None:
        super().__init__()
        self._fields = fields
        self._price = Fields(fields.get("price", {}))
        self._price.changed.connect(self._write_price)
        instructions = QPlainTextEdit()
        instructions.setPlainText(fields.get("system_prompt", ""))
        instructions.setTabChangesFocus(True)
        instructions.setFixedHeight(70)
        instructions.textChanged.connect(
            lambda: fields.set("system_prompt", instructions.toPlainText().strip() or None)
        )

        def price(name: str) -> QWidget:
            return number_box(self._price, name, 0, 10_000, default=tr("Unknown"), decimals=3)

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
                (tr("Instructions to the model"), instructions),
            )
        )

    def _write_price(self) -> None:
        self._fields.set("price", dict(self._price.values) if self._whole_price() else None)

    def _whole_price(self) -> bool:
        return self._price.values.keys() == {"input", "output"}

    def check(self) -> None:
        if self._price.values and not self._whole_price():
            raise InputError(tr("Enter both prices, for reading and for writing, or neither."))
