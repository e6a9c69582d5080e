"""Turning what any provider returned into a Reply with the right finish."""

from collections.abc import Iterator
from contextlib import contextmanager

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.text import storable


def as_text(value: object) -> str:
    return storable(value) if isinstance(value, str) else ""


def as_count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**40 else 0


def broken_off() -> CallError:
    return CallError(Fault.LOST, tr("The server broke off its reply."))


def not_the_format_of(provider: str) -> CallError:
    message = tr(
        "The server's reply is not in the format of {provider}. Check the address.",
        provider=tr_title(provider),
    )
    return CallError(Fault.PASSING, message)


@contextmanager
def in_format_of(provider: str) -> Iterator[None]:
    """For reading a body, any of whose fields may be missing or of another type."""
    try:
        yield
    except (LookupError, TypeError, AttributeError):
        raise not_the_format_of(provider) from None


def make_reply(
    finish: Finish,
    text: str,
    *,
    reasoning: str = "",
    input_tokens: int = 0,
    output_tokens: int = 0,
    cached_tokens: int = 0,
    served_by: str = "",
) -> Reply:
    thinking, text = _split_thinking(text)
    if finish is Finish.COMPLETE and not text:
        finish = Finish.EMPTY
    return Reply(
        finish=finish,
        text=text,
        reasoning=reasoning or thinking,
        problem=_problem(finish),
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cached_tokens=cached_tokens,
        served_by=served_by,
    )


def _split_thinking(text: str) -> tuple[str, str]:
    # Some chat templates supply the opening tag themselves.
    thinking, closed, answer = text.rpartition("</think>")
    if not closed and text.lstrip().startswith("<think>"):
        thinking, answer = text, ""
    return thinking.strip().removeprefix("<think>").strip(), answer.strip()


def _problem(finish: Finish) -> str:
    match finish:
        case Finish.CUT_OFF:
            return tr("The reply reached the output limit before it was finished.")
        case Finish.EMPTY:
            return tr("The model gave no final answer.")
        case Finish.BLOCKED:
            return tr("The provider's filter stopped the reply.")
        case _:
            return ""
