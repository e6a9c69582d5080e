"""OpenAI's chat format, which most servers speak."""

from contextlib import suppress
from typing import Any

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.replies import as_count, as_text, make_reply
from elbench_desktop.providers.vendors import Vendor

_FINISHES = {
    "length": Finish.CUT_OFF,
    "model_length": Finish.CUT_OFF,
    "content_filter": Finish.BLOCKED,
}
_BROKEN_OFF = ("error", "aborted", "insufficient_system_resource")


class OpenAIChat:
    def __init__(self, endpoint: Endpoint, spec: ModelSpec, vendor: Vendor) -> None:
        self._endpoint = endpoint
        self._spec = spec
        self._unwanted: set[str] = set()  # optional fields that this model has turned down

    async def complete(self, request: Request) -> Reply:
        while True:
            fields = self._fields(request)
            try:
                return _read_reply(await self._endpoint.call("/chat/completions", fields))
            except Refusal as refusal:
                if unwanted := self._turned_down(fields, refusal):
                    self._unwanted.add(unwanted)
                    continue
                if reply := refusal.outcome():
                    return reply
                raise await self._error(refusal) from None

    def _fields(self, request: Request) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._unwanted else "max_tokens"
        fields = {
            "model": self._spec.model,
            "messages": request.messages,
            limit: request.max_tokens,
        }
        if "temperature" not in self._unwanted:
            fields["temperature"] = self._spec.temperature or 0
        if request.schema and "response_format" not in self._unwanted:
            schema = {"name": "verdict", "schema": request.schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": schema}
        return fields | self._spec.extra_params

    def _turned_down(self, fields: dict[str, Any], refusal: Refusal) -> str | None:
        """A field that we chose, not the user, and that the refusal complains of."""
        if refusal.status not in (400, 422):
            return None
        complaints = {
            "max_tokens": "max_completion_tokens" in refusal.text and not refusal.outcome(),
            "temperature": "temperature" in refusal.text and self._spec.temperature is None,
            "response_format": "response_format" in refusal.text or "schema" in refusal.text,
        }
        ours = fields.keys() - self._spec.extra_params.keys()
        return next((name for name, named in complaints.items() if named and name in ours), None)

    async def _error(self, refusal: Refusal) -> CallError:
        error = refusal.error(self._endpoint.base_url)
        if refusal.names_unknown_model:
            with suppress(CallError):
                names = ", ".join(m.id for m in (await list_models(self._endpoint))[:40])
                message = tr("{message} It offers: {names}.", message=error, names=names)
                return CallError(error.fault, message)
        return error


async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]:
    try:
        listing = await endpoint.call("/models")
    except Refusal as refusal:
        raise refusal.error(endpoint.base_url) from None
    try:
        return tuple(map(ListedModel, sorted(as_text(m["id"]) for m in listing["data"] or ())))
    except (LookupError, TypeError):
        raise _not_this_format() from None


def _read_reply(body: dict[str, Any]) -> Reply:
    try:
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, reason = choice.get("message") or {}, as_text(choice.get("finish_reason"))
        if reason in _BROKEN_OFF or choice.get("error") or not (message or reason):
            raise CallError(Fault.PASSING, tr("The server broke off its reply."))
        refusal = as_text(message.get("refusal"))
        return make_reply(
            Finish.BLOCKED if refusal else _FINISHES.get(reason, Finish.COMPLETE),
            _content(message.get("content")) or refusal,
            reasoning=as_text(message.get("reasoning_content") or message.get("reasoning")),
            input_tokens=as_count(usage.get("prompt_tokens")),
            output_tokens=as_count(usage.get("completion_tokens")),
            served_by=as_text(body.get("model")),
        )
    except (LookupError, TypeError, AttributeError):
        raise _not_this_format() from None


def _content(content: object) -> str:
    if isinstance(content, list):
        return "".join(as_text(part.get("text")) for part in content if part["type"] == "text")
    return as_text(content)


def _not_this_format() -> CallError:
    message = tr("The server's reply is not in OpenAI's format. Check the address.")
    return CallError(Fault.PASSING, message)
