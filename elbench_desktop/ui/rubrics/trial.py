"""Try on one answer."""

import asyncio

from PySide6.QtWidgets import QWidget

from elbench_desktop.app.costs.wording import cost_text
from elbench_desktop.app.experiments import simulated_judge
from elbench_desktop.app.judging.rubric_trial import plan_trial, run_trial
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.core.rubrics import criterion_label
from elbench_desktop.core.runs import Plan
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.consent import agrees_to_send_keys
from elbench_desktop.ui.controls import disabled, drop_down, text_area
from elbench_desktop.ui.models.page import show_models_page
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.rubrics.form import RubricForm
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say, scrolling

_TYPING_PAUSE = 0.2  # seconds


def _findings(grade: Grade) -> str:
    marks = (
        tr(
            "{name}: {mark:g} of {most:g}",
            name=criterion_label(one.name),
            mark=one.mark,
            most=one.out_of,
        )
        for one in grade.criteria
    )
    broken, kept = (
        [f"{check.label}\n{check.reason}" for check in grade.rules if check.broken is wanted]
        for wanted in (True, False)
    )
    return "\n\n".join([*broken, "\n".join(marks), grade.reason, *kept])


def _headline(grade: Grade) -> str:
    if any(check.broken for check in grade.rules):
        return tr("Fails: it breaks a rule")
    if grade.passed:
        return tr("Passes with {score:.0%}", score=grade.score)
    return tr("Fails with {score:.0%}", score=grade.score)


class TrialPane(QWidget):
    def __init__(self, workspace: Workspace, form: RubricForm) -> None:
        super().__init__()
        self._workspace, self._form = workspace, form
        self._judges: list[ModelSpec] = []
        self._pricing: asyncio.Task[object] | None = None
        self._question = text_area(2, tr("Question"), tr("What the pupil asked"))
        self._answer = text_area(4, tr("Answer"), tr("Type or paste an answer"))
        self._judge = drop_down(tr("Judge"))
        self._price, self._headline, self._findings = label(), label(), label()
        self._note = label(look="muted")
        self._go = button(tr("Mark this answer"), lambda: spawn(self._mark(), self))
        add = button(tr("Add a model…"), lambda: spawn(self._add_model(), self))
        choice = row(label(tr("Judge"), wrap=False), self._judge)
        choice.setStretch(1, 1)
        judge_row = column(choice, row(STRETCH, add))
        self.setLayout(
            column(
                label(tr("Try on one answer"), "heading"),
                self._question,
                self._answer,
                judge_row,
                self._price,
                row(self._go, STRETCH),
                scrolling(panel(column(self._headline, self._note, self._findings, STRETCH))),
            )
        )
        for box in (self._question, self._answer):
            box.textChanged.connect(self._edited)
        self._judge.currentIndexChanged.connect(self._edited)
        form.changed.connect(self._edited)
        spawn(self._list_judges(), self)

    def clear(self) -> None:
        for shown in (self._headline, self._note, self._findings):
            say(shown, "")
        self._reprice()

    async def _list_judges(self) -> None:
        saved = await asyncio.to_thread(self._workspace.models.all)
        self._judges = [*(spec for spec in saved if not spec.pasted), simulated_judge()]
        self._judge.clear()
        self._judge.addItems([judge.id for judge in self._judges])

    async def _add_model(self) -> None:
        await show_models_page(self, Shelf(self._workspace))
        await self._list_judges()

    def _edited(self) -> None:
        if self._findings.text():
            say(self._note, tr("These marks are from before your last change."), "muted")
        self._reprice()

    def _reprice(self) -> None:
        if self._pricing:
            self._pricing.cancel()
        if self._judges:
            self._pricing = spawn(self._show_price(), self)

    def _texts(self) -> tuple[str, str]:
        return self._question.toPlainText().strip(), self._answer.toPlainText().strip()

    def _chosen_judge(self) -> ModelSpec:
        return self._judges[self._judge.currentIndex()]

    async def _plan(self) -> Plan:
        rubric, (question, answer) = self._form.rubric(), self._texts()
        judge, home = self._chosen_judge(), self._workspace.home
        return await asyncio.to_thread(plan_trial, rubric, question, answer, judge, home)

    async def _show_price(self) -> None:
        await asyncio.sleep(_TYPING_PAUSE)
        if self._chosen_judge().simulated:
            say(self._price, tr("Free, but a simulated judge makes its marks up."), "muted")
            return
        try:
            estimate = await asyncio.to_thread(self._workspace.estimate, await self._plan())
        except UserError:  # half written; marking says what is missing
            say(self._price, tr("The price shows once the rubric is complete."), "muted")
            return
        say(self._price, tr("Price of one try: {cost}", cost=cost_text(estimate.cost_usd)))

    async def _mark(self) -> None:
        self.clear()
        with disabled(self._go):
            try:
                await self._show_marks()
            except UserError as error:
                say(self._headline, str(error), "problem")

    async def _show_marks(self) -> None:
        if not all(self._texts()):
            raise InputError(tr("Type or paste a question and an answer first."))
        workspace, marked = self._workspace, (self._form.draft(), self._texts())
        plan = await self._plan()
        if not await agrees_to_send_keys(self, workspace.accounts, plan.experiment.judge):
            return
        say(self._headline, tr("The judge is marking…"), "muted")
        grade, usd = await run_trial(plan, workspace.keys, workspace.home)
        say(self._headline, _headline(grade), "good" if grade.passed else "problem")
        say(self._findings, _findings(grade))
        if usd:
            say(self._note, tr("This try cost {cost}.", cost=money_text(usd)), "muted")
        if marked != (self._form.draft(), self._texts()):
            self._edited()
