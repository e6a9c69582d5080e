"""MathML as LaTeX."""

from xml.etree.ElementTree import Element

from elbench_desktop.core.language import tr
from elbench_desktop.suites.rows import BadRow

_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_UNSEEN = {"annotation", "annotation-xml", "mphantom", "none"}
_SHAPES = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{0}^{{{1}}}",
    "msub": "{0}_{{{1}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
}
_CHARACTERS = str.maketrans(
    {sign: "\\" + sign for sign in "{}%#&$_"} | dict.fromkeys("\u2061\u2062\u2063\u2064", " ")
)


def latex(node: Element) -> str:
    """Raises BadRow for notation that would be lost."""
    tag = node.tag
    text = " ".join((node.text or "").split()).translate(_CHARACTERS)
    if tag in ("mi", "mn", "mo") and not len(node):
        return rf"\operatorname{{{text}}}" if tag == "mi" and text[1:].isalpha() else text
    if tag in ("mtext", "ms"):
        return rf"\text{{{''.join(node.itertext()).translate(_CHARACTERS)}}}"
    if tag in _UNSEEN:
        return ""
    if tag == "mspace":
        return r"\ "
    if tag == "semantics" and len(node):
        source = node.findtext("annotation[@encoding='application/x-tex']", "").strip()
        return source or latex(node[0])
    parts = [latex(child) for child in node]
    if tag in _ROWS:
        return text + "".join(parts)
    if tag in _SHAPES and len(parts) == (3 if "{2}" in _SHAPES[tag] else 2):
        if tag == "mfrac" and node.get("linethickness") in ("0", "0px", "0pt"):
            return rf"{{{parts[0]} \atop {parts[1]}}}"
        if tag.startswith("msu") and len(node[0]):
            parts[0] = f"{{{parts[0]}}}"
        return _SHAPES[tag].format(*parts)
    return _layout(node, parts)


def _layout(node: Element, parts: list[str]) -> str:
    match node.tag:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            inside = node.get("separators", ",").strip()[:1].join(parts)
            start, end = node.get("open", "("), node.get("close", ")")
            return start.translate(_CHARACTERS) + inside + end.translate(_CHARACTERS)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr":
            return " & ".join(parts)
    raise BadRow(tr("it has an equation that cannot be turned into text; retype it as LaTeX"))
