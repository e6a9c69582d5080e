"""From a model's entry in an experiment to something that can be asked."""

import asyncio
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from elbench_desktop.core.calls import Provider
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.keys import Keys, clean_key
from elbench_desktop.providers.mock import Simulated
from elbench_desktop.providers.vendors import Format, Vendor, address_of, vendor_named, vendors

if TYPE_CHECKING:
    from elbench_desktop.providers.endpoint import Endpoint
    from elbench_desktop.providers.native import NativeChat
    from elbench_desktop.providers.network import Network
    from elbench_desktop.providers.openai_model import OpenAIModel


def _adapter(format: Format) -> "type[NativeChat | OpenAIModel]":
    match format:
        case "anthropic":
            from elbench_desktop.providers.anthropic import Anthropic

            return Anthropic
        case "gemini":
            from elbench_desktop.providers.gemini import Gemini

            return Gemini
        case "cohere":
            from elbench_desktop.providers.cohere import Cohere

            return Cohere
        case "ollama":
            from elbench_desktop.providers.ollama import Ollama

            return Ollama
        case _:
            from elbench_desktop.providers.openai_model import OpenAIModel

            return OpenAIModel


class Providers:
    """The HTTP libraries load only once a real model is connected, which may block."""

    def __init__(self, keys: Keys, home: Path) -> None:
        self._keys = keys
        self._home = home

    def vendor(self, provider: str) -> Vendor:
        return vendor_named(provider, self._vendors)

    def connect(self, spec: ModelSpec, key: str | None = None) -> Provider:
        """`key` takes the place of the saved one."""
        if spec.simulated:
            return Simulated(spec)
        if spec.pasted:
            raise InputError(tr("{name} has no API, so the app cannot call it.", name=spec.id))
        vendor = self.vendor(spec.provider)
        key = key or self._keys.for_model(spec, address_of(vendor, spec.base_url))
        endpoint = self.endpoint(spec.provider, spec.base_url, key)
        return _adapter(vendor.format)(endpoint, spec)

    async def list_models(
        self, provider: str, base_url: str | None, key: str | None
    ) -> tuple[ListedModel, ...]:
        """Sends `key` alone, never a saved one. Raises CallError."""
        endpoint = await asyncio.to_thread(self.endpoint, provider, base_url, key)
        adapter = await asyncio.to_thread(_adapter, endpoint.vendor.format)
        return await adapter.list_models(endpoint)

    def endpoint(self, provider: str, base_url: str | None, key: str | None) -> "Endpoint":
        from elbench_desktop.providers.endpoint import Endpoint

        vendor = self.vendor(provider)
        address = address_of(vendor, base_url)
        return Endpoint(self._network, address, clean_key(key) if key else None, vendor)

    async def aclose(self) -> None:
        if "_network" in vars(self):
            await self._network.aclose()

    @cached_property
    def _vendors(self) -> dict[str, Vendor]:
        return vendors(self._home)

    @cached_property
    def _network(self) -> "Network":
        from elbench_desktop.providers.network import Network

        return Network(self._home)
