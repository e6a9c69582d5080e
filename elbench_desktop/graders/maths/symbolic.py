"""Whether two formulas mean the same. Imported in the maths worker alone."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import isclose, pi
from typing import Any

import sympy
from math_verify import LatexExtractionConfig, parse, verify
from sympy.core.relational import Relational
from sympy.parsing import sympy_parser

from elbench_desktop.graders.maths.notation import DEGREES, as_latex, condition, listed, named
from elbench_desktop.graders.quantities import Quantity, read_quantity, same_quantity

_HARMLESS = re.compile(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?(?:/\d+)?|[A-Za-z][A-Za-z0-9_]*")
# What SymPy raises for an expression that is not of the kind asked for.
_SYMPY_FAILURES = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


def prepare_process() -> None:
    """Shut the one door by which SymPy turns text into code, whichever library knocks."""
    logging.disable()
    to_code = sympy_parser.stringify_expr

    def lone_values_only(text: str, *settings: Any) -> Any:
        if not _HARMLESS.fullmatch(text.strip()):
            raise ValueError("text is never evaluated")
        return to_code(text, *settings)

    sympy_parser.stringify_expr = lone_values_only
    equivalent("2x+2", "2(1+x)", False, 0)  # the first is slow, and no answer should pay for it


def equivalent(key: str, answer: str, rounding: bool, tolerance: float) -> bool:
    def same(wanted: str, given: str) -> bool:
        return _same_value(wanted, given, rounding, tolerance)

    key, answer = as_latex(key), as_latex(answer)
    wanted, given = listed(key), listed(answer)
    if len(wanted) == len(given) == 1:
        return same(key, answer)
    if len(wanted) == len(given) and _paired_off(wanted, given, same):
        return True
    # "x < 1 or x > 3" is one set, however many parts it is written in.
    ranges = _as_range(wanted)
    if ranges is not None and ranges == _as_range(given):
        return True
    return _verified(_parsed(key), _parsed(answer))


def _paired_off(wanted: list[str], given: list[str], same: Callable[[str, str], bool]) -> bool:
    """Lists match in any order, but a named value must keep its name."""
    left = [named(part) for part in given]
    for name, value in map(named, wanted):
        fits = (p for p in left if (not name or p[0] in ("", name)) and same(value, p[1]))
        if (match := next(fits, None)) is None:
            return False
        left.remove(match)
    return True


def _same_value(key: str, answer: str, rounding: bool, tolerance: float) -> bool:
    (key_name, key_value), (name, value) = named(key), named(answer)
    if key_name and name and key_name != name:  # such as y = 2x and x = y/2
        return _verified(_parsed(key), _parsed(answer))
    wanted, given = _parsed(key_value), _parsed(value)
    first, second = _as_quantity(key_value, wanted), _as_quantity(value, given)
    if first and second:
        if (DEGREES in key) != (DEGREES in answer) and "\\pi" in (
            answer if DEGREES in key else key
        ):
            degrees, radians = (first, second) if DEGREES in key else (second, first)
            return isclose(degrees.value * pi / 180, radians.value, rel_tol=1e-12)
        gap = abs(first.value - second.value)
        is_equal = first.unit == second.unit and gap <= min(abs(first.value), Fraction(1)) / 10**25
        return is_equal or same_quantity(first, second, rounding, tolerance)
    ranges = _as_range([key])
    if ranges is not None and ranges == _as_range([answer]):
        return True
    if _verified(wanted, given) or _same_function(wanted, given):
        return True
    return bool(key_name or name) and _verified(_parsed(key), _parsed(answer))


def _verified(wanted: list[Any], given: list[Any]) -> bool:
    return bool(verify(wanted, given, float_rounding=15, timeout_seconds=None))


def _same_function(wanted: list[Any], given: list[Any]) -> bool:
    """Identities that the usual simplification misses, such as those between factorials."""
    with suppress(*_SYMPY_FAILURES):
        if isinstance(wanted[0], sympy.Expr) and isinstance(given[0], sympy.Expr):
            gap = (wanted[0] - given[0]).doit().rewrite(sympy.gamma)
            return bool(sympy.simplify(sympy.expand_func(gap)) == 0)
    return False


def _as_range(parts: list[str]) -> Any:
    """The real numbers that intervals, or inequalities in one letter, describe; else None."""
    ranges = []
    with suppress(*_SYMPY_FAILURES):
        for part in parts:
            found = _parsed(condition(part))[0]
            if isinstance(found, sympy.Tuple) and len(found) == 2 and len(parts) == 1:
                found = sympy.Interval.open(*found)
            elif not isinstance(found, sympy.Set):
                # A solved inequality alone: "2x < 6" is the question, and "x < 3" its answer.
                sides = [side for each in found.atoms(Relational) for side in each.args]
                if not all(side.is_Symbol or side.is_number for side in sides):
                    return None
                (letter,) = found.free_symbols
                bounds = [b.as_set() for b in found.atoms(Relational) if letter in b.free_symbols]
                found = sympy.Intersection(*bounds) if bounds else None
            elif len(parts) > 1:  # a list of points, most likely
                return None
            ranges.append(found.doit())
        union = sympy.Union(*ranges)
        spans = union.args if isinstance(union, sympy.Union) else [union]
        return [
            (_rounded(span.start), _rounded(span.end), span.left_open, span.right_open)
            for span in spans
        ]
    return None


def _rounded(bound: Any) -> str:
    return f"{float(bound):.14g}"


def _parsed(text: str) -> list[Any]:
    text = text.replace(DEGREES, "") if read_quantity(text) else text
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
        if parsed[0].doit().is_Rational:
            return Quantity(Fraction(*map(int, parsed[0].doit().as_numer_denom())))
        value = parsed[0].evalf(60)
        if not value.is_Float or not -300 < sympy.log(abs(value), 10) < 30:
            return None
        return Quantity(Fraction(str(value)))
    except _SYMPY_FAILURES:
        return None
