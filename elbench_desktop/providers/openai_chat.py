"""OpenAI's chat format, which most servers speak."""

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.providers.endpoint import Json
from elbench_desktop.providers.replies import as_count, as_text, broken_off, make_reply

PATH = "/chat/completions"
SCHEMA_FIELD = "response_format"
_FINISHES = {
    "length": Finish.CUT_OFF,
    "model_length": Finish.CUT_OFF,
    "content_filter": Finish.BLOCKED,
}
_BROKEN_OFF = ("error", "abort", "aborted", "insufficient_system_resource")


def question(request: Request, with_schema: bool) -> Json:
    fields: Json = {"messages": request.messages}
    if with_schema:
        schema = {"name": "verdict", "schema": request.schema}
        fields[SCHEMA_FIELD] = {"type": "json_schema", "json_schema": schema}
    return fields


def joined(events: list[Json]) -> Json:
    """A stream's chunks as the body that they would have been in one piece."""
    body: Json = {}
    deltas, reason = [], None
    for event in events:
        chunk = (event.get("x_groq") or {}) | event
        body |= {name: chunk[name] for name in ("model", "usage", "error") if chunk.get(name)}
        for choice in (chunk.get("choices") or ())[:1]:
            deltas.append(choice.get("delta") or {})
            reason = choice.get("finish_reason") or reason
    if not (reason or body.get("error")):
        raise broken_off()
    message = {
        "content": "".join(_content(delta.get("content")) for delta in deltas),
        "reasoning": "".join(map(_reasoning, deltas)),
        "refusal": "".join(as_text(delta.get("refusal")) for delta in deltas),
    }
    return body | {"choices": [{"message": message, "finish_reason": reason}]}


def read_reply(body: Json) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    message, reason = choice.get("message") or {}, as_text(choice.get("finish_reason"))
    if reason in _BROKEN_OFF or not (message or reason):
        raise broken_off()
    refusal, read = as_text(message.get("refusal")), as_count(usage.get("prompt_tokens"))
    # Some servers count thinking in the total alone.
    beyond_input = as_count(usage.get("total_tokens")) - read if read else 0
    cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
    return make_reply(
        Finish.BLOCKED if refusal else _FINISHES.get(reason, Finish.COMPLETE),
        _content(message.get("content")) or refusal,
        reasoning=_reasoning(message),
        input_tokens=read,
        output_tokens=max(as_count(usage.get("completion_tokens")), beyond_input),
        cached_tokens=as_count(cached or usage.get("prompt_cache_hit_tokens")),
        served_by=as_text(body.get("model")),
    )


def _content(content: object) -> str:
    if isinstance(content, list):
        return "".join(as_text(part.get("text")) for part in content if part["type"] == "text")
    return as_text(content)


def _reasoning(message: Json) -> str:
    if isinstance(parts := message.get("content"), list):
        return "".join(_content(part.get("thinking")) for part in parts)
    return as_text(message.get("reasoning_content") or message.get("reasoning"))
