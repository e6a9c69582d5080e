"""How much room a reply is given, and whether the model really read its input."""

from msgspec.structs import replace

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript, Turn

DEFAULT_ROOM = 8192
MORE_ROOM = 4
_USUAL_TOKEN_RATIO = 1.1  # other tokenizers mostly make more tokens of a text than ours
_LEAST_ROOM = 256
_SMALLEST_WINDOW = 256


def fits(spec: ModelSpec, item: Item) -> bool:
    """Whether the model's window holds a long text, in its own tokens, and a reply."""
    if not (spec.context_window and item.long_input_tokens):
        return True
    sent = item.long_input_tokens + rough_tokens(spec.system_prompt or "")
    return _in_own_tokens(spec, sent) + _LEAST_ROOM <= spec.context_window


def skipped(spec: ModelSpec, item: Item) -> Transcript:
    problem = tr(
        "Skipped: this text and a reply do not fit in the model's window of {window:,} tokens.",
        window=spec.context_window,
    )
    return Transcript((Turn("user", item.prompt),), Finish.TOO_LONG, problem, {"skipped": True})


def room_for(spec: ModelSpec, request: Request) -> int:
    """The user's limit, else what the request wants, both within what the window leaves."""
    wanted = spec.max_tokens or request.max_tokens
    wanted = min(wanted, spec.max_output or wanted)
    if not spec.context_window:
        return wanted
    left = spec.context_window - _in_own_tokens(spec, likely_input(request))
    return min(wanted, max(_LEAST_ROOM, left))


def likely_input(request: Request) -> int:
    return built_tokens(request) or sum(rough_tokens(m.content) for m in request.messages)


def rough_tokens(text: str) -> int:
    return len(text.encode()) // 3


def _in_own_tokens(spec: ModelSpec, tokens: int) -> int:
    return round(tokens * (spec.token_ratio or _USUAL_TOKEN_RATIO))


def unless_shortened(reply: Reply, request: Request) -> Reply:
    """Some servers drop what does not fit and answer anyway. Their token count gives it away."""
    read = reply.input_tokens
    if read < _SMALLEST_WINDOW:
        return reply
    # No tokenizer makes fewer than one token of two spaced words.
    sent = built_tokens(request) or sum(len(m.content.split()) for m in request.messages) // 2
    fills_a_window = read.bit_count() == 1 or (read + 1).bit_count() == 1
    if read >= sent * (0.9 if fills_a_window else 0.65):
        return reply
    problem = tr(
        "The model read only {read:,} tokens of the {sent:,} or more that were sent.",
        read=read,
        sent=sent,
    )
    return replace(reply, finish=Finish.TOO_LONG, problem=problem)


def built_tokens(request: Request) -> int:
    """The counted size of a long text that was built for this request; else 0."""
    return request.item.long_input_tokens if request.item and request.role is Role.TESTED else 0
