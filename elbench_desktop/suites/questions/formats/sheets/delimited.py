"""Cells as text: CSV, TSV and the clipboard."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.sheets import unguarded
from elbench_desktop.suites.questions.formats.sheets.columns import heading_count
from elbench_desktop.suites.workbooks.grid import Sheet, became_a_date, formula_error

_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 50_000, 40
_DECLARED = re.compile(r'"?sep=([,;|\t])"?[,;\t]*\n')
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.S)
_ERRORS = frozenset({"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"})
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_EXCEL_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d")


def sample(text: str) -> tuple[str, list[list[str]]]:
    """The separator that gives the best headings, or else the most even rows, and those rows."""
    samples: dict[str, list[list[str]]] = {}
    for separator in "\t;,|":
        samples[separator] = []
        with suppress(csv.Error):
            rows = _rows(text[:_SAMPLE_CHARACTERS], separator, strict=False)
            samples[separator] += islice(filter(any, rows), _SAMPLE_ROWS)

    def fit(separator: str) -> tuple[int, int]:
        rows = samples[separator]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(map(heading_count, rows), default=0), max(widths.values(), default=0)

    best = max(samples, key=fit)
    if fit(best)[0] == 1 and heading_count([text.lstrip().partition("\n")[0]]):
        best = "\t"  # one column, whose commas belong to the questions
    return best, samples[best]


def sheet(text: str, name: str) -> Sheet:
    if fenced := _FENCED.fullmatch(text.strip()):  # as a chatbot gives it
        text = fenced[1]
    if declared := _DECLARED.match(text):
        return _parsed(text[declared.end() :], name, declared[1])
    return _parsed(text, name, sample(text)[0])


def _rows(text: str, separator: str, strict: bool, quoted: bool = True) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _parsed(text: str, name: str, separator: str, quoted: bool = True) -> Sheet:
    found, number = Sheet("", separator=separator), 0
    text = re.sub(r'" {1,80}$', '"', text, flags=re.MULTILINE)
    try:
        for number, row in enumerate(_rows(text, separator, True, quoted), 1):
            found.add(number, [_cell(cell.strip()) for cell in row], name)
    except csv.Error:
        if separator == "\t" and quoted:  # copied cells keep their own quotation marks
            return _parsed(text, name, separator, quoted=False)
        raise InputError(
            tr(
                "{file} has a quotation mark in row {row} that is not closed at the end of its "
                "cell, so the cells cannot be told apart. Correct it, or save the sheet again.",
                file=name,
                row=number + 1,
            )
        ) from None
    return found


def _cell(text: str) -> str:
    if text in _ERRORS:
        return formula_error()
    if text.startswith("'") and not text.endswith("'"):
        return unguarded(text)
    return became_a_date() if len(text) < 7 and _EXCEL_DATE.fullmatch(text) else text
