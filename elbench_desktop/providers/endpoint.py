"""JSON to and from one address, with its key, which nothing that comes back may carry."""

import json
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from typing import Any

import msgspec

from elbench_desktop.core.calls import Message
from elbench_desktop.core.offloading import COPYING, in_thread_if
from elbench_desktop.providers.addresses import parse_address
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.network import Network, Response
from elbench_desktop.providers.redaction import Redactor
from elbench_desktop.providers.vendors import Vendor

Json = dict[str, Any]


class Endpoint:
    def __init__(self, network: Network, base_url: str, key: str | None, vendor: Vendor) -> None:
        self.vendor = vendor
        self.address = parse_address(base_url, vendor)
        self.base_url = self.address.base
        self._redactor = Redactor(key)
        self._network = network
        self.has_key = bool(key)
        self._headers = dict(vendor.headers)
        if key:
            name = vendor.key_header or "authorization"
            self._headers[name] = key if vendor.key_header else f"Bearer {key}"

    async def call(self, path: str, fields: Json | None = None) -> Json:
        """POST `fields`, or GET. Raises Refusal for anything but a JSON object free of errors."""
        return self._whole(await self._send(path, fields))

    async def look_up(self, path: str) -> Json:
        """GET, where a refusal is final. Raises CallError."""
        try:
            return await self.call(path)
        except Refusal as refusal:
            raise refusal.error(self.base_url) from None

    async def call_streaming(
        self,
        path: str,
        fields: Json,
        join: Callable[[list[Json]], Json],
    ) -> Json:
        """As `call`, for a reply in server-sent events, which `join` makes into one object."""
        response = await self._send(path, fields)
        lines = (line[5:] for line in response.body.splitlines() if line.startswith(b"data:"))
        events = [event for event in map(_parsed, lines) if isinstance(event, dict)]
        if response.status != 200 or not events:
            return self._whole(response)
        body: Json = self._redactor.reply(join(events))  # a key may span two events
        self.check(body)
        return body

    async def lines(self, path: str, fields: Json) -> AsyncGenerator[Json, None]:
        """As `call`, for a reply that holds an object on each line, as they come."""
        url, body = self.address.url(path), msgspec.json.encode(fields)
        async with aclosing(self._network.lines(url, self._headers, body)) as lines:
            async for line in lines:
                yield self._whole(line)

    def check(self, part: Json) -> None:
        """Raises Refusal for a part of a reply that holds an error."""
        if part.get("error"):
            raise self._refusal(200, {}, part)

    async def _send(self, path: str, fields: Json | None) -> Response:
        body = None
        if fields is not None:
            body = await in_thread_if(_characters(fields) > COPYING, msgspec.json.encode, fields)
        return await self._network.send(self.address.url(path), self._headers, body)

    def _whole(self, response: Response) -> Json:
        text = response.body.decode(errors="replace")
        value = _parsed(text)
        if response.status != 200 or not isinstance(value, dict) or value.get("error"):
            raise self._refusal(response.status, response.headers, value, text)
        return self._redactor.reply(value) if self._redactor.suspects(text) else value

    def _refusal(
        self, status: int, headers: Mapping[str, str], value: Any, text: str = ""
    ) -> Refusal:
        if isinstance(value, dict) and value.get("error"):
            # What the model wrote before the error must not be read as its cause.
            value = {name: value[name] for name in value.keys() - {"choices", "output"}}
            text = json.dumps({"error": value["error"]} | value, ensure_ascii=False)
        hide = self._redactor.refusal
        return Refusal(
            status, headers, text, value, has_key=self.has_key, signs=self.vendor.signs, hide=hide
        )


def _characters(value: object) -> int:
    if isinstance(value, Message):
        return len(value.content)
    if isinstance(value, dict | list | tuple):
        return sum(map(_characters, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
