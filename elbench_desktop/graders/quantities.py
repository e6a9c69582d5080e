"""Plain numbers, with their units, compared by value and without symbolic maths."""

import re
from fractions import Fraction

from msgspec import Struct

from elbench_desktop.graders.replies import evened

DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,10}(?!\d)|\d{1,60})(?:\.\d{1,60})?|\.\d{1,60}"
_DECORATION = re.compile(r"\\left|\\right|\\displaystyle|\\[()\[\]!]|\\?\$|[£€¥￥`]|\*\*|\{ ?\}")
_SPACING = re.compile(r"(?:\\[ ,;:]|\\q?quad|[~\s])+")
_THOUSANDS_GAP = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_WRAPPED = re.compile(r"\\(?:text|math|mbox|operatorname)[a-z]{0,4} ?\{([^{}]{0,200})\}")
_NAMED = re.compile(r"[\\A-Za-z][\w{}\\']{0,20}(?:\([^()]{0,10}\))? ?(?:=|≈|\\approx) ?")
_NUMBER = re.compile(
    r"(?:(?:about|approximately|roughly|≈|\\approx|大?约) ?)?(?P<sign>[-+])? ?(?:"
    r"(?P<whole>\d{1,30})? ?\\[dt]?frac ?(?:\{(?P<top>-?\d{1,60})\}|(?P<top1>\d))"
    r" ?(?:\{(?P<bottom>\d{1,60})\}|(?P<bottom1>\d))"
    r"|(?:(?P<whole2>\d{1,30}) )?\(?(?P<top2>\d{1,60})\)?"
    r" ?(?:/|over|out of) ?\(?(?P<bottom2>\d{1,60})\)?"
    rf"|(?P<digits>{DIGITS})(?:[eE](?P<power>[-+]?\d{{1,3}})"
    r"| ?(?:\\times|\\cdot|[x×*]) ?10\^[{(]?(?P<power2>[-+]?\d{1,3})[})]?)?)"
)
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_UNIT = re.compile(r"(?:[^\W\d_]|[°%/·' .-]|\^\{?-?\d\}?){0,40}")
_NOT_A_UNIT = re.compile(
    r"\b(?:pi|sqrt|sin|cos|tan|log|ln|exp|or|and|not|to|plus|minus|times|squared|cubed|half"
    r"|halves|thirds?|quarters?|fifths?|tenths?|hundredths?)\b|[π或]|分之"
    r"|^(?![gmslhpNJWVAKLMCFTH])[a-zA-Z]\b|^\^"
)
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "万": 4, "亿": 8}
_SCALE = re.compile("|".join(_SCALES))
_ENGLISH_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
SMALL_NUMBERS = {
    word: value
    for words in (_ENGLISH_NUMBERS.split(), "零一二三四五六七八九十")
    for value, word in enumerate(words)
}
_PREFIXES = {"": 0, "G": 9, "M": 6, "k": 3, "c": -2, "m": -3, "μ": -6, "µ": -6, "n": -9}
_MEASURES = {
    prefix + base: (base, Fraction(10) ** power)
    for base in ("m", "g", "s", "L", "N", "J", "W", "V", "A", "Hz", "Pa", "F", "H", "mol", "eV")
    for prefix, power in _PREFIXES.items()
} | {
    name: (base, Fraction(size))
    for base, size, names in (
        ("m", "1", "metre meter 米"),
        ("m", "1/100", "centimetre centimeter 厘米"),
        ("m", "1/1000", "millimetre millimeter 毫米"),
        ("m", "1000", "kilometre kilometer 千米 公里"),
        ("g", "1", "gram 克"),
        ("g", "1000", "kilogram 千克 公斤"),
        ("L", "1", "l litre liter 升"),
        ("L", "1/1000", "ml millilitre milliliter 毫升"),
        ("s", "1", "second 秒"),
        ("s", "60", "min minute 分钟"),
        ("s", "3600", "h hour 小时"),
        ("s", "86400", "day 天"),
        ("°C", "1", "°C ℃"),
        ("°F", "1", "°F"),
        ("K", "1", "K kelvin"),
        ("m", "1e-10", "Å angstrom"),
        ("N", "1", "newton"),
        ("J", "1", "joule"),
        ("W", "1", "watt"),
        ("V", "1", "volt"),
        ("A", "1", "amp ampere"),
    )
    for name in names.split()
}
_ASKS_FOR_PRECISION = re.compile(
    r"\bround|nearest|decimal place|significant|\bd\.?p\b|\bs\.?f\b|exact|保留|精确|四舍五入", re.I
)


class Quantity(Struct, frozen=True):
    value: Fraction
    unit: str = ""
    step: Fraction = Fraction(0)  # the worth of a decimal's last digit; 0 for an exact number


def tidied(text: str) -> str:
    """Maths without its delimiters, spacing commands and closing full stop."""
    text = _SUPERSCRIPT.sub(lambda power: f"^{{{power[0].translate(_LOWERED)}}}", evened(text))
    text = _DECORATION.sub("", text.replace("\\\\", "\0")).replace("{,}", ",")
    return _SPACING.sub(" ", text).replace("\0", "\\\\").strip().rstrip(" .。")


def read_quantity(text: str) -> Quantity | None:
    """None unless the whole text is one number, perhaps with a name before it and a unit after."""
    if len(text) > 200:
        return None
    if text.isdecimal():
        return Quantity(Fraction(int(text)))
    text = tidied(text)
    if named := _NAMED.match(text):
        text = text[named.end() :]
    text = _THOUSANDS_GAP.sub(",", text) if "/" not in text else text
    text = _WRAPPED.sub(r" \1", text).strip()
    if (small := SMALL_NUMBERS.get(text.lower())) is not None:
        return Quantity(Fraction(small))
    if not (number := _NUMBER.match(text)):
        return None
    unit = re.sub(r"\^\{?\\circ\}? *", "°", text[number.end() :])
    unit = unit.replace("\\AA", "Å").replace("\\Omega", "Ω")
    unit = unit.replace("\\%", "%").replace("\\mu ", "μ").replace("\\cdot", "·")
    is_glued_letter = (
        len(unit) == 1 and unit.isascii() and unit.isalpha() and unit not in "gmsLMpNJVW"
    )
    unit = unit.strip()
    if is_glued_letter or not _UNIT.fullmatch(unit) or _NOT_A_UNIT.search(unit):
        return None
    scale = _SCALE.match(unit)
    return _quantity(number, _SCALES[scale[0]] if scale else 0, unit[scale.end() if scale else 0 :])


def _quantity(number: re.Match[str], power: int, unit: str) -> Quantity | None:
    scale = Fraction(10) ** (power + int(number["power"] or number["power2"] or 0))
    sign, step = -1 if number["sign"] == "-" else 1, Fraction(0)
    if digits := number["digits"]:
        value = Fraction(digits.replace(",", ""))
        if places := len(digits.partition(".")[2]):
            step = scale / 10**places
    elif bottom := int(number["bottom"] or number["bottom1"] or number["bottom2"]):
        value = Fraction(int(number["top"] or number["top1"] or number["top2"]), bottom)
        value += int(number["whole"] or number["whole2"] or 0)
    else:
        return None
    unit = re.sub(r"^per ?cent\b", "%", unit.strip()).partition(" ")[0]
    return Quantity(sign * value * scale, unit, step)


def allows_rounding(question: str) -> bool:
    """A question that asks for a precision is a test of it."""
    return not _ASKS_FOR_PRECISION.search(question)


def same_quantity(key: Quantity, given: Quantity, rounding: bool, tolerance: float = 0) -> bool:
    """`tolerance` is absolute, in the key's unit."""
    if key == given:
        return True
    for factor in _conversions(key.unit, given.unit):
        scaled = Quantity(given.value * factor, key.unit, given.step * factor)
        if abs(key.value - scaled.value) <= Fraction(str(tolerance)):
            return True
        # A whole-number key is exact: 99.96 is not 100.
        is_exact = not key.step and key.value.denominator == 1
        if rounding and not is_exact and (_rounds(key, scaled) or _rounds(scaled, key)):
            return True
    return False


def _conversions(key_unit: str, unit: str) -> tuple[Fraction, ...]:
    if (key_unit == "%") != (unit == "%"):
        return Fraction(1), Fraction(100) if key_unit == "%" else Fraction(1, 100)
    wanted, given = (
        _MEASURES.get(u) or _MEASURES.get(u.removesuffix("s")) for u in (key_unit, unit)
    )
    if wanted and given:
        return (given[1] / wanted[1],) if wanted[0] == given[0] else ()
    return (Fraction(1),)


def _rounds(short: Quantity, full: Quantity) -> bool:
    """Whether `short` is `full` rounded to three figures or more, or to hundredths within 1%."""
    gap = abs(short.value - full.value)
    if not short.step or gap >= short.step / 2:
        return False
    has_three_figures = abs(short.value) >= 100 * short.step
    return has_three_figures or (short.step <= Fraction(1, 100) and gap <= abs(full.value) / 100)
