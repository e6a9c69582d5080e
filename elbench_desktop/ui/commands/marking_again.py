"""Choosing other judges, or another rubric, for the answers of a stored run."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from elbench_desktop.app.experiments import simulated_judge
from elbench_desktop.app.judging.regrading import replaceable_rubrics, with_rubrics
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
from elbench_desktop.ui.rubrics.chooser import RubricChooser
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, scrolling


async def choose_new_marking(
    parent: QWidget, workspace: Workspace, results: Results
) -> tuple[list[ModelSpec], str | Path | None]:
    """The judges and any other rubric. No judges if the user thinks better of it."""
    experiment = results.plan.experiment
    answers = judged_questions(results.plan) * len(experiment.models) * experiment.trials
    if not answers:
        raise InputError(
            tr("Every question of this run is marked by its answer key, so no judge is needed.")
        )
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Mark again with another judge or rubric"))
    dialog.resize(680, 560)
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
    replaceable = replaceable_rubrics(results.plan)
    follows_edits = all(results.plan.rubrics[name].source for name in replaceable)
    same = tr("The same rubric, as it reads now") if follows_edits else tr("The same rubric")
    rubric = RubricChooser(workspace, None, same)
    rubric_row = panel(column(label(tr("Rubric for your own questions"), "strong"), rubric))

    async def price() -> None:
        chosen = rubric.chosen
        plan = await asyncio.to_thread(with_rubrics, results.plan, chosen, workspace.home)
        if chosen == rubric.chosen:
            await estimate.begin(plan, tests=plan.experiment.tests)

    rubric.changed.connect(lambda _: spawn(price(), dialog))
    dialog.setLayout(
        column(
            label(results.info.name, "heading"),
            label(tr("The tested models are not asked again. The new marks replace the old.")),
            label(size, "muted"),
            rubric_row,
            label(tr("Judges"), "strong"),
            scrolling(panel(column(judges, STRETCH))),
            judges.caution,
            cost,
            row(button(tr("Cancel"), dialog.reject), STRETCH, start),
            margin=22,
        )
    )
    rubric_row.setVisible(bool(replaceable))
    draft.setParent(dialog)
    await judges.refresh()
    judges.choose([judges.bystander(avoid=experiment.judge) or simulated_judge()])
    suggested = judges.chosen()

    def keep_the_judge() -> None:
        """With the rubric alone changed, the new marks show what the rubric does."""
        if experiment.judge and judges.chosen() == suggested:
            judges.choose(experiment.judge)

    rubric.changed.connect(lambda _: keep_the_judge())
    await estimate.begin(results.plan)
    return (judges.chosen() if await accepted(dialog) else []), rubric.chosen
