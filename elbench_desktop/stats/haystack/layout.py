"""A long-document test as depths by lengths."""

from typing import NamedTuple

from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Results
from elbench_desktop.stats.tallies import Tally, tally_within


class Layout(NamedTuple):
    part: Part
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    tallies: dict[str, dict[tuple[int, int], Tally]]  # by model id, then by row and column


def layout(results: Results, part: Part) -> Layout:
    tallies = tally_within(
        results, part, lambda item: (item.metadata["depth"], item.metadata["context_length"])
    )
    places = next(iter(tallies.values()))
    depths = sorted({depth for depth, _ in places}, key=lambda depth: depth or 0)
    rows = {depth: row for row, depth in enumerate(depths)}
    columns = {length: at for at, length in enumerate(sorted({n for _, n in places}))}
    return Layout(
        part,
        tuple(map(depth_label, rows)),
        tuple(length_label(part, length) for length in columns),
        {m: {(rows[d], columns[n]): t for (d, n), t in own.items()} for m, own in tallies.items()},
    )


def depth_label(depth: float | None) -> str:
    return tr("spread through the text") if depth is None else f"{100 * depth:.4g}%"


def length_label(part: Part, tokens: int) -> str:
    if not 0 < part.tokens_per_page <= tokens:
        return f"{tokens:,}"
    pages = tr_count("{count} page", "{count} pages", round(tokens / part.tokens_per_page))
    return f"{tokens:,} ({pages})"
