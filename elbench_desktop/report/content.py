"""What a report says, in no format. The HTML and the PDF are both drawn from these.

Every string is plain text, apart from `Chart.svg`.
"""

from typing import Literal

from msgspec import Struct

from elbench_desktop.report.charts.catalogue import Chart
from elbench_desktop.report.tables import Table


class Callout(Struct, frozen=True):
    """A finding, set apart in a tinted box."""

    headline: str
    text: str
    tone: Literal["plain", "caution", "alarm"] = "plain"


class Paragraph(Struct, frozen=True):
    text: str
    small: bool = False


class Bullets(Struct, frozen=True):
    title: str  # may be empty
    lines: tuple[str, ...]


class Facts(Struct, frozen=True):
    """Lines of text beside their headings."""

    rows: dict[str, list[str]]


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
