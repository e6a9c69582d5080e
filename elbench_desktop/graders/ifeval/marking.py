"""Instruction following: a reply passes when it follows every instruction."""

import inspect
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.graders.ifeval.instructions import CHECKS
from elbench_desktop.graders.verdicts import ungraded


def mark_instructions(item: Item, reply: str) -> Grade:
    names = item.grader.params.get("instructions")
    if not names:
        return ungraded(tr("This question lists no instruction to check."))
    followed = []
    for name, settings in zip_longest(names, item.grader.params.get("kwargs", ())[: len(names)]):
        try:
            followed.append(_follows(reply, name, settings or {}))
        except (LookupError, TypeError, ValueError, AttributeError):
            return ungraded(
                tr(
                    "The instruction {name} is unknown, or its kwargs are missing or wrong. "
                    "Correct it in the question file and run the test again.",
                    name=name,
                )
            )
    broken = [name for name, kept in zip(names, followed, strict=True) if not kept]
    return Grade(
        status=Status.GRADED,
        score=float(not broken),
        passed=not broken,
        read_as=tr("{kept} of {total} instructions followed", kept=sum(followed), total=len(names)),
        reason=tr("Not followed: {names}.", names=", ".join(broken))
        if broken
        else tr("Every instruction was followed."),
        details={"instructions": list(names), "followed": followed},
    )


def _follows(reply: str, name: str, settings: Mapping[str, Any]) -> bool:
    check = CHECKS[name]
    # Published files give every instruction every setting, most of them null.
    wanted = list(inspect.signature(check).parameters)[1:]
    return check(reply, *(settings[setting] for setting in wanted)) and bool(reply.strip())
