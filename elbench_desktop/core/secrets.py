"""Keeping keys out of what the app itself writes down: its log and its drafts."""

import os
import re

_HIDDEN = "[key]"
_SHORTEST = 12  # a placeholder such as "lm-studio" is also a word
_SECRET_VARIABLE = re.compile(r"(?i)(key|token|secret|password)$")
_KEY_SHAPE = re.compile(r"\b(?:sk-|gsk_|xai-|hf_|AIza)[\w-]{20,}", re.ASCII)
_CREDENTIAL = re.compile(
    r"(?i)(\bbearer\s+|://[^\s/:@]*:(?=\S*@)|(?:key|token|password)['\"]?\s*[=:]\s*b?['\"]"
    r"|[?&](?:\w*key|\w*token|code)=)[^\s'\"&@]+"
)

_in_use: set[str] = set()  # one for the process, as the log is


def note_key(key: str) -> None:
    _in_use.add(key)


def without_keys(text: str) -> str:
    """Hides the keys in use, and whatever is shaped like one. Ordinary words stay as they are."""
    set_outside = (value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name))
    for key in sorted({*_in_use, *set_outside}, key=len, reverse=True):
        if len(key) >= _SHORTEST:
            text = text.replace(key, _HIDDEN)
    return _KEY_SHAPE.sub(_HIDDEN, text)


def without_credentials(text: str) -> str:
    """Also hides what stands where a key or password would, which suits a log but not prose."""
    return _CREDENTIAL.sub(rf"\1{_HIDDEN}", without_keys(text))
