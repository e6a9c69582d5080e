"""How much room a reply is given, and whether the model really read its input."""

from msgspec.structs import replace

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr

DEFAULT_ROOM = 8192
MORE_ROOM = 4
_LEAST_ROOM = 256
_SMALLEST_WINDOW = 256


def room_for(spec: ModelSpec, request: Request) -> int:
    """The user's limit, else what the request wants, within what the model's window leaves."""
    if spec.max_tokens:
        return spec.max_tokens
    if not spec.context_window:
        return request.max_tokens
    sent = _built_tokens(request) or sum(len(m.content.encode()) for m in request.messages) // 3
    return min(request.max_tokens, max(_LEAST_ROOM, spec.context_window - round(sent * 1.1)))


def unless_shortened(reply: Reply, request: Request) -> Reply:
    """Some servers drop what does not fit and answer anyway. Their token count gives it away."""
    read = reply.input_tokens
    if read < _SMALLEST_WINDOW:
        return reply
    # No tokenizer makes fewer than one token of two spaced words.
    sent = _built_tokens(request) or sum(len(m.content.split()) for m in request.messages) // 2
    fills_a_window = read.bit_count() == 1 or (read + 1).bit_count() == 1
    if read >= sent * (0.9 if fills_a_window else 0.65):
        return reply
    problem = tr(
        "The model read only {read:,} tokens of the {sent:,} or more that were sent.",
        read=read,
        sent=sent,
    )
    return replace(reply, finish=Finish.TOO_LONG, problem=problem)


def _built_tokens(request: Request) -> int:
    return request.item.long_input_tokens if request.item and request.role is Role.TESTED else 0
