"""Ollama's own format. Its OpenAI-style address drops the start of a long text without a word."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.listing import by_id
from elbench_desktop.providers.native import NativeChat
from elbench_desktop.providers.replies import (
    as_count,
    as_text,
    broken_off,
    in_format_of,
    make_reply,
)

_LEAST_WINDOW = 4096
_WIDEST_UNKNOWN = 2**20
_BYTES_PER_TOKEN = 4
_FINISHES = {"length": Finish.CUT_OFF}


class Ollama(NativeChat):
    """A window takes memory, and any change to it reloads the model.

    So it starts at what the request needs, doubles when that proves too little, and stays.
    """

    _LIMIT_PATH = ("options", "num_predict")

    def __init__(self, endpoint: Endpoint, spec: ModelSpec) -> None:
        super().__init__(endpoint, spec)
        self._window = _LEAST_WINDOW
        self._widest = 0

    async def _ask(self, request: Request, room: int, temperature: float | None) -> Reply:
        widest = await self._widest_window()
        size = sum(len(message.content.encode()) for message in request.messages)
        window = await self._window_for(size // _BYTES_PER_TOKEN + room)
        defaults = {"options": {"temperature": temperature}, "format": self._schema(request)}
        while True:
            self._window = window = min(max(window, self._window), widest)
            try:
                body = await self._post("/api/chat", defaults, self._fixed(request, room, window))
            except Refusal as refusal:
                if "more system memory" in refusal.text or "out of memory" in refusal.text:
                    self._window = _LEAST_WINDOW  # shorter texts may still fit
                    raise _short_of_memory() from None
                outcome = refusal.outcome()
                if window == widest or not outcome or outcome.finish is not Finish.TOO_LONG:
                    raise
            else:
                reply = _read_reply(body)
                ran_out = reply.finish is Finish.CUT_OFF and reply.output_tokens < room
                if window == widest or not (ran_out and reply.input_tokens + room > window):
                    return reply
            window *= 2

    def _fixed(self, request: Request, room: int, window: int) -> Json:
        return {
            "model": self._spec.model,
            "messages": request.messages,
            "stream": False,
            "truncate": False,
            "shift": False,
            "options": {"num_predict": room, "num_ctx": window},
        }

    async def _widest_window(self) -> int:
        if not self._widest:
            own = _trained_window(await _shown(self._endpoint, self._spec.model))
            chosen = as_count((self._own_fields.get("options") or {}).get("num_ctx"))
            limits = filter(None, (own, chosen, self._spec.context_window))
            self._widest = min(limits, default=_WIDEST_UNKNOWN)
        return self._widest

    async def _window_for(self, tokens: int) -> int:
        """The one that is loaded, if it will do: the same model may play another role too."""
        with suppress(Refusal, LookupError, TypeError):
            for model in (await self._endpoint.call("/api/ps"))["models"]:
                ours = model["name"] in (self._spec.model, f"{self._spec.model}:latest")
                if ours and (loaded := as_count(model["context_length"])) >= tokens:
                    return loaded
        return 1 << (tokens - 1).bit_length()

    @staticmethod
    async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]:
        """Those that chat on this server. Ollama's cloud models are neither local nor free."""
        listing = await endpoint.look_up("/api/tags")
        with in_format_of(endpoint.vendor.title):
            names = [
                as_text(m["name"]) for m in listing["models"] or () if not m.get("remote_host")
            ]
            details = await asyncio.gather(*(_shown(endpoint, name) for name in names))
            return by_id(
                ListedModel(name, context_window=_trained_window(shown))
                for name, shown in zip(names, details, strict=True)
                if "completion" in (shown.get("capabilities") or ["completion"])
            )


async def pull(endpoint: Endpoint, model: str, on_progress: Callable[[int, int], None]) -> None:
    """Reports the bytes done and in all. Cancel the task to stop. Raises CallError."""
    layers: dict[str, tuple[int, int]] = {}
    try:
        async with aclosing(endpoint.lines("/api/pull", {"model": model})) as events:
            async for event in events:
                if event.get("status") == "success":
                    return
                if total := as_count(event.get("total")):
                    done = min(as_count(event.get("completed")), total)
                    layers[as_text(event.get("digest"))] = (done, total)
                    dones, totals = zip(*layers.values(), strict=True)
                    on_progress(sum(dones), sum(totals))
    except Refusal as refusal:
        if "file does not exist" in refusal.text or "invalid model name" in refusal.text:
            message = tr(
                "Ollama's library has no model called “{model}”. Check the name at "
                "ollama.com/library.",
                model=model,
            )
            raise CallError(Fault.REJECTED, message) from None
        error = refusal.error(endpoint.base_url)
        message = tr("Ollama could not download the model. {cause}", cause=error)
        raise CallError(error.fault, message) from None
    raise CallError(Fault.LOST, tr("The download stopped early. Start it again to carry on."))


async def _shown(endpoint: Endpoint, model: str) -> Json:
    with suppress(Refusal):  # asking the model itself will say what is wrong
        return await endpoint.call("/api/show", {"model": model})
    return {}


def _trained_window(shown: Json) -> int | None:
    facts = shown.get("model_info") or {}
    return as_count(facts.get(f"{facts.get('general.architecture')}.context_length")) or None


def _read_reply(body: Json) -> Reply:
    message = body["message"]
    if not body.get("done"):
        raise broken_off()
    return make_reply(
        _FINISHES.get(as_text(body.get("done_reason")), Finish.COMPLETE),
        as_text(message.get("content")),
        reasoning=as_text(message.get("thinking")),
        input_tokens=as_count(body.get("prompt_eval_count")),
        output_tokens=as_count(body.get("eval_count")),  # thinking is in it already
        served_by=as_text(body.get("model")),
    )


def _short_of_memory() -> CallError:
    message = tr(
        "The computer has too little free memory for this model and this length of text. "
        "Close other programs, or choose a smaller model."
    )
    return CallError(Fault.REJECTED, message)
