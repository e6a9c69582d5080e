"""The text of a web page or of an e-book's chapter."""

import re
from html.parser import HTMLParser

from elbench_desktop.suites.raised_text import shifted

_UNSEEN = {"title", "script", "style", "svg", "rt", "rp", "annotation", "annotation-xml"}
_BLOCK = re.compile(r"p|div|h[1-6r]|li|d[dt]|tr|table|blockquote|pre|section|aside|figcaption")
_GAPS = {"br": "\n", "td": " ", "th": " "}
_SCRIPTS = {"sup": "superscript", "sub": "subscript"}


class Page(HTMLParser):
    """No entity that the page defines is expanded, and nothing that it refers to is fetched."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.links: list[str] = []
        self._parts: list[str] = []
        self._unseen = ""
        self._script = ""
        # Python's parser gives up at a section that it does not know, such as <![foo]>.
        self.feed(html.replace("<![", "<!"))
        self.close()

    @property
    def text(self) -> str:
        return "\n".join(" ".join(line.split()) for line in "".join(self._parts).split("\n"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in _SCRIPTS:
            self._script = tag
        elif tag == "a" and (address := dict(attrs).get("href")):
            self.links.append(address)
        self._parts.append("\n\n" if _BLOCK.fullmatch(tag) else _GAPS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        # The pinyin above a character need not be closed before the character is.
        if tag == self._unseen or (tag == "ruby" and self._unseen in ("rt", "rp")):
            self._unseen = ""
        elif tag == self._script:
            self._script = ""
        elif _BLOCK.fullmatch(tag):
            self._parts.append("\n\n")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            text = data.replace("\n", " ").replace("\xad", "")
            self._parts.append(shifted(text, _SCRIPTS.get(self._script, "")))
