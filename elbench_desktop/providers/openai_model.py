"""One model behind OpenAI's formats. It learns from refusals what the model wants."""

import math
import re

from msgspec.structs import replace

from elbench_desktop.core.calls import Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.providers import openai_chat, openai_responses
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.offers import explained
from elbench_desktop.providers.openai_listing import list_models
from elbench_desktop.providers.output_limits import OutputLimit
from elbench_desktop.providers.replies import in_format_of

_CHAT_LIMITS = ("max_tokens", "max_completion_tokens")
_LIMITS = (*_CHAT_LIMITS, openai_responses.LIMIT_FIELD)
_NEEDS_RESPONSES = re.compile(
    r"v1/responses|responses api|not a chat model|chatCompletion operation does not work", re.I
)
_NEEDS_STREAM = re.compile(
    r"only supports? stream|non-streaming|stream\W{1,3}(must be|is required)|requires? stream", re.I
)


class OpenAIModel:
    list_models = staticmethod(list_models)

    def __init__(self, endpoint: Endpoint, spec: ModelSpec) -> None:
        self._endpoint = endpoint
        self._spec = spec
        self._vendor = vendor = endpoint.vendor
        self._model = endpoint.address.model(spec.model)
        self._responses = vendor.format == "responses" or bool(
            vendor.responses_models and re.search(vendor.responses_models, self._model)
        )
        self._streams = bool(spec.extra_params.get("stream"))
        self._unwanted: set[str] = set()  # optional fields that this model has turned down
        self._chat_limit: str = vendor.limit_field
        self._extra = {name: v for name, v in spec.extra_params.items() if name not in _LIMITS}
        self._limit = OutputLimit(*map(spec.extra_params.get, _LIMITS))

    async def complete(self, request: Request) -> Reply:
        room = request.max_tokens
        while True:
            room = min(room, self._limit.most)
            fields = self._fields(request, room)
            try:
                return await self._send(fields)
            except Refusal as refusal:
                if lowered := self._limit.lowered(refusal, room):
                    room = lowered
                elif reply := refusal.outcome():
                    return reply
                elif not self._learn(refusal, fields):
                    raise await explained(
                        refusal, self._endpoint, self._model, list_models
                    ) from None

    def _fields(self, request: Request, room: int) -> Json:
        form = openai_responses if self._responses else openai_chat
        with_schema = bool(request.schema) and form.SCHEMA_FIELD not in self._unwanted
        fields: Json = {"model": self._model, **form.question(request, with_schema)}
        fields[openai_responses.LIMIT_FIELD if self._responses else self._chat_limit] = room
        if "temperature" not in self._unwanted:
            fields["temperature"] = self._spec.temperature or 0
        if self._streams:
            fields["stream"] = True
            if self._vendor.stream_usage and not self._responses:
                fields["stream_options"] = {"include_usage": True}
        return fields | self._vendor.fields | self._extra

    async def _send(self, fields: Json) -> Reply:
        form = openai_responses if self._responses else openai_chat
        with in_format_of("OpenAI"):
            if fields.get("stream"):
                body = await self._endpoint.call_streaming(form.PATH, fields, form.joined)
            else:
                body = await self._endpoint.call(form.PATH, fields)
            for choice in body.get("choices") or ():
                self._endpoint.check(choice)
            if self._responses:
                body = openai_responses.with_true_status(body, fields[openai_responses.LIMIT_FIELD])
            reply: Reply = form.read_reply(body)
            billed = self._billed(body.get("usage") or {}) if self._vendor.billed_field else None
        return reply if billed is None else replace(reply, billed_usd=billed)

    def _billed(self, usage: Json) -> float | None:
        usd = usage.get(self._vendor.billed_field)
        if not isinstance(usd, int | float):
            return None
        if usage.get("is_byok"):  # the model's maker bills the user's own key besides
            usd += (usage.get("cost_details") or {}).get("upstream_inference_cost") or 0
        return float(usd) if 0 <= usd < math.inf else None

    def _learn(self, refusal: Refusal, sent: Json) -> bool:
        """Change a choice of ours, never the user's, that was refused. None is changed back."""
        text, ours = refusal.text, sent.keys() - self._extra.keys()
        if refusal.status not in (400, 404, 422):
            return False
        if "messages" in ours and _NEEDS_RESPONSES.search(text):
            self._responses = True
        elif "stream" not in sent and _NEEDS_STREAM.search(text):
            self._streams = True
        elif self._vendor.limit_field in ours and "max_completion_tokens" in text:
            (self._chat_limit,) = set(_CHAT_LIMITS) - {self._vendor.limit_field}
        elif "temperature" in ours and "temperature" in text and self._spec.temperature is None:
            self._unwanted.add("temperature")
        elif (schema := ours & {openai_chat.SCHEMA_FIELD, openai_responses.SCHEMA_FIELD}) and (
            "response_format" in text or "text.format" in text or "schema" in text
        ):
            self._unwanted |= schema
        else:
            return False
        return True
