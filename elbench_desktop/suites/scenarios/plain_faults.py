"""What is wrong with a scenario file, in plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import ValidationError

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr


@contextmanager
def naming_faults(file_name: str) -> Iterator[None]:
    try:
        yield
    except (ValidationError, InputError) as error:
        raise InputError(
            tr(
                "{file} cannot be used as a teaching scenario: {cause}. "
                "Nothing was changed. Correct the file and try again.",
                file=file_name,
                cause=_plain(str(error)) if isinstance(error, ValidationError) else error,
            )
        ) from None


def _plain(message: str) -> str:
    fault, *path = re.split(r" - at (?:`key` in )?`\$", message, maxsplit=1)
    steps = [
        tr("entry {number}", number=int(index) + 1) if index else f"“{name}”"
        for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", "".join(path))
    ]
    place = ", ".join(steps) or tr("the file")
    quoted = fault.partition("`")[2].partition("`")[0]
    if fault.startswith("Object missing"):
        return tr("{place} has no “{name}”", place=place, name=quoted)
    if fault.startswith("Object contains unknown"):
        return tr("{place} has “{name}”, which is not a setting there", place=place, name=quoted)
    if bound := re.search(r"([<>])= (\d+)", fault):
        if bound[1] == ">":
            return tr("{place} must be {number} or more", place=place, number=bound[2])
        return tr("{place} must be {number} or less", place=place, number=bound[2])
    if "[...]" in message or "`key`" in message:
        place = tr("something under {place}", place=place)
    kinds = {
        "str": tr("text (in quotes if it holds a colon or starts with a bracket)"),
        "int": tr("a whole number"),
        "float": tr("a number"),
        "bool": tr("true or false"),
        "array": tr("a list, with “- ” before each entry"),
        "object": tr("written as “name: value” lines"),
    }
    if fault.startswith("Expected") and (kind := kinds.get(quoted.split(" | ")[0])):
        return tr("{place} must be {kind}", place=place, kind=kind)
    return tr("{place} has a value that is not allowed there", place=place)
