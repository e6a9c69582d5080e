"""Cohere's chat format, version 2."""

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.listing import all_pages, by_id
from elbench_desktop.providers.native import NativeChat, text_of
from elbench_desktop.providers.replies import (
    as_count,
    as_text,
    broken_off,
    in_format_of,
    make_reply,
)
from elbench_desktop.providers.schemas import without_bounds

_FINISHES = {
    "MAX_TOKENS": Finish.CUT_OFF,
    "ERROR_LIMIT": Finish.CUT_OFF,
    "ERROR_TOXIC": Finish.BLOCKED,
}


class Cohere(NativeChat):
    async def _ask(self, request: Request, room: int, temperature: float | None) -> Reply:
        defaults: Json = {"temperature": temperature}
        if schema := self._schema(request):
            shape = {"type": "json_object", "json_schema": without_bounds(schema)}
            defaults["response_format"] = shape
        fixed = {
            "model": self._spec.model,
            "messages": request.messages,
            "max_tokens": room,
            "stream": None,
        }
        return _read_reply(await self._post("/v2/chat", defaults, fixed))

    @staticmethod
    async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]:
        with in_format_of(endpoint.vendor.title):
            entries = await all_pages(
                endpoint,
                "/v1/models",
                "models",
                {"endpoint": "chat", "page_size": 1000},
                lambda page: {"page_token": page.get("next_page_token")},
            )
            return by_id(
                ListedModel(
                    id=as_text(entry["name"]),
                    context_window=_count(entry.get("context_length")) or None,
                )
                for entry in entries
            )


def _read_reply(body: Json) -> Reply:
    parts, usage = body["message"].get("content") or (), body.get("usage") or {}
    reason = as_text(body.get("finish_reason"))
    if reason in ("", "ERROR", "TIMEOUT"):
        raise broken_off()
    # `tokens` also holds Cohere's own instructions, which it does not charge for.
    counts = usage.get("billed_units") or usage.get("tokens") or {}
    return make_reply(
        _FINISHES.get(reason, Finish.COMPLETE),
        text_of(parts, "text"),
        reasoning=text_of(parts, "thinking"),
        input_tokens=_count(counts.get("input_tokens")),
        output_tokens=_count(counts.get("output_tokens")),
    )


def _count(value: object) -> int:
    """Cohere's counts are floats."""
    return as_count(int(value) if isinstance(value, float) and value.is_integer() else value)
