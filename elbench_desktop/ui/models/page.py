"""The page itself: where models come from on the left, and the steps for each on the right."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QDialog, QListWidget, QStackedWidget, QWidget

from elbench_desktop.app.accounts import Vendor
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_count, tr_title
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.models.local_pane import LocalPane
from elbench_desktop.ui.models.pane import Pane, PickingPane
from elbench_desktop.ui.models.provider_pane import AddressPane, ProviderPane
from elbench_desktop.ui.models.saved_pane import SavedPane
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.pasting.adding import ProductPane
from elbench_desktop.ui.status import Status
from elbench_desktop.ui.widgets import button, column, row

_SAVED, _LOCAL, _ADDRESS = "<saved>", "<local>", "<address>"
_EASIEST = "openrouter"


async def show_models_page(parent: QWidget, shelf: Shelf, *, to_add: bool = False) -> None:
    vendors = await asyncio.to_thread(shelf.workspace.accounts.vendors)
    first = _SAVED if await shelf.all() and not to_add else _EASIEST
    page = ModelsPage(parent.window(), shelf, vendors)
    page.show_place(first)
    await accepted(page)


class ModelsPage(QDialog):
    def __init__(self, parent: QWidget, shelf: Shelf, vendors: Mapping[str, Vendor]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Models"))
        self.resize(1000, 660)
        self._saved, self._address = SavedPane(shelf), AddressPane(shelf, vendors)
        online: dict[str, tuple[str, Callable[[], Pane]]] = {
            name: (tr_title(vendor.title), partial(ProviderPane, shelf, name, vendor))
            for name, vendor in vendors.items()
            if vendor.base_url and not vendor.local
        }
        self._places: dict[str, tuple[str, Callable[[], Pane]]] = {
            _SAVED: (tr("Your models"), lambda: self._saved),
            _EASIEST: (tr("OpenRouter (easiest)"), online.pop(_EASIEST)[1]),
            _LOCAL: (tr("On this computer (free)"), partial(LocalPane, shelf)),
            "answers": (tr("A product with no API"), partial(ProductPane, shelf)),
            **online,
            _ADDRESS: (tr("Another address, or Azure"), lambda: self._address),
        }
        self._panes: dict[str, Pane] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(self._saved)
        self._stack.addWidget(self._address)
        self._list = QListWidget()
        self._list.setAccessibleName(tr("Where models come from"))
        self._list.addItems([title for title, _ in self._places.values()])
        self._list.setFixedWidth(self._list.sizeHintForColumn(0) + 40)
        self._list.currentRowChanged.connect(self._show_row)
        warning = Status()
        shelf.warned.connect(lambda text: warning.say(text, "problem"))
        shelf.filled.connect(self._show_added)
        self._saved.key_wanted.connect(self._ask_for_key)
        bottom = row(spacing=20)
        bottom.addWidget(warning, 1000)
        bottom.addStretch(1)
        bottom.addWidget(button(tr("Done"), self._finish))
        self.setLayout(
            column(row(self._list, self._stack, spacing=20), bottom, spacing=12, margin=20)
        )

    def show_place(self, name: str) -> None:
        self._list.setCurrentRow(list(self._places).index(name))

    def _show_row(self, index: int) -> None:
        name = list(self._places)[index]
        if name not in self._panes:
            self._panes[name] = self._places[name][1]()
            self._stack.addWidget(self._panes[name])
        pane = self._panes[name]
        self._stack.setCurrentWidget(pane)
        if pane is self._saved or not pane.status.busy:  # a sign-in goes on meanwhile
            pane.status.do(pane.enter)

    def _finish(self) -> None:
        """Whoever ticks models and clicks Done expects to have them."""
        pane = self._stack.currentWidget()
        if isinstance(pane, PickingPane) and pane.picker.ticked():
            add = pane.add_ticked
        elif isinstance(pane, ProductPane) and pane.named:
            add = pane.add
        else:
            self.accept()
            return

        async def add_and_close() -> None:
            await add()
            self.accept()

        pane.status.do(add_and_close)

    def _show_added(self, count: int) -> None:
        self.show_place(_SAVED)
        added = tr_count("Added {count} model.", "Added {count} models.", count)
        self._saved.status.say(tr("{added} Add more, or click Done.", added=added), "good")

    def _ask_for_key(self, spec: ModelSpec) -> None:
        if spec.base_url or spec.provider not in self._places:
            self._address.go_to(spec)
            self.show_place(_ADDRESS)
        else:
            self.show_place(spec.provider)
