"""How long a reply a model allows, as the user set it or its refusals tell."""

import re
import sys

from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.replies import as_count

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


class OutputLimit:
    def __init__(self, *chosen: object) -> None:
        """The user's own limits may lower the one that the budget allows, and never raise it."""
        self.most = min(filter(None, map(as_count, chosen)), default=sys.maxsize)

    def lowered(self, refusal: Refusal, sent: int) -> int | None:
        """Always below `sent`, so that asking again comes to an end."""
        text, ceiling = refusal.text, None
        if refusal.status not in (400, 413, 416, 422, 429):
            return None
        if allowance := _PER_MINUTE.search(text):
            room = sent - int(allowance[2]) + int(allowance[1]) - _MARGIN
        elif (window := _WINDOW.search(text)) and (used := _INPUT.search(text)):
            # A server that stops counting says "at least", so the room is found by halving.
            room = sent // 2 if "at least" in text else int(window[1]) - int(used[1]) - _MARGIN
        elif _NAMES_LIMIT.search(text) and (ceiling := _CEILING.search(text)):
            room = int(ceiling[1])
        else:
            return None
        if not _LEAST <= room < sent:
            return None
        if ceiling:  # the others depend on the length of this input
            self.most = min(self.most, room)
        return room
