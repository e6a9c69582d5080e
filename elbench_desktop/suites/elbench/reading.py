"""A registered file as items, by its field mapping and its route to a grader."""

import re
from collections import Counter
from typing import Any, NamedTuple

from msgspec.structs import replace

from elbench_desktop.core.inventory import Skipped
from elbench_desktop.core.items import Item, Role, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.choices import read_key, read_options, with_options
from elbench_desktop.suites.elbench.registry import Extract, FieldMapping, Registry, Route
from elbench_desktop.suites.rows import BadRow, Row, as_text, read_rows, with_floats


class Contents(NamedTuple):
    items: tuple[Item, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def read_items(data: bytes, key: str, registry: Registry) -> Contents:
    file = registry.files[key]
    mapping, route = registry.mappings[file.mapping], registry.routes[file.task]
    items: list[Item] = []
    skipped: list[Skipped] = []
    uses: Counter[str] = Counter()
    for entry in read_rows(data, file.name):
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
    return Contents(tuple(items), tuple(skipped))


def _item(row: Row, part: str, mapping: FieldMapping, route: Route) -> Item:
    question = _text(row, mapping.question)
    if not question:
        raise BadRow(tr("it has no “question”"))
    options = read_options(_value(row, mapping.choices)) if mapping.choices else ()
    prompt = with_options(question, options)
    grader, reference = _marking(row, options, mapping, route)
    params: dict[str, Any] = {}
    if mapping.instruction:
        params["text"] = f"{prompt}\n\n{mapping.instruction}"
    if mapping.max_tokens:
        params["max_tokens"] = mapping.max_tokens
    name = "-".join(_text(row, field) for field in mapping.id) or digest(prompt)[:12]
    topic = _text(row, mapping.topic)
    return Item(
        sample_id=f"{part}-{name}",
        part=part,
        prompt=prompt,
        solver=Step("question", params),
        grader=grader,
        reference=reference,
        topic=mapping.topic_names.get(topic, topic),
        metadata={field: with_floats(row[field]) for field in mapping.metadata if field in row},
        score_if_blocked=route.score_if_blocked,
    )


def _marking(
    row: Row, options: tuple[str, ...], mapping: FieldMapping, route: Route
) -> tuple[Step, str]:
    if route.grader in ("choice", "multi_choice"):
        if not options:
            raise BadRow(tr("a choice question needs “choices”"))
        several = route.grader == "multi_choice"
        key = read_key(_value(row, mapping.answer), options, several=several)
        return Step(route.grader, {"options": list(options)}), key
    answer = _text(row, mapping.answer)
    if route.grader == "rubric":
        return Step("rubric", {"rubric": route.rubric}, needs=Role.JUDGE), answer
    if not answer:
        raise BadRow(tr("a question of type {type} needs an “answer”", type=route.grader))
    params = {"accepted": [answer]} if route.grader == "short_text" else {}
    return Step(route.grader, params), answer


def _text(row: Row, source: str | Extract | None) -> str:
    return as_text(
        _value(row, source), source.field if isinstance(source, Extract) else source or ""
    )


def _value(row: Row, source: str | Extract | None) -> object:
    if source is None:
        return None
    if isinstance(source, Extract):
        found = re.search(source.pattern, _text(row, source.field))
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
