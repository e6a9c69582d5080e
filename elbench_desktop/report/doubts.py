"""The keys worth a second look, in the same words for the window and the report."""

from elbench_desktop.core.figures import Doubt
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Plan
from elbench_desktop.report.content import Box, Table

_QUESTION_CHARS = 160


def doubts_table(plan: Plan, doubts: tuple[Doubt, ...]) -> Table:
    return Table(
        id="doubts",
        title=tr("Keys worth a second look"),
        columns=(tr("Question"), tr("Your key"), tr("The models' answer")),
        rows=tuple(_row(plan, doubt) for doubt in doubts),
        notes=(
            tr(
                "On these questions the models agree with each other against the key. Either the "
                "key is wrong, or they share a mistake. The scores use the key as it was. If you "
                "correct it and run again, the same answers are reused at no cost."
            ),
        ),
    )


def _row(plan: Plan, doubt: Doubt) -> tuple[Box, ...]:
    item = plan.items[doubt.position]
    question = " ".join(item.prompt.split())
    agreement = tr("{count} of {total} models", count=doubt.agreeing, total=doubt.answered)
    return (
        Box(
            question[:_QUESTION_CHARS],
            (f"{tr_title(plan.parts[item.part].title)} · {item.sample_id}",),
        ),
        Box(item.reference),
        Box(doubt.answer, (agreement,)),
    )
