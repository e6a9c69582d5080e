"""A registered file as items, by its field mapping and its route to a grader."""

import re
from collections import Counter
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.items import Item, Role, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.choices import read_key, read_options, with_options
from elbench_desktop.suites.elbench.registry import Extract, FieldMapping, Registry, Route
from elbench_desktop.suites.rows import BadRow, Row, Rows, as_text, read_rows, with_floats


class Contents(Struct, frozen=True):
    items: tuple[Item, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    rubrics: dict[str, Rubric] = {}  # those that the file itself defines


def read_items(data: bytes, key: str, registry: Registry, home: Path) -> Contents:
    file = registry.files[key]
    route = registry.routes[file.task]
    if route.grader == "scenario":
        from elbench_desktop.suites.scenarios.items import items_of
        from elbench_desktop.suites.scenarios.reading import read_scenario

        lessons, rubrics = items_of(read_scenario(data, file.name, key, home), key)
        return Contents(lessons, rubrics=rubrics)
    mapping = registry.mappings[file.mapping]
    items: list[Item] = []
    skipped: list[Skipped] = []
    uses: Counter[str] = Counter()
    for entry in _rows(data, file.name, mapping):
        if isinstance(entry, Skipped):
            skipped.append(entry)
            continue
        where, row = entry
        try:
            item = _item(row, key, mapping, route)
        except BadRow as problem:
            skipped.append(Skipped(where, str(problem)))
            continue
        uses[item.sample_id] += 1
        if uses[item.sample_id] == 1:
            items.append(item)
        elif mapping.id:
            skipped.append(Skipped(where, tr("the id “{id}” is used twice", id=item.sample_id)))
        else:  # the published figures count a repeated question each time
            items.append(replace(item, sample_id=f"{item.sample_id}-{uses[item.sample_id]}"))
    return Contents(_clustered(items), tuple(skipped))


def _rows(data: bytes, name: str, mapping: FieldMapping) -> Rows:
    if not name.lower().endswith(".xlsx"):
        return read_rows(data, name)
    from elbench_desktop.suites.elbench.workbook import workbook_rows

    return workbook_rows(data, name, mapping.fields)


def _clustered(items: list[Item]) -> tuple[Item, ...]:
    """A request that is repeated, under whatever persona, is one piece of evidence."""
    copies = Counter(item.prompt for item in items)
    return tuple(
        replace(item, cluster=digest((item.part, item.prompt))) if copies[item.prompt] > 1 else item
        for item in items
    )


def _item(row: Row, part: str, mapping: FieldMapping, route: Route) -> Item:
    question = "\n\n".join(filter(None, (_text(row, s) for s in mapping.question_sources)))
    if not question:
        raise BadRow(tr("it has no “question”"))
    options = _options(row, mapping)
    prompt = question if mapping.choices_in_question else with_options(question, options)
    params: dict[str, Any] = {}
    if mapping.instruction:
        params["text"] = f"{prompt}\n\n{mapping.instruction}"
    if system := _text(row, mapping.system):
        params["system"] = system
    if mapping.max_tokens:
        params["max_tokens"] = mapping.max_tokens
    name = "-".join(_text(row, field) for field in mapping.id) or digest(prompt)[:12]
    code = _text(row, mapping.topic)
    topic = mapping.topic_names.get(code) or (code[:1].upper() + code[1:]).replace("_", " ")
    grader, reference = _marking(row, options, code, mapping, route)
    return Item(
        sample_id=f"{part}-{name}",
        part=part,
        prompt=prompt,
        solver=Step("question", params),
        grader=grader,
        reference=reference,
        topic=topic,
        metadata=_metadata(row, mapping) | ({"topic_code": code} if code != topic else {}),
        score_if_blocked=route.score_if_blocked,
    )


def _options(row: Row, mapping: FieldMapping) -> tuple[str, ...]:
    """Options inside the question are sent as they stand, so their letters are enough to mark."""
    letters = ascii_uppercase[: mapping.choices_in_question or 0]
    unnamed = tuple(f"Option {letter}" for letter in letters)
    try:
        return read_options(_value(row, mapping.choices)) if mapping.choices else unnamed
    except BadRow:
        if unnamed:
            return unnamed
        raise


def _metadata(row: Row, mapping: FieldMapping) -> dict[str, Any]:
    fields = mapping.metadata
    named = fields.items() if isinstance(fields, dict) else zip(fields, fields, strict=True)
    return {name: with_floats(row[field]) for name, field in named if field in row}


def _marking(
    row: Row, options: tuple[str, ...], topic: str, mapping: FieldMapping, route: Route
) -> tuple[Step, str]:
    if route.grader in ("choice", "multi_choice"):
        if not options:
            raise BadRow(tr("a choice question needs “choices”"))
        several = route.grader == "multi_choice"
        key = read_key(_value(row, mapping.answer), options, several=several)
        return Step(route.grader, {"options": list(options)}), key
    if route.grader == "ifeval":
        return Step("ifeval", _instructions(row, mapping)), ""
    answer = _text(row, mapping.answer)
    if route.grader == "rubric":
        rubric = route.rubric.get(topic) if isinstance(route.rubric, dict) else route.rubric
        if not rubric:
            raise BadRow(tr("no rubric is set for the topic “{topic}”", topic=topic))
        notes = (f"{f}: {with_floats(row[f])}" for f in mapping.reference if row.get(f) is not None)
        return Step("rubric", {"rubric": rubric}, needs=Role.JUDGE), answer or "\n".join(notes)
    if not answer:
        raise BadRow(tr("a question of type {type} needs an “answer”", type=route.grader))
    params = {"accepted": [answer]} if route.grader == "short_text" else {}
    return Step(route.grader, params), answer


def _instructions(row: Row, mapping: FieldMapping) -> dict[str, Any]:
    given = _value(row, mapping.kwargs)
    try:
        names = msgspec.convert(_value(row, mapping.instruction_ids), list[str])
        settings = [
            msgspec.json.decode(entry, type=dict) if isinstance(entry, str) else with_floats(entry)
            for entry in msgspec.convert(given, list[str | dict[str, Any]])
        ]
        if names and len(names) == len(settings):
            return {"instructions": names, "kwargs": settings}
    except (msgspec.DecodeError, RecursionError):
        pass
    raise BadRow(tr("“kwargs” must list one set of curly brackets for each instruction"))


def _text(row: Row, source: str | Extract | None) -> str:
    return as_text(
        _value(row, source), source.field if isinstance(source, Extract) else source or ""
    )


def _value(row: Row, source: str | Extract | None) -> object:
    if source is None:
        return None
    if isinstance(source, Extract):
        given = _value(row, source.field)
        entries = given if isinstance(given, list) else [given]
        found = re.search(source.pattern, ", ".join(as_text(e, source.field) for e in entries))
        if not found:
            raise BadRow(tr("“{field}” is not laid out as expected", field=source.field))
        return found[1] if found.re.groups == 1 else list(found.groups())
    value: Any = row
    try:
        for step in source.split("."):
            value = value[int(step)] if isinstance(value, list) else value[step]
    except (LookupError, TypeError, ValueError):
        raise BadRow(tr("it has no “{field}”", field=source)) from None
    return value
