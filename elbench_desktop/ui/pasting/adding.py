"""Naming a product with no API, on the Models page or in a small dialog."""

from collections.abc import Collection

from PySide6.QtWidgets import QLineEdit, QWidget

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import form
from elbench_desktop.ui.dialogs import accepted, question_dialog
from elbench_desktop.ui.models.pane import Pane
from elbench_desktop.ui.models.shelf import Shelf, free_name
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row


def product_title() -> str:
    return tr("A product with no API (copy and paste)")


def _product(name: str) -> ModelSpec:
    return ModelSpec(id=name, provider="answers", model=name)


def _naming() -> tuple[QLineEdit, QWidget]:
    name = QLineEdit()
    name.setPlaceholderText(tr("Such as: our school's chat site"))
    how = tr(
        "For a chat site or app that you can only type into. You copy each question into it and "
        "paste its reply back here. The replies are marked like any model's. No key is needed."
    )
    return name, panel(column(label(how), form((tr("Name of the product"), name)), spacing=12))


async def ask_for_product(parent: QWidget, taken: Collection[str]) -> ModelSpec | None:
    name, content = _naming()
    dialog, add = question_dialog(parent, product_title(), tr("Add the product"), content)
    add.setEnabled(False)
    name.textChanged.connect(lambda text: add.setEnabled(bool(text.strip())))
    name.setFocus()
    return _product(free_name(name.text().strip(), taken)) if await accepted(dialog) else None


class ProductPane(Pane):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._name, content = _naming()
        add = button(tr("Add the product"), lambda: self.status.do(self.add), primary=True)
        self._name.returnPressed.connect(add.click)
        heading = label(product_title(), "heading")
        self.setLayout(
            column(heading, content, row(add, STRETCH), self.status, STRETCH, spacing=12)
        )

    @property
    def named(self) -> str:
        return self._name.text().strip()

    async def add(self) -> None:
        if not self.named:
            raise InputError(tr("Type the product's name."))
        await self.shelf.add([_product(self.named)])
        self._name.clear()
        self.status.say("")
