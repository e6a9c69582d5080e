"""From a key to added models, for one provider or for an address that the user enters."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QLayout, QLineEdit, QWidget

from elbench_desktop.app.accounts import Vendor
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_count, tr_title
from elbench_desktop.ui.controls import drop_down, form
from elbench_desktop.ui.dialogs import confirm
from elbench_desktop.ui.models.fields import read_address
from elbench_desktop.ui.models.model_dialog import edit_model
from elbench_desktop.ui.models.pane import PickingPane
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.models.words import no_password_store
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row


class _KeyPane(PickingPane):
    """A typed key replaces a saved one only on Save key, or once a model has answered with it."""

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.key = QLineEdit()
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.key.setAccessibleName(tr("Key"))
        self.key.returnPressed.connect(lambda: self.status.do(self._test))
        self._forget = button(tr("Remove key"), lambda: self.status.do(self._remove_key))
        self._key_row = row(
            label(tr("Key"), wrap=False),
            self.key,
            button(tr("Test"), lambda: self.status.do(self._test)),
            button(tr("Save key"), lambda: self.status.do(self._save_key)),
            self._forget,
        )
        self._show_key(saved=False)

    def _place(self) -> tuple[str, Vendor, str | None]:
        """The provider, by name and in full, and the address if it is not the usual one."""
        raise NotImplementedError

    def _lay_out_steps(self, *parts: QWidget | QLayout) -> None:
        by_name = button(tr("Enter a model by name…"), lambda: self.status.do(self._add_by_name))
        self.lay_out(parts, by_name)

    def _show_key(self, *, saved: bool) -> None:
        self._forget.setVisible(saved)
        self.key.setPlaceholderText(
            tr("Saved. Paste to replace it") if saved else tr("Paste your key here")
        )

    async def _has_key(self) -> bool:
        provider, _, address = self._place()
        saved = await asyncio.to_thread(self.accounts.has_key, provider, address)
        self._show_key(saved=saved)
        return saved

    def _typed(self) -> str | None:
        return self.key.text().strip() or None

    async def _test(self) -> None:
        (provider, vendor, address), key = self._place(), self._typed()
        saved = await self._has_key()
        if vendor.needs_key and not (key or saved):
            raise InputError(tr("Paste your key first."))
        self.status.say(tr("Asking for the list of models…"))
        self.show_models(False)
        models = await self.accounts.list_models(provider, address, key)
        if not models:
            raise InputError(tr("The server answers, but lists no models. Enter one by name."))
        self.picker.offer(models, provider, address)
        self.show_models(True)
        found = tr_count("Found {count} model.", "Found {count} models.", len(models))
        self.status.say(tr("{found} Tick those that you want, then add them.", found=found), "good")
        if key and not saved:  # providers show a key only once, so it must not get lost here
            await self._keep(key)

    async def _keep(self, key: str) -> bool:
        provider, _, address = self._place()
        stored = await asyncio.to_thread(self.accounts.save_key, provider, key, address)
        self._show_key(saved=True)
        self.warn("" if stored else no_password_store())
        return stored

    async def _save_key(self) -> None:
        if not (key := self._typed()):
            raise InputError(tr("Paste your key first."))
        stored = await self._keep(key)
        self.key.clear()
        self.status.say(
            tr("The key is in this computer's password store.") if stored else "", "good"
        )

    async def _remove_key(self) -> None:
        provider, _, address = self._place()
        question = tr("Remove this key from this computer? Its models stop until you enter one.")
        if await confirm(self, question, tr("Remove")):
            await asyncio.to_thread(self.accounts.forget_key, provider, address)
            self.key.clear()
            self.show_models(False)
            self.warn("")
            outside = tr("A key that is set outside the app, in an environment variable, remains.")
            self.status.say(outside if await self._has_key() else tr("The key is removed."))

    async def add(self, specs: Sequence[ModelSpec]) -> None:
        if key := self._typed():  # some servers list their models for any key
            self.status.say(tr("Asking {model} a short question…", model=specs[0].id))
            await self.accounts.test_model(specs[0], key)
            await self._keep(key)
            self.key.clear()
        await super().add(specs)

    async def _add_by_name(self) -> None:
        provider, _, address = self._place()
        if (key := self._typed()) and not await self._has_key():
            await self._keep(key)
        values = {"provider": provider} | ({"base_url": address} if address else {})
        if spec := await edit_model(self, self.shelf.workspace, values, await self.shelf.taken()):
            await self.shelf.replace(None, spec)
            self.shelf.filled.emit(1)


class ProviderPane(_KeyPane):
    def __init__(self, shelf: Shelf, provider: str, vendor: Vendor) -> None:
        super().__init__(shelf)
        self._provider, self._vendor = provider, vendor
        explanation = tr(
            "A key (an “API key”) is a long password that lets this app use your {provider} "
            "account. Sign in on their page, create a key and copy it. You pay {provider} for "
            "what you use, so you may have to add credit; a chat subscription does not cover it.",
            provider=tr_title(vendor.title),
        )
        self._waiting = button(tr("Cancel the sign-in"), self.status.stop)
        self._waiting.hide()
        get = button(
            tr("Get a key from {provider}", provider=tr_title(vendor.title)),
            lambda: self.open_in_browser(vendor.key_page),
        )
        link: QBoxLayout = column(row(get, STRETCH), label(vendor.key_page, "muted"), spacing=4)
        if provider == "openrouter":
            explanation = tr(
                "One account gives you models from OpenAI, Anthropic, Google and many others. "
                "Sign in, or make an account, in your browser: there is nothing to copy. You buy "
                "credit from OpenRouter and pay for what you use. Some models are free."
            )
            sign_in = partial(self.status.do, self._sign_in)
            first = button(tr("Sign in with OpenRouter"), sign_in, primary=True)
            get.setText(tr("Or get a key to paste"))
            link = row(first, self._waiting, STRETCH, get)
        get.setEnabled(bool(vendor.key_page))
        self._lay_out_steps(
            label(tr_title(vendor.title), "heading"), label(explanation), link, self._key_row
        )

    def _place(self) -> tuple[str, Vendor, str | None]:
        return self._provider, self._vendor, None

    async def enter(self) -> None:
        if await self._has_key() and self.picker.isHidden():
            await self._test()

    async def _sign_in(self) -> None:
        self.status.say(tr("Your browser opens. Sign in there, then come back here."))
        self._waiting.show()
        try:
            stored = await self.accounts.sign_in_with_openrouter(self.open_in_browser)
        finally:
            self._waiting.hide()
        self.warn(
            ""
            if stored
            else tr(
                "This computer has no password store that the app can use, so you stay signed in "
                "only until you close the app."
            )
        )
        self.key.clear()
        await self._test()


class AddressPane(_KeyPane):
    def __init__(self, shelf: Shelf, vendors: Mapping[str, Vendor]) -> None:
        super().__init__(shelf)
        self._kinds = sorted(
            vendors.items(),
            key=lambda each: (bool(each[1].base_url), not each[1].key_optional, not each[1].local),
        )
        self._kind, self._address = drop_down(), QLineEdit()
        self._kind.addItems([tr_title(vendor.title) for _, vendor in self._kinds])
        self._kind.currentIndexChanged.connect(self._start_afresh)
        self._address.textChanged.connect(self._start_afresh)
        explanation = tr(
            "For your school's own server, or Microsoft Azure. Ask whoever runs it for the "
            "address, and for a key if it needs one. If you do not know the kind, keep the first."
        )
        boxes = form((tr("Kind of server"), self._kind), (tr("Address"), self._address))
        self._lay_out_steps(
            label(tr("Another address"), "heading"), label(explanation), boxes, self._key_row
        )
        self._start_afresh()

    def go_to(self, spec: ModelSpec) -> None:
        self._kind.setCurrentIndex([name for name, _ in self._kinds].index(spec.provider))
        self._address.setText(spec.base_url or "")
        self.key.clear()

    async def enter(self) -> None:
        if self._address.text():
            await self._has_key()

    def _start_afresh(self) -> None:
        """What was found, and any call under way, belongs to the last address."""
        _, vendor = self._kinds[self._kind.currentIndex()]
        self._address.setPlaceholderText(vendor.address_example or vendor.base_url or "")
        self.status.stop()
        self.show_models(False)
        self._show_key(saved=False)

    def _place(self) -> tuple[str, Vendor, str | None]:
        return (*self._kinds[self._kind.currentIndex()], read_address(self._address.text()))
