"""One JSON object to a line, or one list of them."""

import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from elbench_desktop.core.inventory import Hints, Skipped
from elbench_desktop.suites.questions.fields import read_question
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.rows import BadRow, read_rows

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def looks_like(text: str) -> bool:
    return bool(_START.match(text))


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found]:
    for entry in read_rows(data, name, hints.encoding):
        if isinstance(entry, Skipped):
            yield entry
            continue
        where, row = entry
        if "left_out" in row:  # a bank remembers what its import could not use
            with suppress(msgspec.ValidationError):
                yield msgspec.convert(row["left_out"], Skipped)
                continue
        try:
            yield where, read_question(row)
        except BadRow as problem:
            yield Skipped(where, str(problem))
