"""Writing to the terminal. Users' and models' text is never taken for escape codes."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated
from unicodedata import east_asian_width

import typer

BAD_INPUT = 2
PAUSED = 3

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    print(_CONTROLS.sub(" ", text))


def warn(text: str) -> None:
    print(_CONTROLS.sub(" ", text), file=sys.stderr)


def say_json(value: object) -> None:
    import msgspec

    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Never wrapped or cut, so that an id can be copied from it."""
    lines = [[" ".join(cell.split()) for cell in row] for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (w - _width(cell)) for cell, w in zip(line, widths, strict=True))
        say("  ".join(cells).rstrip())


@contextmanager
def download_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the bytes so far and in all."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True)) as progress:
        bar = progress.add_task("", total=None)
        yield lambda done, total: progress.update(bar, completed=done, total=total or None)


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)
