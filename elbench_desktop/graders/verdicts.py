"""The grades that rules hand out."""

from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status

_SHOWN = 300


def shown(answer: str) -> str:
    return answer if len(answer) <= _SHOWN else answer[:_SHOWN] + "…"


def marked(right: bool, read_as: str) -> Grade:
    reason = tr("The answer matches the key.") if right else tr("The answer differs from the key.")
    return Grade(
        status=Status.GRADED,
        score=float(right),
        passed=right,
        read_as=shown(read_as),
        reason=reason,
    )


def unanswered() -> Grade:
    """The only mark without a `read_as`, and so the one that a judge is asked to look at."""
    reason = tr("No single answer was found in the reply.")
    return Grade(status=Status.GRADED, score=0.0, passed=False, reason=reason)


def ungraded(reason: str, read_as: str = "") -> Grade:
    return Grade(status=Status.UNGRADED, reason=reason, read_as=shown(read_as))
