"""From a haystack test's settings to its items: one for each length, depth and trial."""

from itertools import islice, product
from pathlib import Path

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import HaystackTest
from elbench_desktop.core.items import Item, Module, Part, Selection, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest, seeded
from elbench_desktop.suites.haystack.builder import Builder
from elbench_desktop.suites.haystack.needles import Needle, invent_needles
from elbench_desktop.suites.haystack.source import load_source


def select_haystack(test: HaystackTest, seed: int, home: Path) -> Selection:
    settings = test.haystack
    lengths = sorted(set(settings.context_lengths))
    depths = sorted({float(depth) for depth in settings.depth_percents})
    trials = settings.trials_per_cell
    if len(lengths) * len(depths) * trials > limits.ATTEMPTS:
        raise InputError(
            tr(
                "The grid holds more than the limit of {limit:,} tests. Use fewer lengths, "
                "depths or trials.",
                limit=limits.ATTEMPTS,
            )
        )
    source = load_source(settings, seed, home)
    builder = Builder(source.index, digest(source.stored), source.language)
    file = settings.source.name if settings.source else ""
    identity = digest([file, builder.document, source.language, lengths, depths, trials])
    part = Part(
        id=f"{settings.task}-{identity[:8]}",
        title=tr("Finding a fact in {file}", file=file) if file else tr("Finding a hidden fact"),
        suite="haystack",
        module=Module("haystack", tr("Long documents")),
        source_file=file or "generated",
        task=settings.task,
        language=source.language,
    )
    needles = invent_needles(seeded("needles", seed), source.language, source.original)
    items = tuple(
        _item(builder, part, needle, length, depth, trial)
        for trial, needle in enumerate(islice(needles, trials), start=1)
        for length, depth in product(lengths, depths)
    )
    documents = {builder.document: source.stored}
    return Selection(parts=(part,), items=items, documents=documents, notes=source.notes)


def _item(
    builder: Builder, part: Part, needle: Needle, length: int, depth: float, trial: int
) -> Item:
    built = builder.build(length, [(depth, needle.text)], needle.question)
    return Item(
        sample_id=f"{length}-{depth}-{trial}",
        part=part.id,
        prompt=needle.question,
        # By way of JSON, so that an item read back from the store equals this one.
        solver=Step("haystack", msgspec.json.decode(msgspec.json.encode(built.recipe))),
        grader=Step("needle"),
        reference=needle.answer,
        metadata={
            "context_length": length,
            "depth": depth,
            "actual_depth": round(built.depths[0], 4),
            "needle_texts": [needle.text],
        },
        cluster=needle.text,
        long_input_tokens=built.tokens,
    )
