"""Providers, their keys and their models. Plain methods block: keep them off the loop."""

import asyncio
import dataclasses
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import aclosing, asynccontextmanager
from importlib import import_module
from pathlib import Path

from elbench_desktop.app.consent import Called, consents_needed
from elbench_desktop.app.fields import validated
from elbench_desktop.app.local_servers import LocalServer, find_local_servers
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.core.calls import CallError, Message, Request
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.consents import Consent
from elbench_desktop.providers.keys import Keys, NoConsentError, key_address
from elbench_desktop.providers.registry import Providers
from elbench_desktop.providers.vendors import Vendor, address_of, vendor_named, vendors

__all__ = ["Accounts", "Consent", "LocalServer", "NoConsentError", "Vendor", "any_model_of"]

_TEST_SECONDS = 120  # a local model may have to load first


class Accounts:
    def __init__(self, home: Path, keys: Keys, models: SavedModels) -> None:
        self._home = home
        self._keys = keys
        self._models = models

    def vendors(self) -> dict[str, Vendor]:
        return vendors(self._home)

    def vendor(self, provider: str) -> Vendor:
        return vendor_named(provider, self.vendors())

    def address(self, provider: str, base_url: str | None = None) -> str:
        """Where its requests go, and what its key is saved under."""
        return key_address(
            address_of(self.vendor(provider), any_model_of(provider, base_url).base_url)
        )

    def has_key(self, provider: str, base_url: str | None = None) -> bool:
        """A saved one, or one in the environment that may be sent there."""
        try:
            return bool(self._key(provider, base_url))
        except UserError:
            return False

    def save_key(self, provider: str, key: str, base_url: str | None = None) -> bool:
        """False when there is no password store, and the key is held until the app closes."""
        return self._keys.save(self.address(provider, base_url), key)

    def forget_key(self, provider: str, base_url: str | None = None) -> None:
        """Also withdraws every consent for its address."""
        self._keys.forget(self.address(provider, base_url))

    def saved_models(self) -> tuple[ModelSpec, ...]:
        """For showing: with the catalogue's prices and windows."""
        return tuple(map(self._known, self._models.all()))

    def to_save(self, provider: str, base_url: str | None, listed: ListedModel) -> ModelSpec:
        """Without what the catalogue says, which would otherwise never be updated."""
        fields = dict(any_model_of(provider, base_url)) | {"id": listed.id, "model": listed.id}
        known = self._known(validated(ModelSpec, fields))
        facts = {name: getattr(listed, name) for name in ("price", "context_window", "max_output")}
        own = {name: fact for name, fact in facts.items() if fact != getattr(known, name)}
        return validated(ModelSpec, fields | own)

    def key_is_unused(self, removed: ModelSpec) -> bool:
        """Whether a key is still saved for its address, though no saved model is there now."""
        address = self._address_if_known(removed)
        in_use = map(self._address_if_known, self._models.all())
        return bool(address and address not in in_use and self._keys.saved(address))

    def consents_needed(self, called: Called) -> tuple[Consent, ...]:
        """For an experiment or some models. They cannot be called until these are granted."""
        return consents_needed(called, self._keys, self._home)

    def grant(self, consents: Iterable[Consent], *, remember: bool = True) -> None:
        self._keys.consents.grant(consents, remember=remember)

    def trust(self, called: Called) -> None:
        """Grant what it needs until the workspace closes, as `--yes` does."""
        self.grant(self.consents_needed(called), remember=False)

    async def list_models(
        self, provider: str, base_url: str | None = None, key: str | None = None
    ) -> tuple[ListedModel, ...]:
        """Live from the provider; the catalogue adds the prices and windows that it leaves out."""
        spec = any_model_of(provider, base_url)
        key = key or await asyncio.to_thread(self._key, provider, base_url)
        async with self._calling() as providers:
            listed = await providers.list_models(provider, spec.base_url, key)
        return await asyncio.to_thread(lambda: tuple(self._filled_in(spec, m) for m in listed))

    async def test_model(self, spec: ModelSpec, key: str | None = None) -> str:
        """Ask for a few words, and say that it worked. `key` is tried, and not saved."""
        async with self._calling() as providers:
            provider = await asyncio.to_thread(providers.connect, spec, key)
            hello = Request(messages=(Message("user", "Say hello."),), max_tokens=16)
            await provider.complete(hello)
        return tr("{model} answered.", model=spec.id)

    async def find_local_servers(self) -> tuple[LocalServer, ...]:
        async with self._calling() as providers:
            return await find_local_servers(providers, await asyncio.to_thread(self.vendors))

    async def pull(
        self, base_url: str | None, model: str, on_progress: Callable[[int, int], None]
    ) -> None:
        """Have Ollama download a model. Progress is in bytes."""
        address = any_model_of("ollama", base_url).base_url
        key = await asyncio.to_thread(self._key, "ollama", address)
        async with self._calling(seconds=None) as providers:
            endpoint = await asyncio.to_thread(providers.endpoint, "ollama", address, key)
            from elbench_desktop.providers.ollama import pull

            await pull(endpoint, model.strip(), on_progress)

    async def sign_in_with_openrouter(
        self, open_browser: Callable[[str], object], base_url: str | None = None
    ) -> bool:
        """Saves the key, and answers as `save_key` does. Cancel the task to give up."""
        address = any_model_of("openrouter", base_url).base_url
        async with self._calling(seconds=None) as providers:
            endpoint = await asyncio.to_thread(providers.endpoint, "openrouter", address, None)
            await asyncio.to_thread(import_module, "aiohttp.web")  # too slow for the loop
            from elbench_desktop.app.openrouter_sign_in import sign_in

            key = await sign_in(endpoint, open_browser)
        return await asyncio.to_thread(self.save_key, "openrouter", key, address)

    def _key(self, provider: str, base_url: str | None) -> str | None:
        return self._keys.for_model(
            any_model_of(provider, base_url), self.address(provider, base_url)
        )

    def _address_if_known(self, spec: ModelSpec) -> str | None:
        try:
            return self.address(spec.provider, spec.base_url)
        except UserError:
            return None

    def _filled_in(self, like: ModelSpec, listed: ListedModel) -> ListedModel:
        if listed.price and listed.context_window:
            return listed  # looking up hundreds of models takes seconds
        known = self._known(like.model_copy(update={"model": listed.id}))
        return dataclasses.replace(
            listed,
            price=listed.price or known.price,
            context_window=listed.context_window or known.context_window,
        )

    def _known(self, spec: ModelSpec) -> ModelSpec:
        from elbench_desktop.providers.catalogue import completed, listed_window

        window = spec.context_window or listed_window(spec, self._home)
        return completed(spec, self._home).model_copy(update={"context_window": window})

    @asynccontextmanager
    async def _calling(self, seconds: float | None = _TEST_SECONDS) -> AsyncIterator[Providers]:
        try:
            async with aclosing(Providers(self._keys, self._home)) as providers:
                async with asyncio.timeout(seconds):
                    yield providers
        except CallError as error:
            raise UserError(str(error)) from None
        except TimeoutError:
            raise UserError(tr("The server did not reply. Check that it is running.")) from None


def any_model_of(provider: str, base_url: str | None) -> ModelSpec:
    """Stands for every model at this address, and checks the address as a file's is checked."""
    address = (base_url or "").strip() or None
    return validated(ModelSpec, {"provider": provider, "model": "-", "base_url": address})
