"""The table of providers: configs/providers.yaml, with the user's own laid over it."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from elbench_desktop.core.configs import layers, load_entries
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import web_address
from elbench_desktop.core.language import tr, tr_title

Format = Literal["openai", "responses", "anthropic", "gemini", "cohere", "ollama"]
Sign = Literal["no_credit", "throttled", "bad_key", "too_long", "filtered"]


class Vendor(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    format: Format = "openai"
    base_url: str | None = None  # None where each user has an address of their own
    address_example: str = ""
    default_path: str = ""  # for an address that was given without a path
    key_page: str = ""
    key_variable: str = ""
    key_header: str = ""  # empty for "Authorization: Bearer"
    key_optional: bool = False
    headers: dict[str, str] = {}
    local: bool = False  # free, and needs no key
    max_concurrency: Annotated[int, Meta(ge=1)] | None = None
    token_ratio: Annotated[float, Meta(ge=0.5, le=3)] | None = None
    prices_id: str | None = None  # its name in genai-prices
    signs: dict[Sign, str] = {}  # patterns in its refusals, beside the common ones
    # The rest is for OpenAI's formats.
    api_version: str = ""  # for an address of Azure's older form that names none
    limit_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    fields: dict[str, Any] = {}  # sent with every request
    stream_usage: bool = True  # whether it takes stream_options
    billed_field: str = ""  # the field of `usage` that holds the charge in USD
    key_check: str = ""  # a path that needs the key, where the list of models does not
    responses_models: str = ""  # a pattern for the models that need the Responses format
    other_models: str = ""  # a pattern for listed models that cannot chat

    def __post_init__(self) -> None:
        if self.base_url is not None:
            web_address(self.base_url)
        for pattern in (self.responses_models, self.other_models, *self.signs.values()):
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern}: {error}") from None

    @property
    def needs_key(self) -> bool:
        return not (self.local or self.key_optional)


def vendors(home: Path) -> dict[str, Vendor]:
    """By provider name, in the order to offer them. Simulated models have no vendor."""
    contents = tuple(path.read_bytes() for path in layers(home, "providers.yaml"))
    return dict(_table(home, contents))


@lru_cache(maxsize=4)
def _table(home: Path, contents: tuple[bytes, ...]) -> dict[str, Vendor]:
    """Parsed again only when a file changes: a list of models asks once for each."""
    return load_entries(home, "providers.yaml", Vendor)


def vendor_named(name: str, table: dict[str, Vendor]) -> Vendor:
    if name not in table:
        raise InputError(
            tr(
                "provider: “{name}” is not known. Choose from: {names}.",
                name=name,
                names=", ".join([*table, "answers", "mock"]),
            )
        )
    return table[name]


def address_of(vendor: Vendor, base_url: str | None) -> str:
    """Where requests go, as the user or the table wrote it. Keys are saved under this."""
    if address := base_url or vendor.base_url:
        return address.rstrip("/")
    raise InputError(
        tr(
            "base_url: {provider} needs its server's address, such as {example}.",
            provider=tr_title(vendor.title),
            example=vendor.address_example or "https://example.org/v1",
        )
    )
