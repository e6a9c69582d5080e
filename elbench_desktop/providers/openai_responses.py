"""OpenAI's Responses format, which some of its models need."""

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.providers.endpoint import Json
from elbench_desktop.providers.replies import as_count, as_text, broken_off, make_reply

PATH = "/responses"
LIMIT_FIELD = "max_output_tokens"
SCHEMA_FIELD = "text"
_INCOMPLETE = {"max_output_tokens": Finish.CUT_OFF, "content_filter": Finish.BLOCKED}


def question(request: Request, with_schema: bool) -> Json:
    fields: Json = {"input": request.messages, "store": False}
    if with_schema:
        schema = {"type": "json_schema", "name": "verdict", "schema": request.schema}
        fields[SCHEMA_FIELD] = {"format": schema | {"strict": False}}
    return fields


def joined(events: list[Json]) -> Json:
    """The last event of a whole stream holds the whole response."""
    for event in reversed(events):
        if event.get("type") == "error":
            return {"error": event}
        if event.get("type") in ("response.completed", "response.incomplete", "response.failed"):
            return dict(event["response"])
    raise broken_off()


def with_true_status(body: Json, room: int) -> Json:
    """Ollama and llama.cpp call a reply completed even when the limit ended it."""
    if body["status"] == "completed" and (body.get("usage") or {}).get("output_tokens") == room:
        reason = {"reason": "max_output_tokens"}
        return body | {"status": "incomplete", "incomplete_details": reason}
    return body


def read_reply(body: Json) -> Reply:
    output, usage = body["output"], body.get("usage") or {}
    reason = as_text((body.get("incomplete_details") or {}).get("reason"))
    finish = Finish.COMPLETE if body["status"] == "completed" else _INCOMPLETE.get(reason)
    if finish is None:
        raise broken_off()
    said = [
        part
        for item in output
        if item["type"] == "message" and item.get("phase") != "commentary"
        for part in item["content"]
    ]
    thought = [
        part
        for item in output
        if item["type"] == "reasoning"
        for part in item.get("content") or item.get("summary") or ()
    ]
    refusal = _text(said, "refusal")
    return make_reply(
        Finish.BLOCKED if refusal else finish,
        _text(said, "text") or refusal,
        reasoning=_text(thought, "text"),
        input_tokens=as_count(usage.get("input_tokens")),
        output_tokens=as_count(usage.get("output_tokens")),
        cached_tokens=as_count((usage.get("input_tokens_details") or {}).get("cached_tokens")),
        served_by=as_text(body.get("model")),
    )


def _text(parts: list[Json], field: str) -> str:
    return "".join(as_text(part.get(field)) for part in parts)
