"""The manual's Markdown as the HTML that Qt can show."""

import html
import re
from pathlib import Path

from markdown_it import MarkdownIt

_HEADING = re.compile(r"<h(\d)>(.*?)</h\1>")


def page_html(path: Path) -> str:
    """A file that is not Markdown, such as an example, is shown as it stands."""
    text = path.read_text("utf-8")
    if path.suffix != ".md":
        return f"<pre>{html.escape(text)}</pre>"
    page = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    return _HEADING.sub(_with_anchor, page)


def _with_anchor(heading: re.Match[str]) -> str:
    """Named as GitHub names it, so that one link serves both."""
    level, content = heading.groups()
    words = html.unescape(re.sub(r"<.*?>", "", content)).lower()
    name = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
    return f'<h{level}><a name="{name}">{content}</a></h{level}>'
