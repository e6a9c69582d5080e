"""From a model's entry in an experiment to something that can be asked."""

from functools import cached_property
from typing import TYPE_CHECKING

from elbench_desktop.core.calls import Provider
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.providers.keys import Keys, clean_key
from elbench_desktop.providers.mock import Simulated

if TYPE_CHECKING:
    from elbench_desktop.providers.endpoint import Endpoint
    from elbench_desktop.providers.network import Network

PROVIDERS = ("openai_compatible", "mock")


class Providers:
    """The HTTP libraries load only once a real model is connected, which may block."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys

    def connect(self, spec: ModelSpec) -> Provider:
        if spec.simulated:
            return Simulated(spec)
        if spec.provider not in PROVIDERS:
            raise InputError(
                tr(
                    "provider: “{name}” is not known. Choose from: {names}.",
                    name=spec.provider,
                    names=", ".join(PROVIDERS),
                )
            )
        if not spec.base_url:
            raise InputError(tr("base_url: {model} needs its server's address.", model=spec.id))
        from elbench_desktop.providers.openai_chat import OpenAIChat

        key = self._keys.for_model(spec, spec.base_url)
        return OpenAIChat(self.endpoint(spec.base_url, key), spec)

    def endpoint(self, base_url: str, key: str | None) -> "Endpoint":
        from elbench_desktop.providers.endpoint import Endpoint

        base_url = base_url.rstrip("/").removesuffix("/chat/completions")
        return Endpoint(self._network, base_url, clean_key(key) if key else None)

    async def aclose(self) -> None:
        if "_network" in vars(self):
            await self._network.aclose()

    @cached_property
    def _network(self) -> "Network":
        from elbench_desktop.providers.network import Network

        return Network()
