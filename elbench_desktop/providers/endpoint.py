"""JSON to and from one address, with its key, which nothing that comes back may carry."""

import json
from typing import Any

import msgspec

from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.network import Network
from elbench_desktop.providers.vendors import Vendor


class Endpoint:
    def __init__(self, network: Network, base_url: str, key: str | None, vendor: Vendor) -> None:
        self.vendor = vendor
        self.base_url = base_url
        self._network = network
        self._key = key
        self._headers = dict(vendor.headers)
        if key:
            name = vendor.key_header or "authorization"
            self._headers[name] = key if vendor.key_header else f"Bearer {key}"

    async def call(self, path: str, fields: dict[str, Any] | None = None) -> dict[str, Any]:
        """POST `fields`, or GET. Raises Refusal for anything but a JSON object free of errors."""
        body = None if fields is None else msgspec.json.encode(fields)
        response = await self._network.send(self.base_url + path, self._headers, body)
        text = self._without_key(response.body.decode(errors="replace"))
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = None
        if response.status == 200 and isinstance(value, dict) and not value.get("error"):
            return value
        raise Refusal(response.status, response.headers, text, value, has_key=bool(self._key))

    def _without_key(self, text: str) -> str:
        if not self._key or len(self._key) < 8:  # a placeholder such as "none" is also a word
            return text
        escaped = json.dumps(self._key)[1:-1]
        for spelling in (self._key, escaped, escaped.replace("/", "\\/")):
            text = text.replace(spelling, "[key]")
        return text
