"""Text in one of Moodle's four formats, which its XML and GIFT files share."""

import re
from html import unescape

from elbench_desktop.suites.questions.formats.platforms.html_text import html_as_text
from elbench_desktop.suites.rows import needs_media

_TAG = re.compile(r"</[a-z][\w:]*+\s*>|<(?:br|img|hr)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,31};")
_MEDIA = re.compile(r"!\[[^\[\]]*\][(\[]|<(?:img|audio|video)\b|@@PLUGINFILE@@")


def moodle_text(text: str, style: str) -> str:
    """`style` is html, markdown, plain, or moodle: plain lines that may hold HTML."""
    if style == "html":
        return html_as_text(text)
    text = text.strip()
    if style == "moodle" and _holds_html(text):
        return html_as_text(text.replace("\n", "<br>"))
    if style != "plain" and _MEDIA.search(text):
        raise needs_media()
    return text


def _holds_html(text: str) -> bool:
    return bool(_TAG.search(text)) or any(unescape(e) != e for e in _ENTITY.findall(text))
