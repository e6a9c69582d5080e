"""The many ways of writing maths, brought to the LaTeX that the symbolic comparison reads."""

import re
import unicodedata
from collections.abc import Callable

DEGREES = r"^{\circ}"

_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\\[bB]igg?[lr]?(?![a-z])", ""),
    (r"\\[dt](frac|binom)", r"\\\1"),
    (r"(?:(?<!\\)sqrt|√) ?\(([^()]*)\)", r"\\sqrt{\1}"),
    (r"√ ?(\d+|[a-z])", r"\\sqrt{\1}"),
    (r"√", r"\\sqrt"),
    (r"π|(?<![\\A-Za-z])pi\b", r"\\pi "),
    (r"\\(?:text|mathrm|operatorname) ?\{(sin|cos|tan|log|ln)\}", r" \1"),
    (r"(?<![\\A-Za-z])(sin|cos|tan|log|ln)\b", r"\\\1"),
    (r"\*\*", "^"),
    (r"\^\(([^()]*)\)", r"^{\1}"),
    (r"\^(-?\d\d+|-\d)", r"^{\1}"),
    (r"×|·", r"\\times "),
    (r"÷", r"\\div "),
    (r"≤|<=|\\leqslant", r"\\le "),
    (r"≥|>=|\\geqslant", r"\\ge "),
    (r"[①-⑨]+", lambda run: ",".join(unicodedata.normalize("NFKC", run[0]))),
    (r"∞|\binfinity\b", r"\\infty "),
    (r"\+ ?\\infty", r"\\infty"),
    (r"±", r"\\pm "),
    (r"∪", r"\\cup "),
    (r"\^\{\\circ\}|\^\\circ|°| degrees?\b", r"^{\\circ}"),
    (r"\\text ?\{,? ?for (?:all|any|every|some)[^{}]*\}[^,]*?(?=,|\\text|$)", ""),
    (r",? ?(?:\\text ?\{,? ?(?:and|or) ?\}|\b(?:and|or)\b|[或和、;])", ","),
    (r"(?<![_^\d])(\d+) ?\(", r"\1 \\cdot ("),
    # Before a bracket, a letter is a factor unless it is one that names functions.
    (r"(?<![\\A-Za-z_])([a-ei-z]{1,2})(?<!pi)(?<!ln) ?\((?=[^()=]*[-+(])", r"\1 \\cdot ("),
)
_RATIO = re.compile(r"([^:,=|]*[\d)}]) ?:([^:,=]+)")
_PLUS_MINUS = re.compile(r"\\pm(?![a-z])")
_NAME = re.compile(
    r" ?((?:\\text ?\{[^{}]*\}|\\?[A-Za-z][A-Za-z ]*)(?:_\{[^{}]*\}|_\w)?(?:\([\w, ]*\))?"
    r"|\([A-Za-z](?:\(\w\))?(?:, ?[A-Za-z](?:\(\w\))?)+\)) ?[=:]([^=]+)"
)
_SET_BUILDER = re.compile(r"\\\{ ?[a-z] ?(?:\\in ?\\mathbb\{R\} ?)?(?:\||\\mid|:)(.+)\\\}")
_MEMBERSHIP = re.compile(r"^ ?\\?[a-z]+ ?(?:\\in(?![a-z])|∈)")


def as_latex(text: str) -> str:
    for pattern, latex in _SPELLINGS:
        text = re.sub(pattern, latex, text)
    if ratio := _RATIO.fullmatch(text):
        return rf"\frac{{{ratio[1]}}}{{{ratio[2]}}}"
    if (builder := _SET_BUILDER.fullmatch(text)) and "\\}" not in builder[1]:
        text = builder[1]
    return ", ".join(signed for part in listed(text) for signed in _both_signs(part))


def _both_signs(text: str) -> list[str]:
    if len(_PLUS_MINUS.findall(text)) != 1:
        return [text]
    return [_PLUS_MINUS.sub(sign, text) for sign in "+-"]


def listed(text: str) -> list[str]:
    """Split at the commas that are in no bracket and part no thousands."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[(\[{}\])]|(?<!\d),|,(?!\d{3}(?!\d))", text):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == "," and not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()] or [text]


def named(text: str) -> tuple[str, str]:
    """The name and the value of "x = 2". A bare value has an empty name."""
    found = _NAME.fullmatch(text)
    return (found[1].replace(" ", ""), found[2].strip()) if found else ("", text)


def condition(text: str) -> str:
    """The interval of "x ∈ [1, 2]"."""
    return _MEMBERSHIP.sub("", text)
