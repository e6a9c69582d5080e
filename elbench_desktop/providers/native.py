"""What the adapters of vendors' own formats share: asking, and adapting to refusals."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from elbench_desktop.core.calls import Message, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.offers import explained
from elbench_desktop.providers.output_limits import OutputLimit
from elbench_desktop.providers.replies import as_text, in_format_of

_NAMES_SCHEMA = re.compile(r"schema|format|json.mode|mime.?type|structured.output", re.I)


class NativeChat(ABC):
    _LIMIT_PATH: tuple[str, ...] = ("max_tokens",)

    def __init__(self, endpoint: Endpoint, spec: ModelSpec) -> None:
        self._endpoint = endpoint
        self._spec = spec
        self._own_fields = merged(endpoint.vendor.fields, spec.extra_params)
        self._takes_temperature = self._takes_schema = True
        own_limit: Any = self._own_fields
        for name in self._LIMIT_PATH:
            own_limit = own_limit.get(name) if isinstance(own_limit, dict) else None
        self._limit = OutputLimit(own_limit)

    @abstractmethod
    async def _ask(self, request: Request, room: int, temperature: float | None) -> Reply:
        """One exchange. Raises Refusal."""

    @staticmethod
    @abstractmethod
    async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]: ...

    async def complete(self, request: Request) -> Reply:
        room = request.max_tokens
        while True:
            room = min(room, self._limit.most)
            temperature = (self._spec.temperature or 0) if self._takes_temperature else None
            with_schema = self._schema(request) is not None
            try:
                with in_format_of(self._endpoint.vendor.title):
                    return await self._ask(request, room, temperature)
            except Refusal as refusal:
                if lowered := self._limit.lowered(refusal, room):
                    room = lowered
                elif reply := refusal.outcome():
                    return reply
                elif not self._gave_up_a_field(refusal, temperature is not None, with_schema):
                    raise await explained(
                        refusal, self._endpoint, self._spec.model, self.list_models
                    ) from None

    def _schema(self, request: Request) -> Json | None:
        return request.schema if self._takes_schema else None

    async def _post(self, path: str, defaults: Json, fixed: Json) -> Json:
        """The user's fields replace `defaults` only, so they cannot outspend the budget."""
        return await self._endpoint.call(path, merged(defaults, self._own_fields, fixed))

    def _gave_up_a_field(self, refusal: Refusal, temperature: bool, schema: bool) -> bool:
        """Only a field that we chose, not the user, and that was in the refused request."""
        if refusal.status not in (400, 422):
            return False
        if temperature and self._spec.temperature is None and "temperature" in refusal.text:
            self._takes_temperature = False
        elif schema and _NAMES_SCHEMA.search(refusal.text):
            self._takes_schema = False
        else:
            return False
        return True


def merged(*layers: Json) -> Json:
    """Later layers win, field by field at every depth. What is None is left out."""
    result: Json = {}
    for layer in layers:
        for name, value in layer.items():
            if value is None:
                result.pop(name, None)
            elif isinstance(value, dict) and "schema" not in name.lower() and name != "format":
                below = result.get(name)
                result[name] = merged(below if isinstance(below, dict) else {}, value)
            else:  # a schema stays whole
                result[name] = value
    return result


def system_and_turns(messages: Iterable[Message]) -> tuple[str, list[Message]]:
    """For formats that keep the instructions apart and refuse an empty turn."""
    spoken = [message for message in messages if message.content.strip()]
    system = "\n\n".join(message.content for message in spoken if message.role == "system")
    return system, [message for message in spoken if message.role != "system"]


def text_of(parts: Iterable[Json], kind: str) -> str:
    """Of the parts shaped like {"type": KIND, KIND: "words"}."""
    return "".join(as_text(part.get(kind)) for part in parts if part.get("type") == kind)
