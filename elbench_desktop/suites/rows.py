"""JSON as rows of named values, and the words for rows and files that cannot be used."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode
from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.language import tr, tr_count

Row = dict[str, Any]
Rows = Iterator[tuple[str, Row] | Skipped]  # each row with its place in the file

_SKIPS_NAMED = 5


class BadRow(Exception):
    """One row cannot be used. The message says why."""


class _TypedNumber(str):
    """A number with a decimal point or an exponent, as it was typed: 1.50 stays 1.50."""


_JSON = msgspec.json.Decoder(float_hook=_TypedNumber)


def as_text(value: object, field: str) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value).lower()  # JSON spells true and false in lower case
    raise BadRow(tr("“{field}” must be one piece of text", field=field))


def json_list(text: str) -> list[object] | None:
    try:
        return list(_JSON.decode(text)) if text.startswith("[") else None
    except (msgspec.DecodeError, RecursionError):
        return None


def with_floats(value: object) -> Any:
    """A value that is passed on whole, with its numbers as numbers."""
    return msgspec.to_builtins(value, enc_hook=float)


def needs_media() -> BadRow:
    return BadRow(tr("it depends on a picture, sound, video or file that a model would not get"))


def describe_skipped(skipped: tuple[Skipped, ...]) -> str:
    named = [f"{skip.where}: {skip.reason}" for skip in skipped[:_SKIPS_NAMED]]
    if len(skipped) > _SKIPS_NAMED:
        named.append(tr("and {count:,} more", count=len(skipped) - _SKIPS_NAMED))
    return "; ".join(named)


def skipped_notes(file: str, skipped: tuple[Skipped, ...]) -> tuple[str, ...]:
    if not skipped:
        return ()
    note = tr_count(
        "{count} row of {file} was left out ({rows}).",
        "{count} rows of {file} were left out ({rows}).",
        len(skipped),
        file=file,
        rows=describe_skipped(skipped),
    )
    return (note,)


def no_questions(file: str, skipped: tuple[Skipped, ...]) -> InputError:
    return InputError(
        tr(
            "{file} holds no question that can be used ({cause}). Nothing was changed. "
            "Correct the file and choose it again.",
            file=file,
            cause=describe_skipped(skipped) or tr("it is empty"),
        )
    )


def read_rows(data: bytes, name: str, encoding: str = "") -> Rows:
    text = decode(data, name, encoding)
    values: Iterable[tuple[str, object]]
    if text.lstrip().startswith("[") and isinstance(whole := _parse(text, name), list):
        check_count(len(whole), name)
        values = ((tr("entry {number}", number=n), value) for n, value in enumerate(whole, 1))
    else:
        lines = text.split("\n")  # splitlines would also cut at separators inside a question
        check_count(sum(1 for line in lines if line.strip()), name)
        values = (
            (tr("line {number}", number=n), _parse(line.removesuffix(","), name))
            for n, line in enumerate(map(str.strip, lines), 1)
            if line
        )
    for where, value in values:
        if isinstance(value, dict):
            yield where, value
        elif isinstance(value, msgspec.DecodeError):
            yield Skipped(where, tr("it is not one whole JSON row: {cause}", cause=value))
        else:
            yield Skipped(where, tr("it is not a set of named fields in curly brackets"))


def _parse(text: str, name: str) -> object:
    """The value, or the DecodeError."""
    try:
        value = _JSON.decode(text)
        if text.count("[") + text.count("{") <= limits.NESTING or not _too_deep(value):
            return value
    except msgspec.DecodeError as error:
        return error
    except RecursionError:
        pass
    raise InputError(
        tr("{file} is nested deeper than the limit of {limit}.", file=name, limit=limits.NESTING)
    )


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    return any(isinstance(child, dict | list) for child in level)


def check_count(rows: int, name: str) -> None:
    if rows > limits.QUESTIONS:
        raise InputError(
            tr(
                "{file} holds more than the limit of {limit:,} questions. Split it into parts.",
                file=name,
                limit=limits.QUESTIONS,
            )
        )
