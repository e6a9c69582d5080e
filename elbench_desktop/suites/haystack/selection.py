"""From a haystack test's settings to its items: one for each puzzle, length and depth."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import HaystackTest
from elbench_desktop.core.haystack import Haystack, Placement, Scoring
from elbench_desktop.core.items import Item, Module, Part, Role, Selection, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest, seeded
from elbench_desktop.suites.haystack.builder import Builder
from elbench_desktop.suites.haystack.own_needles import own_notes, own_trials
from elbench_desktop.suites.haystack.placement import lay_out, sweeps
from elbench_desktop.suites.haystack.puzzle import Puzzle
from elbench_desktop.suites.haystack.source import Source, load_source
from elbench_desktop.suites.haystack.tasks.registry import TASKS
from elbench_desktop.suites.haystack.trials import invented_notes, invented_trials, needle_counts

_QUESTIONS_PER_LENGTH = 5


def select_haystack(test: HaystackTest, seed: int, home: Path) -> Selection:
    settings = _tidied(test.haystack)
    counts = [len(settings.needles)] if settings.needles else needle_counts(settings)
    cells = len(settings.context_lengths) * len(settings.depth_percents)
    if cells * len(counts) * (len(settings.needles) or settings.trials_per_cell) > limits.ATTEMPTS:
        raise InputError(
            tr(
                "The grid holds more than the limit of {limit:,} tests. Use fewer lengths, "
                "depths or trials.",
                limit=limits.ATTEMPTS,
            )
        )
    source = load_source(settings, seed, home)
    step = min((b - a for a, b in pairwise(settings.depth_percents)), default=1)
    builder = Builder(source.index, digest(source.stored), source.language, step)
    texts = (source.original or source.stored,)
    parts: list[Part] = []
    items: list[Item] = []
    for count in counts:
        if settings.needles:
            trials = own_trials(settings, source.stored)
        else:
            trials = invented_trials(settings, count, seed, source.language, texts)
            if (needed := _trials_for_a_search(settings, trials[0][0])) > len(trials):
                more = settings.model_copy(update={"trials_per_cell": needed})
                trials = invented_trials(more, count, seed, source.language, texts)
        parts.append(_part(settings, source, builder.document, count, name_count=len(counts) > 1))
        for trial, puzzles in enumerate(trials, start=1):
            items += _items(settings, builder, parts[-1], trial, puzzles)
    notes = own_notes(settings, source.stored) if settings.needles else invented_notes(settings)
    return Selection(
        parts=tuple(parts),
        items=tuple(items),
        documents={builder.document: source.stored},
        notes=(*source.notes, *notes),
    )


def _trials_for_a_search(settings: Haystack, puzzle: Puzzle) -> int:
    """One or two questions at a length cannot show whether it holds, so a search gets more."""
    placement = _placement(settings)
    rows = len(settings.depth_percents) if sweeps(placement, puzzle) else 1
    return math.ceil(_QUESTIONS_PER_LENGTH / rows) if settings.find_limit and rows < 3 else 1


def _placement(settings: Haystack) -> Placement:
    return settings.depth_distribution or TASKS[settings.task].placement


def _tidied(settings: Haystack) -> Haystack:
    return settings.model_copy(
        update={
            "context_lengths": tuple(sorted(set(settings.context_lengths))),
            "depth_percents": tuple(sorted({float(depth) for depth in settings.depth_percents})),
        }
    )


def _part(
    settings: Haystack, source: Source, document: str, count: int, *, name_count: bool
) -> Part:
    title = TASKS[settings.task].title()
    if name_count:
        title = tr("{task} ({count} hidden)", task=title, count=count)
    if settings.source or settings.online:
        title = tr("{task} in {file}", task=title, file=source.name)
    chosen = settings.model_dump(mode="json", exclude={"source", "num_needles"})
    return Part(
        id=f"{settings.task}-{digest([source.name, document, chosen, count])[:8]}",
        title=title,
        suite="haystack",
        module=Module("haystack", tr("Long documents")),
        source_file=source.name if settings.source or settings.online else "generated",
        task=settings.task,
        language=source.language,
        tokens_per_page=source.tokens_per_page,
        own_pages=source.own_pages,
        searched=settings.find_limit,
    )


def _items(
    settings: Haystack, builder: Builder, part: Part, trial: int, puzzles: Sequence[Puzzle]
) -> Iterator[Item]:
    placement = _placement(settings)
    cluster = digest([puzzles[0].needles, puzzles[0].lookalikes])[:12]
    for number, puzzle in enumerate(puzzles, start=1):
        grader = _grader(puzzle, settings.scoring)
        suffix = f"-{number}" if len(puzzles) > 1 else ""
        rows = settings.depth_percents if sweeps(placement, puzzle) else (None,)
        for depth in rows:
            spots = lay_out(puzzle, placement, depth, seeded("placement", cluster))
            needles = [(spot.depth, spot.text) for spot in spots]
            texts = [spot.text for spot in spots]
            for length in settings.context_lengths:
                built = builder.build(length, needles, puzzle.question)
                needed = [at for at, spot in zip(built.depths, spots, strict=True) if spot.needed]
                yield Item(
                    sample_id=f"{length}-{'spread' if depth is None else depth}-{trial}{suffix}",
                    part=part.id,
                    prompt=puzzle.question,
                    # By way of JSON, so that an item read back from the store equals this one.
                    solver=Step("haystack", msgspec.json.decode(msgspec.json.encode(built.recipe))),
                    grader=grader,
                    reference=puzzle.reference or "; ".join(puzzle.answers),
                    metadata={
                        "context_length": length,
                        "depth": depth,
                        "actual_depth": round(fmean(needed), 4),
                        "actual_depths": [round(at, 4) for at in built.depths],
                        "needle_texts": texts,
                        "needle_count": len(texts),
                        "trial": trial,
                        **puzzle.metadata,
                    },
                    cluster=cluster,
                    long_input_tokens=built.tokens,
                )


def _grader(puzzle: Puzzle, scoring: Scoring) -> Step:
    params = {
        "match": puzzle.match,
        "answers": list(puzzle.answers),
        "decoys": list(puzzle.decoys),
        "method": scoring.method,
        "tolerance": scoring.numeric_tolerance,
        "threshold": scoring.semantic_threshold,
    }
    return Step("needle", params, needs=Role.JUDGE if scoring.method == "judge" else None)
