"""Word's equations (Office Math) as LaTeX."""

import re
from xml.etree.ElementTree import Element

_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0307": "dot", "\u0308": "ddot", "\u20d7": "vec"}


def latex(node: Element | None) -> str:
    if node is None or node.tag.endswith("Pr") or node.tag in ("del", "moveFrom"):
        return ""

    def part(name: str) -> str:
        return latex(node.find(name))

    def setting(name: str, default: str) -> str:
        found = node.find(f"{node.tag}Pr/{name}")
        return default if found is None else found.get("val", "")

    def script(sign: str, name: str) -> str:
        return f"{sign}{{{text}}}" if (text := part(name)) else ""

    match node.tag:
        case "t":
            return _escaped(node.text or "")
        case "f" if setting("type", "") == "noBar":
            return rf"{{{part('num')} \atop {part('den')}}}"
        case "f":
            return rf"\frac{{{part('num')}}}{{{part('den')}}}"
        case "sSup" | "sSub" | "sSubSup":
            return _grouped(part("e")) + script("_", "sub") + script("^", "sup")
        case "sPre":
            return "{}" + script("_", "sub") + script("^", "sup") + part("e")
        case "limLow" | "limUpp":
            return _grouped(part("e")) + script("_" if node.tag == "limLow" else "^", "lim")
        case "rad":
            degree = f"[{text}]" if (text := part("deg")) else ""
            return rf"\sqrt{degree}{{{part('e')}}}"
        case "nary":
            return f"{setting('chr', '∫')}{script('_', 'sub')}{script('^', 'sup')} {part('e')}"
        case "func":
            return f"{part('fName')} {part('e')}"
        case "d":
            inside = setting("sepChr", "|").join(map(latex, node.findall("e")))
            return _escaped(setting("begChr", "(")) + inside + _escaped(setting("endChr", ")"))
        case "acc" | "bar":
            mark = setting("chr", "\u0302") if node.tag == "acc" else ""
            return rf"\{_ACCENTS.get(mark, 'overline')}{{{part('e')}}}"
        case "mr":
            return " & ".join(map(latex, node.findall("e")))
        case "m" | "eqArr":
            rows = r" \\ ".join(latex(row) for row in node if row.tag in ("mr", "e"))
            return rf"\begin{{matrix}}{rows}\end{{matrix}}"
    return "".join(map(latex, node))


def _grouped(text: str) -> str:
    return text if len(text) == 1 else f"{{{text}}}"


def _escaped(text: str) -> str:
    return re.sub(r"[{}%#$]", r"\\\g<0>", text)
