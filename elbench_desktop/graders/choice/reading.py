"""Which options a reply picks.

The last explicit statement wins. Without one, a reply may open with its letter, rule on the options
one by one, quote an option, or name just one letter. The key plays no part in any of it.
"""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from elbench_desktop.graders.choice.implied import loose_letter, unannounced
from elbench_desktop.graders.choice.letters import HEDGE, JOINER, MARKUP
from elbench_desktop.graders.choice.quoted import quoted_option
from elbench_desktop.graders.choice.stated import last_statement
from elbench_desktop.graders.replies import boxes, evened

_USUAL_LAST_LINE = re.compile(
    r"\*{0,2}(?i:(?:the )?(?:final |correct )?answer|答案)\*{0,2}(?: ?[:：]| is |[是为])"
    r"[*( ]{0,4}([A-Z])[*).。]{0,4}"
)
_BRACKETED_LIST = re.compile(r"(?<![A-Za-z])[(\[]([A-Z](?:(?:[,、]| and)? ?[A-Z]){1,9})[)\]]")
_SPACES = re.compile(r"[^\S\n]+")
_BLANK_LINES = re.compile(r" ?\n\s*")


def read_letters(reply: str, options: Sequence[str], several: bool) -> str:
    """The picked letters in order; empty when there is no pick, or the reply hedges."""
    valid = ascii_uppercase[: len(options) or 10]
    usual = _USUAL_LAST_LINE.fullmatch(reply.rstrip().rpartition("\n")[2])
    if usual and usual[1] in valid:
        return usual[1]
    text = _plain(reply)
    picked = (
        last_statement(text, valid, options, several)
        or unannounced(text, valid, several)
        or quoted_option(text, options)
        or loose_letter(text, valid)
    )
    return "" if HEDGE in picked else "".join(sorted(set(picked)))


def _plain(reply: str) -> str:
    text = evened(reply)
    pieces, position = [], 0
    for box in boxes(text):
        between = text[position : box.start]
        joined = position and JOINER.fullmatch(MARKUP.sub("", between))
        pieces += [between, " " if joined else " answer: ", box.text, " "]
        position = box.end
    text = MARKUP.sub("", "".join(pieces) + text[position:])
    text = _BRACKETED_LIST.sub(r" \1", text)
    return _BLANK_LINES.sub("\n", _SPACES.sub(" ", text)).strip()
