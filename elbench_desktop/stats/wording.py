"""The few phrases that verdicts, grids and reports share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from elbench_desktop.core.figures import ModelScores
from elbench_desktop.core.language import in_a_list, in_clauses, tr
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Results
from elbench_desktop.stats.tallies import simulated_models

MOST_NAMED = 3  # models in one sentence


class Words(NamedTuple):
    headline: str  # such as "at least 40 pages"
    text: str  # whole sentences: the cause, and how sure it is


def first_few(clauses: Sequence[str]) -> str:
    more = len(clauses) - MOST_NAMED
    rest = [tr("and {count} more", count=more)] if more > 0 else []
    return in_clauses([*clauses[:MOST_NAMED], *rest])


def labelled(model_id: str, simulated: bool) -> str:
    if not simulated or model_id.casefold().startswith(tr("simulated")):
        return model_id
    return tr("{model} (simulated)", model=model_id)


def model_names(results: Results) -> dict[str, str]:
    simulated = simulated_models(results)
    return {m.id: labelled(m.id, m.id in simulated) for m in results.plan.experiment.models}


def model_label(model: ModelScores) -> str:
    return labelled(model.id, model.simulated)


def label_with_origin(model: ModelScores) -> str:
    """For a row that has no small print in which to say that the replies were pasted in."""
    name = model_label(model)
    return tr("{model} (pasted in)", model=name) if model.pasted else name


def status_counts(counts: Mapping[Status, int]) -> str:
    return in_a_list(
        tr("{count} {status}", count=f"{counts[status]:,}", status=status.label)
        for status in Status
        if counts.get(status)
    )
