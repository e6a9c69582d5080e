"""Who speaks next. In doubt a lesson goes on: that costs a turn, and a wrong end costs a mark."""

import re

from elbench_desktop.suites.scenarios.scenario import END, Route

_CLOSE = 600  # characters at the end of a turn, where a farewell stands
_PLAIN = str.maketrans("\u2019\u00a0", "' ")  # a curly apostrophe, a no-break space
_CLAUSE_BREAK = re.compile("[,.!?;:\n\uff0c。\uff01\uff1f\uff1b\uff1a]")
_QUESTION = re.compile("[?\uff1f]")
# What may follow a farewell in its clause: particles, and whom it is said to.
_TRAILER = re.compile(
    r"[\W_]*+[了啦吧喽咯哦哟呀啊囉]*+(?:同学们?|小朋友们?|孩子们?)?"
    r"(?:for (?:now|today)|everyone|then|[A-Z][a-z]+)?[\W_]*+"
)
_PUT_OFF = re.compile(
    r"(?:[不没别才]|还要|快要?|完.{0,12}[就再]).{0,3}$"
    r"|n't\b|\b(?:not|never|before|until|after|once|when)\b",
    re.IGNORECASE,
)


def next_speaker(route: Route, text: str) -> str:
    if not route.keywords:
        return route.to
    text, keywords = text.translate(_PLAIN), [k.translate(_PLAIN) for k in route.keywords]
    if route.needs_all or route.to != END:
        enough, folded = all if route.needs_all else any, text.casefold()
        found = enough(keyword.casefold() in folded for keyword in keywords)
    else:
        found = any(_closes(text[-_CLOSE:], keyword) for keyword in keywords)
    return route.to if found else route.otherwise


def _closes(text: str, keyword: str) -> bool:
    """The keyword ends its clause, is not denied or put off, and no question follows it."""
    is_marker = not keyword[0].isalnum()  # such as <end>
    start = "(?<![a-z])" if keyword[0].isascii() and not is_marker else ""
    for found in re.finditer(start + re.escape(keyword), text, re.IGNORECASE):
        before, after = text[: found.start()], text[found.end() :]
        rest = re.split(r"<|" + _CLAUSE_BREAK.pattern, after, maxsplit=1)[0]
        if _QUESTION.search(after) or not (
            _CLAUSE_BREAK.match(keyword[-1]) or _TRAILER.fullmatch(rest)
        ):
            continue
        if is_marker or not _PUT_OFF.search(_CLAUSE_BREAK.split(before)[-1]):
            return True
    return False
