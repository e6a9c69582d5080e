"""Every sentence that a user reads passes through here, so that it can be translated."""

import json
import locale
import os
from collections.abc import Iterable
from functools import cache

from elbench_desktop.core.paths import shipped

LANGUAGE = "ELBENCH_LANGUAGE"  # en or zh; the window sets it from the user's choice or the system
TITLE = "title: "  # keeps titles apart from messages, so a topic called "Key" is left alone
_SYSTEM_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def tr(message: str, /, **values: object) -> str:
    """`message` is a literal with `{named}` gaps, never an f-string."""
    message = _translations().get(message, message)
    return message.format(**values) if values else message


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, for a sentence that changes with `{count}`. Chinese has no singular."""
    singular = count == 1 and not _translations()
    return tr(one if singular else many, count=f"{count:,}", **values)


def tr_title(title: str) -> str:
    """A title from `configs` or `data`, as shown. Plans, ids and prompts keep the original."""
    return _translations().get(TITLE + title, title)


def in_a_list(names: Iterable[str]) -> str:
    return ("、" if language() == "zh" else ", ").join(names)


def in_clauses(clauses: Iterable[str]) -> str:
    return ("；" if language() == "zh" else "; ").join(clauses)


@cache
def language() -> str:
    named = next(filter(None, map(os.environ.get, (LANGUAGE, *_SYSTEM_VARIABLES))), None)
    return language_of(named or locale.getlocale()[0] or "")


def language_of(name: str) -> str:
    """`name` is a locale's. Windows says "Chinese (Simplified)_China"."""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def use_language(code: str) -> None:
    os.environ[LANGUAGE] = code
    language.cache_clear()
    _translations.cache_clear()


def language_tag() -> str:
    """For a web page's `lang`."""
    return "zh-Hans" if language() == "zh" else "en"


@cache
def _translations() -> dict[str, str]:
    if language() == "en":
        return {}
    return dict(json.loads(shipped("resources", "translations", "zh.json").read_bytes()))
