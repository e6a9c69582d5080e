"""Markdown and maths as rich text that loads nothing, opens nothing and stays small."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from PySide6.QtGui import QImage

from elbench_desktop.core.language import tr
from elbench_desktop.ui.results.formulas import draw_formula

TEXT_LIMIT = 12_000  # characters of one text
PAGE_LIMIT = 40_000  # after which further texts get only SHORT_LIMIT
SHORT_LIMIT = 600
_MAX_LINES = 500  # of plain text; any more run together
_MAX_TAGS = 4_000  # and line ends, on one page
_MAX_FORMULAS = 200
_FORMULA_SECONDS = 2.0

# Noncharacters, which Markdown passes through: one brackets a formula's number, and one lets
# emphasis close after Chinese punctuation.
_SLOT, _JOINER = "\ufdd0", "\ufdd1"
_SLOTS = re.compile(f"{_SLOT}([0-9]+){_SLOT}")
_BEFORE_CLOSING_STARS = re.compile(r"(?<=[：。，；！？）”])(?=\*\*\w)")
_CODE_OR_MATHS = re.compile(
    r"(?:```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*`|\\\$)"
    r"|\$\$(?P<dollars>[^$]{1,1000})\$\$"
    r"|\\\[(?P<brackets>(?:(?!\\\[).){1,1000}?)\\\]"
    r"|\\\((?P<round>(?:(?!\\\().){1,1000}?)\\\)"
    r"|\$(?!\s)(?P<dollar>[^$\n]{1,1000})(?<![\s\\])\$(?!\d)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Look:
    """The palette and the type of the widget, read on the GUI thread."""

    ink: str
    muted: str
    question: str
    reply: str
    right: str
    wrong: str
    unmarked: str
    font_pixels: int
    scale: float


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)
    images: dict[str, QImage] = field(repr=False)
    has_formulas: bool


def plain(text: str, limit: int = TEXT_LIMIT) -> str:
    return escape(shorten(text, limit)).replace("\n", "<br>", _MAX_LINES)


def shorten(text: str, limit: int) -> str:
    """Keeps both ends, since the final answer comes last."""
    if len(text) <= limit:
        return text
    gap = tr("[… {count} characters are not shown …]", count=f"{len(text) - limit:,}")
    return f"{text[: limit // 2]}\n\n{gap}\n\n{text[-(limit - limit // 2) :]}"


class Typesetter:
    """Sets the texts of one page, which share its allowance of characters, formulas and time."""

    def __init__(self, look: Look, draw_formulas: bool = True) -> None:
        from markdown_it import MarkdownIt

        self._images: dict[str, QImage] = {}
        self._formulas_met = 0
        self.look = look
        self._characters = 0
        self._tags = 0
        self._seconds_left = _FORMULA_SECONDS if draw_formulas else 0.0
        self._markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})
        self._markdown.enable(["table", "strikethrough"])
        self._markdown.disable(["link", "image", "autolink", "reference"])

    def page(self, blocks: Iterable[str]) -> Page:
        return Page("".join(blocks), self._images, self._formulas_met > 0)

    def markdown(self, text: str) -> str:
        text = shorten(text, TEXT_LIMIT if self._characters < PAGE_LIMIT else SHORT_LIMIT)
        text = text.replace(_SLOT, "").replace(_JOINER, "")
        self._characters += len(text)
        formulas: list[re.Match[str]] = []

        def set_aside(found: re.Match[str]) -> str:
            if not found.lastgroup:
                return found[0]
            formulas.append(found)
            return f"{_SLOT}{len(formulas) - 1}{_SLOT}"

        source = _BEFORE_CLOSING_STARS.sub(_JOINER, _CODE_OR_MATHS.sub(set_aside, text))
        tokens = self._markdown.parse(source)
        for token in tokens:
            token.info = ""  # a fence's language is the only text that would reach an attribute
        html: str = self._markdown.renderer.render(tokens, self._markdown.options, {})
        tags = html.count("<") + html.count("\n")
        if self._tags + tags > _MAX_TAGS:
            return f"<p>{plain(text, len(text))}</p>"
        self._tags += tags
        html = html.replace(_JOINER, "").replace("<table>", '<table class="ruled" cellspacing="0">')
        html = html.replace("\n</code></pre>", "</code></pre>")

        def put_back(slot: re.Match[str]) -> str:
            found = formulas[int(slot[1])]
            inline = found.lastgroup in ("round", "dollar")
            return self.formula(found[found.lastgroup or 0], written=found[0], inline=inline)

        return _SLOTS.sub(put_back, html)

    def formula(self, latex: str, *, written: str, inline: bool) -> str:
        self._formulas_met += 1
        if self._seconds_left <= 0 or len(self._images) >= _MAX_FORMULAS:
            return escape(written)
        started = time.monotonic()
        look = self.look
        size = round(look.font_pixels * 1.1)
        image = draw_formula(
            latex.strip(), inline=inline, size=size, ink=look.ink, scale=look.scale
        )
        self._seconds_left -= time.monotonic() - started
        if image is None:
            return escape(written)
        name = f"formula:{len(self._images)}"
        self._images[name] = image
        picture = f'<img src="{name}" style="vertical-align: middle">'
        return picture if inline else f"&nbsp;&nbsp;&nbsp;{picture}"
