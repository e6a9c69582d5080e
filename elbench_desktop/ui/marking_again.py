"""Choosing other judges for the answers of a stored run."""

from PySide6.QtWidgets import QDialog, QWidget

from elbench_desktop.app.experiments import simulated_judge
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Results
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.editor.cost_table import helpers_cost_text
from elbench_desktop.ui.editor.draft import Draft, values_of
from elbench_desktop.ui.editor.judge_list import JudgeList
from elbench_desktop.ui.editor.live_estimate import LiveEstimate
from elbench_desktop.ui.editor.outlook import judged_questions
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, scrolling


async def choose_new_judges(
    parent: QWidget, workspace: Workspace, results: Results
) -> list[ModelSpec]:
    """Empty if the user thinks better of it."""
    experiment = results.plan.experiment
    answers = judged_questions(results.plan) * len(experiment.models) * experiment.trials
    if not answers:
        raise InputError(
            tr("Every question of this run is marked by its answer key, so no judge is needed.")
        )
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Mark again with another judge"))
    dialog.resize(620, 480)
    draft = Draft(workspace, values_of(experiment))
    judges = JudgeList(draft)
    start = button(tr("Mark again"), dialog.accept, primary=True)
    draft.changed.connect(lambda: start.setEnabled(bool(judges.chosen())))
    size = tr_count(
        "Each ticked judge is sent {count} answer with its question, and may charge for it.",
        "Each ticked judge is sent up to {count} answers with their questions, and may charge "
        "for each.",
        answers,
    )
    cost, estimate = label(look="strong"), LiveEstimate(dialog, draft)
    estimate.changed.connect(lambda figures: cost.setText(helpers_cost_text(figures, Role.JUDGE)))
    dialog.setLayout(
        column(
            label(results.info.name, "heading"),
            label(tr("The tested models are not asked again. The new marks replace the old.")),
            label(size, "muted"),
            scrolling(panel(column(judges, STRETCH))),
            cost,
            judges.caution,
            row(button(tr("Cancel"), dialog.reject), STRETCH, start),
            margin=22,
        )
    )
    draft.setParent(dialog)
    await judges.refresh()
    judges.choose([judges.bystander(avoid=experiment.judge) or simulated_judge()])
    await estimate.begin(results.plan)
    return judges.chosen() if await accepted(dialog) else []
