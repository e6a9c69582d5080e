"""How much of the text the model is given, in pages."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from elbench_desktop.core import limits
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.sources.text import Document
from elbench_desktop.ui.controls import replace_widgets, tick_grid
from elbench_desktop.ui.editor.haystack.words import pages_text
from elbench_desktop.ui.fields import Fields
from elbench_desktop.ui.widgets import column, label, panel, plain_tooltip, say

if TYPE_CHECKING:
    from elbench_desktop.app.sources import DocumentInfo

BASELINE = 1000  # longer texts are compared with the score at this length
_LADDER = tuple(BASELINE * 2**step for step in range(12))
_LONGEST_SUGGESTED = 256_000  # few models take more, and it is what costs most
_CLOSE = 1.25  # a length this near to the whole document adds nothing


def lengths_within(tokens: int) -> list[int]:
    """The baseline, doubled again and again, and then the whole document."""
    whole = min(tokens // 100 * 100, limits.HAYSTACK_TOKENS)
    if whole < BASELINE * _CLOSE:
        return [BASELINE]
    return [*(length for length in _LADDER if length * _CLOSE <= whole), whole]


def suggested_lengths(tokens: int) -> list[int]:
    return [length for length in lengths_within(tokens) if length <= _LONGEST_SUGGESTED * _CLOSE]


class LengthChoice(QWidget):
    def __init__(self, fields: Fields, *, keep_baseline: bool) -> None:
        super().__init__()
        self._fields, self._keep_baseline = fields, keep_baseline
        self._info: DocumentInfo | None = None
        self._ticks, self._note = panel(column()), label()
        heading = label(tr("How much the model is given to read"), "strong")
        self.setLayout(column(heading, self._ticks, self._note, spacing=4))
        self._offered: dict[int, str] = {}
        self._ticked: set[int] = set()
        self._follow()
        fields.changed.connect(self._follow)

    def chosen(self) -> set[int]:
        default = Haystack.model_fields["context_lengths"].default
        return set(self._fields.get("context_lengths", default))

    def measure_by(self, info: "DocumentInfo | None") -> None:
        self._info, self._offered = info, {}
        self._follow()

    def shortfall(self) -> str:
        info = self._info
        if not info or self._fields.get("padding") or max(self.chosen(), default=0) <= info.tokens:
            return ""
        return tr(
            "{file} is too short for the longest length. Untick it, choose a longer text, or "
            "say under “Text and language” how to fill the rest.",
            file=info.name,
        )

    def _titles(self) -> dict[int, str]:
        info = self._info
        offered = {*self.chosen(), *self._offered, *(lengths_within(info.tokens) if info else ())}
        if not info or self._fields.get("padding"):
            offered |= {length for length in _LADDER if length <= _LONGEST_SUGGESTED}
        per_page = (info or Document("")).tokens_per_page
        titles = {length: pages_text(length / per_page) for length in sorted(offered)}
        alike = list(titles.values())
        return {
            length: title
            if alike.count(title) == 1
            else tr("{pages} ({tokens:,} tokens)", pages=title, tokens=length)
            for length, title in titles.items()
        }

    def _follow(self) -> None:
        titles, chosen = self._titles(), self.chosen()
        if (titles, chosen) != (self._offered, self._ticked):  # rebuilding takes the focus away
            self._offered, self._ticked = titles, chosen
            grid, ticks = tick_grid(titles, chosen, self._choose)
            for length, tick in ticks.items():
                tick.setToolTip(plain_tooltip(tr("{tokens:,} tokens", tokens=length)))
            if self._keep_baseline:
                ticks[BASELINE].setEnabled(False)
            replace_widgets(self._ticks, [grid])
        if problem := self.shortfall():
            say(self._note, problem, "problem")
        else:
            say(self._note, tr("Longer texts are compared with the shortest."), "muted")

    def _choose(self, lengths: list[int]) -> None:
        self._ticked = set(lengths)
        self._fields.set("context_lengths", lengths)
