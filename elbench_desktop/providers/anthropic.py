"""Anthropic's Messages format."""

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.listing import all_pages, by_id
from elbench_desktop.providers.native import NativeChat, system_and_turns, text_of
from elbench_desktop.providers.replies import (
    as_count,
    as_text,
    broken_off,
    in_format_of,
    make_reply,
)
from elbench_desktop.providers.schemas import without_bounds

_FINISHES = {
    "max_tokens": Finish.CUT_OFF,
    "model_context_window_exceeded": Finish.CUT_OFF,
    "refusal": Finish.BLOCKED,
}
_INPUTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


class Anthropic(NativeChat):
    async def _ask(self, request: Request, room: int, temperature: float | None) -> Reply:
        system, turns = system_and_turns(request.messages)
        defaults: Json = {"temperature": temperature, "system": system or None}
        if schema := self._schema(request):
            shape = {"type": "json_schema", "schema": without_bounds(schema)}
            defaults["output_config"] = {"format": shape}
        fixed = {"model": self._spec.model, "messages": turns, "max_tokens": room, "stream": None}
        return _read_reply(await self._post("/messages", defaults, fixed))

    @staticmethod
    async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]:
        with in_format_of(endpoint.vendor.title):
            entries = await all_pages(
                endpoint,
                "/models",
                "data",
                {"limit": 1000},
                lambda page: {"after_id": page.get("has_more") and page["last_id"]},
            )
            return by_id(
                ListedModel(
                    id=as_text(entry["id"]),
                    title=as_text(entry.get("display_name")),
                    context_window=as_count(entry.get("max_input_tokens")) or None,
                    max_output=as_count(entry.get("max_tokens")) or None,
                )
                for entry in entries
                if entry.get("lifecycle") != "retired"
            )


def _read_reply(body: Json) -> Reply:
    blocks, usage = body["content"] or (), body.get("usage") or {}
    reason = as_text(body.get("stop_reason"))
    if reason in ("", "pause_turn"):
        raise broken_off()
    return make_reply(
        _FINISHES.get(reason, Finish.COMPLETE),
        text_of(blocks, "text"),
        reasoning=text_of(blocks, "thinking"),
        input_tokens=sum(as_count(usage.get(name)) for name in _INPUTS),
        output_tokens=as_count(usage.get("output_tokens")),  # thinking is in it already
        cached_tokens=as_count(usage.get("cache_read_input_tokens")),
        served_by=as_text(body.get("model")),
    )
