"""The few phrases that verdicts, grids and reports share."""

from collections.abc import Mapping

from elbench_desktop.core.figures import ModelScores
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.marks import Status


def labelled(model_id: str, simulated: bool) -> str:
    if not simulated or model_id.casefold().startswith(tr("simulated")):
        return model_id
    return tr("{model} (simulated)", model=model_id)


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
