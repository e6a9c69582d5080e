"""What the adapters of vendors' own formats share: asking, adapting to refusals, and paging."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from elbench_desktop.core.calls import CallError, Fault, Message, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.offers import explained
from elbench_desktop.providers.output_limits import lowered_limit
from elbench_desktop.providers.replies import as_count, as_text
from elbench_desktop.providers.vendors import Vendor

Json = dict[str, Any]

_MOST_PAGES = 200
_NAMES_SCHEMA = re.compile(r"schema|format|json.mode|mime.?type|structured.output", re.I)


class NativeChat(ABC):
    _LIMIT_PATH: tuple[str, ...] = ("max_tokens",)

    def __init__(self, endpoint: Endpoint, spec: ModelSpec, vendor: Vendor) -> None:
        self._endpoint = endpoint
        self._spec = spec
        self._own_fields = merged(vendor.fields, spec.extra_params)
        self._takes_temperature = self._takes_schema = True
        own_limit: Any = self._own_fields  # it may lower the one that the budget allowed
        for name in self._LIMIT_PATH:
            own_limit = own_limit.get(name) if isinstance(own_limit, dict) else None
        self._most_output = as_count(own_limit)

    @abstractmethod
    async def _ask(self, request: Request, room: int, temperature: float | None) -> Reply:
        """One exchange. Raises Refusal."""

    @staticmethod
    @abstractmethod
    async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]: ...

    async def complete(self, request: Request) -> Reply:
        room = min(request.max_tokens, self._most_output or request.max_tokens)
        while True:
            temperature = (self._spec.temperature or 0) if self._takes_temperature else None
            with_schema = self._schema(request) is not None
            try:
                with reading(self._endpoint):
                    return await self._ask(request, room, temperature)
            except Refusal as refusal:
                if lowered := lowered_limit(refusal, room):
                    room = lowered.tokens
                    if lowered.for_every_request:
                        self._most_output = room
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


@contextmanager
def reading(endpoint: Endpoint) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError):
        raise _not_its_format(endpoint) from None


async def all_pages(
    endpoint: Endpoint,
    path: str,
    field: str,
    query: Json,
    following: Callable[[Json], Json],
) -> list[Json]:
    """The entries under `field`. `following` gives the next page's marker, empty at the end."""
    entries: list[Json] = []
    turn: Json = {}
    for _ in range(_MOST_PAGES):
        try:
            page = await endpoint.call(f"{path}?{urlencode(query | turn)}")
        except Refusal as refusal:
            raise refusal.error(endpoint.base_url) from None
        entries += (page[field] or ()) if page else ()
        turn = following(page)
        if not all(turn.values()):
            return entries
    raise _not_its_format(endpoint)


def by_id(models: Iterable[ListedModel]) -> tuple[ListedModel, ...]:
    named = {model.id: model for model in models}
    return tuple(named[name] for name in sorted(named))


def _not_its_format(endpoint: Endpoint) -> CallError:
    message = tr(
        "The server's reply is not in the format of {provider}. Check the address.",
        provider=tr_title(endpoint.vendor.title),
    )
    return CallError(Fault.PASSING, message)
