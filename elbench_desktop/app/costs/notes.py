"""What an estimate leaves out: the cells that will be skipped, and what nobody knows yet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from elbench_desktop.core.costs import SkippedCells
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.plan import roles_needed
from elbench_desktop.engine.room import fits
from elbench_desktop.providers.catalogue import listed_window
from elbench_desktop.stats.stopping import stages


def skipped_cells(plan: Plan) -> tuple[SkippedCells, ...]:
    long = [item for item in plan.items if item.long_input_tokens]
    return tuple(
        SkippedCells(
            model_id=spec.id,
            cells=len(lengths),
            context_lengths=tuple(sorted(set(lengths))),
            context_window=spec.context_window or 0,
        )
        for spec in plan.experiment.models
        if (lengths := [item.metadata["context_length"] for item in long if not fits(spec, item)])
    )


def notes(
    plan: Plan, unknown_prices: Sequence[str], skipped: Sequence[SkippedCells], home: Path
) -> Iterator[str]:
    experiment = plan.experiment
    for model_id in unknown_prices:
        yield tr("The price of {model} is unknown.", model=model_id)
    for spec in experiment.products:
        yield tr("{model} has no API: you collect its replies by hand.", model=spec.id)
    for cells in skipped:
        yield tr_count(
            "{model} skips {count} text, too long for its window of {window:,} tokens.",
            "{model} skips {count} texts, too long for its window of {window:,} tokens.",
            cells.cells,
            model=cells.model_id,
            window=cells.context_window,
        )
    longest = max(item.long_input_tokens for item in plan.items)
    for spec in experiment.models:
        if longest and not (spec.context_window or spec.simulated):
            window = listed_window(spec, home)
            if window is None or window < 2 * longest:
                yield tr(
                    "It is not known whether {model} can read the longest texts. All are sent, "
                    "and one that it refuses is shown as too long, not as wrong.",
                    model=spec.id,
                )
    if len(cut := stages(plan)) > 1:
        yield tr(
            "These figures are for all {total:,} questions. If the result is clear, the run stops "
            "sooner, after {first:,} at the earliest.",
            total=len(plan.items),
            first=len(cut[0]),
        )
    needed = roles_needed(plan)
    if Role.JUDGE in needed and not experiment.judge:
        yield tr("No judge is chosen, so marking the open answers is not counted.")
    if Role.STUDENT in needed and not (experiment.student or experiment.judge):
        yield tr("No model plays the pupil yet, so its turns are not counted.")
