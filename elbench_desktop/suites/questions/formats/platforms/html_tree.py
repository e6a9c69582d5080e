"""HTML as quiz editors write it, as a tree. html.parser takes quadratic time on broken tags."""

import re
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder

from elbench_desktop.core import limits
from elbench_desktop.core.language import tr
from elbench_desktop.suites.rows import BadRow

_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>"
    r"|<(script|style)\b([^<>]*+)>(.*?)(?:</\1\s*>|\Z)"
    r"""|<(/?)([a-z][\w:-]*+)((?:[^<>"']++|"[^"]*+"|'[^']*+')*+)>""",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_ENDS_OPEN = {
    "p": {"p"},
    "li": {"p", "li"},
    "dt": {"p", "dt", "dd"},
    "dd": {"p", "dt", "dd"},
    "td": {"p", "td", "th"},
    "th": {"p", "td", "th"},
    "tr": {"p", "td", "th", "tr"},
}


def parse_html(html: str) -> Element:
    """Raises BadRow when it is nested past the limit."""
    tree = TreeBuilder()
    tree.start("div", {})
    opened: list[str] = []
    position = 0
    for match in _MARKUP.finditer(html):
        if match.start() > position:
            tree.data(_text(html[position : match.start()]))
        position = match.end()
        _, script_kind, script, closing, name, attributes = match.groups()
        if script and "math/tex" in script_kind:
            tree.data(f"${script.strip()}$")
        if not name:
            continue
        tag = name.lower().rpartition(":")[2] if name != "o:p" else "span"
        if closing:
            while tag in opened and tree.end(opened.pop()).tag != tag:
                pass
            continue
        while opened and opened[-1] in _ENDS_OPEN.get(tag, ()):
            tree.end(opened.pop())
        tree.start(tag, _attributes(attributes) if attributes else {})
        if tag in _VOID or attributes.endswith("/"):
            tree.end(tag)
            continue
        opened.append(tag)
        if len(opened) > limits.NESTING:
            raise BadRow(tr("its text is nested more than {depth} deep", depth=limits.NESTING))
    tree.data(_text(html[position:]))
    for tag in reversed(opened):
        tree.end(tag)
    return tree.end("div")


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): _text("".join(value)) for name, *value in _ATTRIBUTE.findall(text)}


def _text(escaped: str) -> str:
    try:
        return unescape(escaped)
    except ValueError:  # a character's number with thousands of digits
        raise BadRow(tr("its text is damaged")) from None
