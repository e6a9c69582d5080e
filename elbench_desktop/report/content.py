"""What a report says, in no format. The HTML, the PDF and the window's tables draw these.

Every string is plain text, apart from `Chart.svg`.
"""

from typing import Literal

from msgspec import Struct

from elbench_desktop.core.figures import Score
from elbench_desktop.report.charts.chart import Chart
from elbench_desktop.stats.breakdown import Group


class Callout(Struct, frozen=True):
    """A finding, set apart in a tinted box."""

    headline: str
    text: str
    tone: Literal["plain", "caution", "alarm"] = "plain"


class Paragraph(Struct, frozen=True):
    text: str


class Bullets(Struct, frozen=True):
    title: str  # may be empty
    lines: tuple[str, ...]


class Facts(Struct, frozen=True):
    """Lines of text beside their headings."""

    rows: dict[str, list[str]]


class Box(Struct, frozen=True):
    """A cell of a table: a headline, with lines of small print under it."""

    headline: str
    lines: tuple[str, ...] = ()
    score: Score | None = None  # set, with the next two, for a score of this run
    group: Group | None = None
    model_id: str = ""


class Table(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Box, ...], ...]
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


Block = Callout | Paragraph | Bullets | Facts | Table | Chart


class Section(Struct, frozen=True):
    id: str
    title: str
    blocks: tuple[Block, ...]


class Document(Struct, frozen=True, kw_only=True):
    kicker: str  # what kind of document it is, above the title
    title: str
    subtitle: str
    sections: tuple[Section, ...]
    footer: str
