"""HTML as the text that a model gets: nothing that a pupil would need is dropped."""

import re
from copy import deepcopy
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from elbench_desktop.core.language import tr
from elbench_desktop.suites.numerals import numeral
from elbench_desktop.suites.questions.formats.platforms.html_tree import parse_html
from elbench_desktop.suites.questions.formats.platforms.mathml import latex
from elbench_desktop.suites.raised_text import shifted
from elbench_desktop.suites.rows import BadRow, needs_media

BLANK = "_____"

# Stand-ins that outlast the tidying of white space. XML text cannot hold them.
_EDGE, _BREAK, _SPACE, _TAB = "\x01\x02\x03\x04"
_KEEP = str.maketrans({"\n": _BREAK, " ": _SPACE, "\t": _TAB})
_WHITE = re.compile(r"[ \t\r\n\f]+")
_EDGES = re.compile(f"{_BREAK}? ?{_EDGE}[ {_EDGE}]*")
_BREAKS = re.compile(f" ?{_BREAK} ?")
_ONE_PARAGRAPH = re.compile(r"(?:<div>)?(?:<p>)?([^<&\x01-\x04]*+)(?:</p>)?(?:</div>)?")
_BLOCKS = {"p", "div", "blockquote", "li", "dl", "dt", "dd", "hr", "section", "figure", "prompt"}
_BLOCKS |= {"figcaption", "center", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"head", "script", "style", "rp", "feedbackInline", "feedbackBlock", "simpleChoice"}
_MEDIA = {"audio", "video", "object", "embed", "iframe", "svg", "canvas", "applet"}
_ATTACHED = re.compile(r"@@PLUGINFILE@@|IMS[-_]CC[-_]FILEBASE|\.(?:mp[34]|wav|ogg|webm)$")
_HIDDEN = re.compile(r"display:\s*none")
_STYLED = re.compile(r"vertical-align:\s*(sup|sub)|text-decoration[\w-]*:\s*(u|line-through)")
_AROUND = {"code": "`{}`", "q": "“{}”", "rt": "({})", "u": "<u>{}</u>"}
_AROUND |= dict.fromkeys(("s", "del", "strike", "line-through"), "~~{}~~")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_NAMES_EMPHASIS = re.compile(r"\b(?:bold|italic)|粗体|加粗|斜体", re.IGNORECASE)
_LIST_STYLES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
_LIST_FORMS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def html_as_text(html: str) -> str:
    """Raises BadRow when it depends on a picture or other media."""
    if simple := _ONE_PARAGRAPH.fullmatch(html):
        return _tidy(simple[1])
    return element_text(parse_html(re.sub("[\x01-\x04]", "", html)))


def element_text(root: Element) -> str:
    """The same for what is inside an element that is already parsed."""
    if len(root) and _NAMES_EMPHASIS.search("".join(root.itertext())):
        root = deepcopy(root)  # a passage is read again for each of its questions
        for node in root.iter():  # bold and italics are decoration, unless the question names them
            if mark := _EMPHASIS.get(node.tag):
                node.text, node.tail = mark + (node.text or ""), mark + (node.tail or "")
    return _tidy(_inside(root))


def _tidy(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip()
    text = _BREAKS.sub("\n", _EDGES.sub("\n", _WHITE.sub(" ", text)))
    return text.replace("\xa0", " ").strip().replace(_SPACE, " ").replace(_TAB, "\t")


def _inside(node: Element) -> str:
    return (node.text or "") + "".join([_text(child) + (child.tail or "") for child in node])


def _text(node: Element) -> str:
    tag, style = node.tag, node.get("style", "")
    if tag == "math":
        return f"${latex(node)}$"
    if tag in _UNSEEN or (style and _HIDDEN.search(style)):
        return ""
    if tag in _MEDIA or (tag == "a" and _ATTACHED.search(unquote(node.get("href", "")))):
        raise needs_media()
    match tag:
        case "br":
            return _BREAK
        case "img":
            return _equation(node)
        case "pre":
            code = _code(node).strip("\n").rstrip()
            return _block(f"```\n{code}\n```")
        case "table":
            return _table(node)
        case "ol" | "ul":
            return _list(node)
    text = _inside(node)
    if styled := style and _STYLED.search(style):
        text = _marked(styled[1] or styled[2], text)
    return f"{_EDGE}{text}{_EDGE}" if tag in _BLOCKS else _marked(tag, text)


def _marked(tag: str, text: str) -> str:
    if not text.strip():
        return BLANK if tag == "u" and "\xa0" in text else text
    if tag in ("sup", "sub"):
        script = shifted(text.strip(), "superscript" if tag == "sup" else "subscript")
        return text.replace(text.strip(), script)
    return _AROUND[tag].format(text) if tag in _AROUND else text


def _block(text: str) -> str:
    return _EDGE + text.translate(_KEEP) + _EDGE


def _code(node: Element) -> str:
    pieces = [node.text or ""]
    for child in node:
        pieces += [_code(child) if child.tag == "code" else _text(child), child.tail or ""]
    return "".join(pieces)


def _equation(image: Element) -> str:
    source = image.get("data-equation-content", "")
    if not source and {"equation_image", "texrender"} & set(image.get("class", "").split()):
        source = image.get("title") or image.get("alt", "").removeprefix("LaTeX:")
    if not source.strip():
        raise needs_media()
    return f"${source.strip()}$"


def _list(node: Element) -> str:
    style = node.get("style", "")
    kind = next((k for name, k in _LIST_STYLES.items() if name in style), node.get("type", "1"))
    number = _count(node, "start", 1)
    lines = [_tidy(node.text or "")]
    for child in node:
        if child.tag == "li":
            number = _count(child, "value", number)
            label = "-" if node.tag == "ul" else f"{numeral(number, _LIST_FORMS.get(kind, ''))}."
            lines.append(f"{label} " + _tidy(_inside(child)).replace("\n", "\n  "))
            number += 1
        else:
            lines.append(_tidy(_text(child)))
        lines.append(_tidy(child.tail or ""))
    return _block("\n".join(filter(None, lines)))


def _table(table: Element) -> str:
    """Merged cells leave empty ones, so that every value stays under its heading."""
    lines: list[str] = []
    covered: dict[int, int] = {}  # column: the first row that is free again
    groups = ("thead", "tbody", "tfoot")
    for row in (r for part in table for r in (part if part.tag in groups else [part])):
        if row.tag != "tr":
            lines += filter(None, [_tidy(_text(row))])
            continue
        cells: list[str] = []
        for cell in row:
            while covered.get(len(cells), 0) > len(lines):
                cells.append("")
            width = _count(cell, "colspan", 1)
            if len(cells) + width > 100:
                raise BadRow(tr("it has a table of more than 100 columns"))
            for column in range(len(cells), len(cells) + width):
                covered[column] = len(lines) + _count(cell, "rowspan", 1)
            cells += [_tidy(_inside(cell)).replace("\n", "; "), *[""] * (width - 1)]
        lines.append(f"| {' | '.join(cells)} |")
    return _block("\n".join(lines))


def _count(node: Element, attribute: str, default: int) -> int:
    given = node.get(attribute, "")
    return int(given) if given.isdecimal() and len(given) < 7 else default
