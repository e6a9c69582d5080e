"""Whether two formulas mean the same. Imported in the maths worker alone."""

import logging
import re
from fractions import Fraction
from typing import Any

import sympy
from math_verify import LatexExtractionConfig, parse, verify
from sympy.parsing import sympy_parser

from elbench_desktop.graders.quantities import Quantity, read_quantity, same_quantity

_HARMLESS = re.compile(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?(?:/\d+)?|[A-Za-z]\d?")
_AS_LATEX = [
    (re.compile(pattern), latex)
    for pattern, latex in (
        (r"(?:(?<!\\)sqrt|√) ?\(([^()]*)\)", r"\\sqrt{\1}"),
        (r"√ ?(\d+|[a-z])", r"\\sqrt{\1}"),
        (r"√", r"\\sqrt"),
        (r"π|(?<![\\A-Za-z])pi\b", r"\\pi "),
        (r"(?<![\\A-Za-z])(sin|cos|tan|log|ln)\b", r"\\\1"),
        (r"\*\*", "^"),
        (r"\^\(([^()]*)\)", r"^{\1}"),
        (r"\^(-?\d\d+|-\d)", r"^{\1}"),
        (r"×|·", r"\\times "),
        (r"≤|<=|\\leqslant", r"\\le "),
        (r"≥|>=|\\geqslant", r"\\ge "),
        (r"∞", r"\\infty "),
        (r"±", r"\\pm "),
        (r"∪", r"\\cup "),
        (r"\^\{?\\circ\}?|°", ""),
        (r",? ?(?:\\text ?\{ ?(?:and|or) ?\}|\b(?:and|or)\b|[或和、])", ","),
    )
]
_RATIO = re.compile(r"([^:,=]+):([^:,=]+)")
_PLUS_MINUS = re.compile(r"\\pm(?![a-z])")


def prepare_process() -> None:
    """Shut the one door by which SymPy turns text into code, whichever library knocks."""
    logging.disable()
    to_code = sympy_parser.stringify_expr

    def numbers_only(text: str, *settings: Any) -> Any:
        if not _HARMLESS.fullmatch(text.strip()):
            raise ValueError("text is never evaluated")
        return to_code(text, *settings)

    sympy_parser.stringify_expr = numbers_only
    equivalent("x+1", "1+x", False, 0)  # the first parse is slow, and no answer should pay for it


def equivalent(key: str, answer: str, rounding: bool, tolerance: float) -> bool:
    wanted, given = _parsed(key), _parsed(answer)
    first, second = _as_quantity(key, wanted), _as_quantity(answer, given)
    if first and second:
        gap = abs(first.value - second.value)
        is_equal = gap <= abs(first.value) / 10**40
        return is_equal or same_quantity(first, second, rounding, tolerance)
    return bool(verify(wanted, given, allow_set_relation_comp=True, timeout_seconds=None))


def _parsed(text: str) -> list[Any]:
    for pattern, latex in _AS_LATEX:
        text = pattern.sub(latex, text)
    if ratio := _RATIO.fullmatch(text):
        text = rf"\frac{{{ratio[1]}}}{{{ratio[2]}}}"
    if len(_PLUS_MINUS.findall(text)) == 1 and "," not in text:
        text = f"{_PLUS_MINUS.sub('+', text)}, {_PLUS_MINUS.sub('-', text)}"
    # LaTeX alone: math-verify hands plain expressions to Python's eval.
    found: list[Any] = parse(
        rf"$\boxed{{{text}}}$",
        [LatexExtractionConfig(boxed_match_priority=0)],
        fallback_mode="no_fallback",
        extraction_mode="first_match",
        parsing_timeout=None,
    )
    return found


def _as_quantity(text: str, parsed: list[Any]) -> Quantity | None:
    if plain := read_quantity(text):
        return plain
    if not parsed or not isinstance(parsed[0], sympy.Expr) or not parsed[0].is_number:
        return None
    try:
        value = parsed[0].evalf(60)
        if not value.is_Float or not -300 < sympy.log(abs(value), 10) < 30:
            return None
        return Quantity(Fraction(str(value)))
    except (ArithmeticError, AttributeError, TypeError, ValueError, RecursionError):
        return None
