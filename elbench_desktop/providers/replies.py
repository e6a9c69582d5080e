"""Turning what any provider returned into a Reply with the right finish."""

from elbench_desktop.core.calls import Finish, Reply
from elbench_desktop.core.language import tr


def as_text(value: object) -> str:
    """JSON may hold half of a surrogate pair, which cannot be stored."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def as_count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**40 else 0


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
