"""The few phrases that verdicts, grids and reports share."""

from collections.abc import Mapping

from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.marks import Status


def labelled(model_id: str, simulated: bool) -> str:
    if not simulated or model_id.casefold().startswith(tr("simulated")):
        return model_id
    return tr("{model} (simulated)", model=model_id)


def status_counts(counts: Mapping[Status, int]) -> str:
    return in_a_list(
        tr("{count} {status}", count=f"{counts[status]:,}", status=status.label)
        for status in Status
        if counts.get(status)
    )
