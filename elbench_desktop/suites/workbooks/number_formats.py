"""A stored number as its Excel number format shows it."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

from elbench_desktop.suites.workbooks.grid import Number, became_a_date

# Formats that a file names by number alone. Those of East Asian dates depend on the language.
BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{12: "# ?/?", 13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"},
    **{18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm"},
    **{37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00", 45: "mm:ss", 46: "[h]:mm:ss"},
    **{47: "mm:ss", 48: "0.0E+0", 30: "m-d-yy", 31: "yyyy-mm-dd", 32: "h:mm", 33: "h:mm:ss"},
    **dict.fromkeys((27, 28, 29, 34, 35, 36, *range(50, 59)), "m-d"),
}
_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|AM/PM|[Ee][-+]|.', re.I | re.S)
_DIGITS = frozenset("0#?")
_LONGEST_FORMAT = 255


def shown(value: float, code: str = "", from_1904: bool = False) -> str:
    plain = Decimal(f"{value:.15g}")  # Excel's own precision
    if code in ("", "General", "@") or len(code) > _LONGEST_FORMAT or not plain.is_finite():
        return Number(_general(plain))
    sections = _sections(code)
    own_sign = value < 0 and len(sections) > 1
    before, pattern, after, calendar = sections[1 if own_sign else 0]
    if calendar:
        return _moment(value, calendar, from_1904)
    size = abs(plain) * (100 if "%" in before + after and "%" in _bare(code) else 1)
    sign = "-" if value < 0 and not (own_sign and {"-", "−", "("} & set(before)) else ""
    return Number(f"{sign}{before}{_digits(size, pattern)}{after}".strip())


def _general(number: Decimal) -> str:
    return f"{number:f}" if abs(number.adjusted()) < 16 else f"{number:E}"


@lru_cache(256)
def _bare(code: str) -> str:
    return "".join(token for token in _TOKEN.findall(code) if len(token) == 1)


@lru_cache(256)
def _sections(code: str) -> list[tuple[str, str, str, str]]:
    """For each: the text before the digits, their pattern, the text after, and any date codes."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [_section(tokens) for tokens in sections]


def _section(tokens: list[str]) -> tuple[str, str, str, str]:
    codes = ("y", "m", "d", "h", "s", "am/pm", "[h]", "[hh]")
    calendar = "".join(token.lower() for token in tokens if token.lower() in codes)
    places = [i for i, t in enumerate(tokens) if t in _DIGITS or t.lower() == "general"]
    if not places:
        return "", "", "", calendar
    start, end = places[0], places[-1] + 1
    start -= tokens[start - 1 : start] == ["."]
    while end < len(tokens) and (tokens[end] == "/" or tokens[end].isdecimal()):
        end += 1
    before, pattern, after = (
        "".join(map(_literal, part)) for part in (tokens[:start], tokens[start:end], tokens[end:])
    )
    return before, pattern, after, calendar


def _literal(token: str) -> str:
    if len(token) == 1:
        return token
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")


def _digits(size: Decimal, pattern: str) -> str:
    if fraction := re.fullmatch(r"([0#?]+ +)?[0#?]+/([0#?]{1,9}|[1-9]\d{0,8})", pattern):
        return _fraction(size, bool(fraction[1]), fraction[2])
    form = re.fullmatch(r"([0#?,]*)(?:\.(0*)([#?]*))?([Ee][-+]0+)?", pattern)
    if not pattern or not form:
        return _general(size)
    whole, fixed, optional, exponent = form.groups("")
    with localcontext(rounding=ROUND_HALF_UP):
        if exponent:
            mantissa, _, power = f"{size:.{len(fixed)}E}".partition("E")
            return f"{mantissa}E{int(power) if size else 0:+0{len(exponent) - 1}}"
        text = f"{size:{',' if ',' in whole else ''}.{len(fixed + optional)}f}"
    units, _, decimals = text.partition(".")
    decimals = decimals.rstrip("0").ljust(len(fixed), "0")
    return units.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")


def _fraction(size: Decimal, mixed: bool, below: str) -> str:
    if below[0] in _DIGITS:
        top, bottom = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        top, bottom = round(size * int(below)), int(below)
    whole, rest = divmod(top, bottom) if mixed else (0, top)
    return f"{whole or ''} {rest}/{bottom}".strip() if rest else str(whole)


def _moment(days: float, codes: str, from_1904: bool) -> str:
    """A whole date has its month in words, since the order of day and month is not stored."""
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if days < 60 else 30)
    try:
        seconds = round(days * 86400)
        moment = start + timedelta(seconds=seconds)
    except OverflowError:
        return became_a_date()
    clock = codes.replace("am/pm", "")
    hour = seconds // 3600 if "[" in codes else moment.hour
    if clock != codes:
        hour = hour % 12 or 12
    parts = [f"{hour:0{clock.count('h')}}"] if "h" in clock else []
    parts += [f"{moment:%M}"] if parts or "s" in clock else []
    parts += [f"{moment:%S}"] if "s" in clock else []
    time = ":".join(parts) + ("" if clock == codes else " AM" if moment.hour < 12 else " PM")
    if "y" in clock and "d" in clock:
        return f"{moment.day} {moment:%B %Y} {time}".strip()
    return became_a_date() if "y" in clock or "d" in clock or not time else time
