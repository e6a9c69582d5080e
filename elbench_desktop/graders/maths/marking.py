"""Numbers and symbolic maths."""

import re

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.graders.maths.worker import MathsWorker
from elbench_desktop.graders.quantities import (
    allows_rounding,
    read_quantity,
    same_quantity,
    tidied,
)
from elbench_desktop.graders.replies import boxes
from elbench_desktop.graders.verdicts import marked, unanswered, ungraded

_EQUALS = re.compile(r"(?<![<>!])=|≈|\\approx")
_SEVERAL_PARTS = re.compile(r",(?!\d{3})|;|\b(?:or|and)\b|[<>或和]|\\[lg]eq?\b")
_ASKS_FOR_WORKING = re.compile(
    r"(?:simplify|expand|factori[sz]e|factor|calculate|evaluate|compute|work out|what is"
    r"|化简|计算|展开|分解因式|因式分解) ?:?(.{3,200})",
    re.IGNORECASE,
)
_LAYOUT = re.compile(r"\\text(?:bf|rm)?|(?<=\\)[dt](?=frac)|\s")


async def mark_value(item: Item, answer: str, worker: MathsWorker) -> Grade:
    if not answer:
        return unanswered()
    boxed_key = boxes(item.reference)
    key = boxed_key[-1].text if boxed_key else item.reference
    rounding = allows_rounding(item.prompt)
    tolerance = float(item.grader.params.get("tolerance") or 0)
    wanted = read_quantity(key)
    # In "3 + 4 = 7" the answer is where the working ends.
    result = answer if _SEVERAL_PARTS.search(answer) else _EQUALS.split(answer)[-1]
    if _only_repeats(item.prompt, result, key):
        return marked(False, answer)
    if wanted and (given := read_quantity(result)):
        return marked(same_quantity(wanted, given, rounding, tolerance), answer)
    key, value = tidied(key), tidied(result if wanted else answer)
    if _LAYOUT.sub("", key) == _LAYOUT.sub("", value):
        return marked(True, answer)
    same = await worker.compare(key, value, rounding, tolerance)
    if same is None:
        reason = tr("This answer could not be compared with the key in time. Please check it.")
        return ungraded(reason, answer)
    return marked(same, answer)


def _only_repeats(question: str, answer: str, key: str) -> bool:
    """Asked to simplify 2/4, a reply of 2/4 is equal to the key and still no answer."""
    if not (task := _ASKS_FOR_WORKING.match(question)):
        return False
    asked, given, wanted = (
        _LAYOUT.sub("", tidied(text)).rstrip("?=") for text in (task[1], answer, key)
    )
    return asked == given != wanted
