"""The content of the one-page memo for a school board. It quotes no question and no answer."""

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.language import tr
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Results
from elbench_desktop.report.content import Document, Section
from elbench_desktop.report.findings import dates_text, made_with, verdict_callout


def memo(results: Results, summary: Summary, use: PupilUse) -> Document:
    return Document(
        kicker=tr("Memo for the school board"),
        title=results.info.name,
        subtitle=dates_text(results),
        sections=(Section("verdict", tr("Recommendation"), (verdict_callout(summary.verdict),)),),
        footer=made_with(results),
    )
