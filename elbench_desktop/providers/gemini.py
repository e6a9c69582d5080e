"""Google's generateContent format."""

from urllib.parse import quote

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply, Request
from elbench_desktop.core.language import tr
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.listing import all_pages, by_id
from elbench_desktop.providers.native import NativeChat, system_and_turns
from elbench_desktop.providers.replies import (
    as_count,
    as_text,
    broken_off,
    in_format_of,
    make_reply,
)

_FILTERS = (
    "SAFETY",
    "PROHIBITED_CONTENT",
    "BLOCKLIST",
    "SPII",
    "RECITATION",
    "LANGUAGE",
    "ESCALATION",
    "MODEL_ARMOR",
)
_FINISHES = {
    "STOP": Finish.COMPLETE,
    "MAX_TOKENS": Finish.CUT_OFF,
    "CONTINUATION": Finish.CUT_OFF,
    **dict.fromkeys(_FILTERS, Finish.BLOCKED),
}
_ROLES = {"user": "user", "assistant": "model"}


class Gemini(NativeChat):
    _LIMIT_PATH = ("generationConfig", "maxOutputTokens")

    async def _ask(self, request: Request, room: int, temperature: float | None) -> Reply:
        system, turns = system_and_turns(request.messages)
        settings: Json = {"temperature": temperature}
        if schema := self._schema(request):
            settings |= {"responseMimeType": "application/json", "responseJsonSchema": schema}
        defaults = {
            "generationConfig": settings,
            "systemInstruction": {"parts": [{"text": system}]} if system else None,
        }
        fixed = {
            "contents": [{"role": _ROLES[t.role], "parts": [{"text": t.content}]} for t in turns],
            "generationConfig": {"maxOutputTokens": room, "candidateCount": None},
        }
        name = quote(self._spec.model.removeprefix("models/"), safe="")
        return _read_reply(await self._post(f"/models/{name}:generateContent", defaults, fixed))

    @staticmethod
    async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]:
        with in_format_of(endpoint.vendor.title):
            entries = await all_pages(
                endpoint,
                "/models",
                "models",
                {"pageSize": 1000},
                lambda page: {"pageToken": page.get("nextPageToken")},
            )
            return by_id(
                ListedModel(
                    id=as_text(entry["name"]).removeprefix("models/"),
                    title=as_text(entry.get("displayName")),
                    context_window=as_count(entry.get("inputTokenLimit")) or None,
                    max_output=as_count(entry.get("outputTokenLimit")) or None,
                )
                for entry in entries
                if "generateContent" in entry.get("supportedGenerationMethods", ["generateContent"])
            )


def _read_reply(body: Json) -> Reply:
    prompt_blocked = (body.get("promptFeedback") or {}).get("blockReason")
    candidate = {} if prompt_blocked else body["candidates"][0]
    parts = (candidate.get("content") or {}).get("parts") or ()
    usage = body.get("usageMetadata") or {}
    return make_reply(
        Finish.BLOCKED if prompt_blocked else _finish(as_text(candidate.get("finishReason"))),
        "".join(as_text(part.get("text")) for part in parts if not part.get("thought")),
        reasoning="".join(as_text(part.get("text")) for part in parts if part.get("thought")),
        input_tokens=as_count(usage.get("promptTokenCount")),
        # Unlike the others, Google counts thinking apart.
        output_tokens=as_count(usage.get("candidatesTokenCount"))
        + as_count(usage.get("thoughtsTokenCount")),
        cached_tokens=as_count(usage.get("cachedContentTokenCount")),
        served_by=as_text(body.get("modelVersion")),
    )


def _finish(reason: str) -> Finish:
    if reason == "PUP_LIMITED_DISABLED":
        message = tr("Google has restricted this account. Sort that out with it, then continue.")
        raise CallError(Fault.DENIED, message)
    if reason not in _FINISHES:  # every other reason is a malfunction
        raise broken_off()
    return _FINISHES[reason]
