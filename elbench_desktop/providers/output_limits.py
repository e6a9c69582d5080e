"""Reading from a refusal how long a reply the model would have allowed."""

import re
from typing import NamedTuple

from elbench_desktop.providers.faults import Refusal

_LEAST = 256  # with less room than this, it is the input that is too long
_MARGIN = 16  # some servers only estimate the input
_NAMES_LIMIT = re.compile(r"max_?(completion_?|output_?|new_)?tokens", re.I)
_CEILING = re.compile(
    r"(?:at most|or equal to|<=|\[1, ?|\d > |limited to|max_model_len=(?:max_total_tokens=)?)"
    r" ?`?(\d+)"
)
_WINDOW = re.compile(r"maximum context length (?:is|of) (\d+)")
_INPUT = re.compile(r"(\d+) (?:tokens )?(?:in the messages|input tokens|of text input|from the in)")
_PER_MINUTE = re.compile(r"Request too large.*?Limit:? (\d+), Requested:? (\d+)")


class Lowered(NamedTuple):
    tokens: int
    for_every_request: bool  # else it depends on the length of this input


def lowered_limit(refusal: Refusal, sent: int) -> Lowered | None:
    """Always below `sent`, so that asking again comes to an end."""
    text = refusal.text
    if refusal.status not in (400, 413, 416, 422, 429):
        return None
    if allowance := _PER_MINUTE.search(text):
        lowered = Lowered(sent - int(allowance[2]) + int(allowance[1]) - _MARGIN, False)
    elif (window := _WINDOW.search(text)) and (used := _INPUT.search(text)):
        # A server that stops counting says "at least", so the room is found by halving.
        room = sent // 2 if "at least" in text else int(window[1]) - int(used[1]) - _MARGIN
        lowered = Lowered(room, False)
    elif _NAMES_LIMIT.search(text) and (ceiling := _CEILING.search(text)):
        lowered = Lowered(int(ceiling[1]), True)
    else:
        return None
    return lowered if _LEAST <= lowered.tokens < sent else None
