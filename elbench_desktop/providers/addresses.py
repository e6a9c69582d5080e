"""From an address as people paste it to the URL of each request."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from elbench_desktop.providers.vendors import Vendor

_CHAT = "/chat/completions"


@dataclass(frozen=True)
class Address:
    base: str
    query: str = ""
    deployment: str = ""  # in Azure's older form, as it is written in the path

    def url(self, path: str) -> str:
        if self.deployment and path == _CHAT:
            path = f"/deployments/{self.deployment}{path}"
        if not self.query:
            return self.base + path
        return f"{self.base}{path}{'&' if '?' in path else '?'}{self.query}"

    def model(self, given: str) -> str:
        return unquote(self.deployment) or given


def parse_address(address: str, vendor: Vendor) -> Address:
    parts = urlsplit(address)
    root, query = f"{parts.scheme}://{parts.netloc}", parts.query
    path = parts.path.rstrip("/").removesuffix(_CHAT).removesuffix("/responses")
    if vendor.format in ("ollama", "cohere"):  # their adapters add the whole path themselves
        path = re.sub(r"/(v1|v2|api)(/chat)?$", "", path)
    elif vendor.format == "anthropic":
        path = path.removesuffix("/messages")
    if vendor.api_version:
        if older := re.fullmatch(r"(.*)/deployments/([^/]+)", path):
            return Address(root + older[1], query or f"api-version={vendor.api_version}", older[2])
        if path in ("", "/openai"):  # the newer form takes no dated version
            path = query = ""
    return Address(root + (path or vendor.default_path), query)
