"""Which options a reply picks."""

import re
from collections.abc import Sequence

from elbench_desktop.graders.replies import evened

_ANSWER_LINE = re.compile(r"(?i:answer|答案) ?[:：] ?([A-Z](?:,? ?[A-Z]){0,9})\b")
_LETTER = re.compile(r"\b[A-Z]\b")


def read_letters(reply: str, options: Sequence[str], several: bool) -> str:
    text = evened(reply)
    found = _ANSWER_LINE.findall(text) or _LETTER.findall(text)
    return "".join(sorted(set(filter(str.isalpha, found[-1])))) if found else ""
