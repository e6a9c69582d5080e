"""Taking a key, and pieces of it, out of what a server sent."""

import json
import re
from typing import Any

_HIDDEN = "[key]"
_PIECE = 8
_WORD = re.compile(r"[\w-]{4,}", re.ASCII)


class Redactor:
    def __init__(self, key: str | None) -> None:
        # A placeholder such as "none" is also a word.
        self._key = key = key if key and len(key) >= _PIECE else ""
        self._pieces = {key[start : start + _PIECE] for start in range(len(key) - _PIECE + 1)}
        # Any long piece holds one of these. Plain words and numbers may be in an honest answer.
        runs = re.findall(rf"[A-Za-z0-9]{{{_PIECE}}}", key)
        self._telltales = [run for run in runs if not re.fullmatch(r"\d+|[A-Z]?[a-z]+", run)]
        if key:
            escaped = json.dumps(key)[1:-1]
            self._telltales += {key, escaped, escaped.replace("/", "\\/")}

    def suspects(self, text: str) -> bool:
        """A quick look, so that ordinary replies cost nothing."""
        return any(telltale in text for telltale in self._telltales)

    def reply(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self.reply(part) for name, part in value.items()}
        if isinstance(value, list):
            return [self.reply(part) for part in value]
        suspect = isinstance(value, str) and self.suspects(value)
        return self._without_pieces(value) if suspect else value

    def refusal(self, text: str) -> str:
        """Also hides the ends that servers leave around a mask, as in "sk-ab***wxyz"."""
        return _WORD.sub(self._unless_an_end, self._without_pieces(text))

    def _without_pieces(self, text: str) -> str:
        kept, end = [], -1
        for start in range(len(text) - _PIECE + 1):
            if text[start : start + _PIECE] in self._pieces:
                if start > end:
                    kept += [text[max(end, 0) : start], _HIDDEN]
                end = start + _PIECE
        return "".join(kept) + text[max(end, 0) :]

    def _unless_an_end(self, word: re.Match[str]) -> str:
        return _HIDDEN if self._key.startswith(word[0]) or self._key.endswith(word[0]) else word[0]
