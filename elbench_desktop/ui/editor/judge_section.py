"""Who marks the answers that no answer key can mark, and who plays the pupil."""

from elbench_desktop.app.experiments import simulated_judge
from elbench_desktop.core.costs import CostEstimate
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.ui.controls import tick_box
from elbench_desktop.ui.editor.cost_table import helpers_cost_text
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.judge_list import JudgeList
from elbench_desktop.ui.editor.live_estimate import LiveEstimate
from elbench_desktop.ui.editor.model_list import chosen_models
from elbench_desktop.ui.editor.outlook import dialogues, judged_questions
from elbench_desktop.ui.editor.pupil_choice import PupilChoice, scripted_pupil
from elbench_desktop.ui.widgets import column, label, panel, say


class JudgeSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._needed = self._pupil_needed = False
        self._suggested: list[ModelSpec] = []
        self._suggested_pupil: list[ModelSpec] = []
        self._need = label(tr("A second model, the judge, marks open questions."), "muted")
        self._list = JudgeList(draft)
        self._pupil = PupilChoice(draft)
        self._later = tick_box(
            tr("Collect answers now, mark later"), draft.get("mark_later", False), self._postpone
        )
        advice = label(tr("Tick several for a panel, in which each marks every answer."), "muted")
        self._choice = panel(column(advice, self._list, self._list.caution, self._later))
        self._cost = label()
        self._estimate = LiveEstimate(self, draft)
        self._estimate.changed.connect(self._show_cost)
        self.setLayout(column(self._need, self._cost, self._choice, self._pupil))
        self._show_cost(None)
        draft.changed.connect(self._follow)
        self._list.listed.connect(self._offer_pupils)

    async def enter(self) -> None:
        say(self._need, tr("Looking through the questions…"), "muted")
        self._choice.hide()
        self._pupil.hide()
        # The suggestions suited the models ticked at the time.
        if self._list.chosen() == self._suggested:
            self._list.choose([])
        if self._pupil.chosen() == self._suggested_pupil:
            self._pupil.choose(None)
        plan = await self.draft.plan(mark_later=True)
        await self._list.refresh()
        self._suggest_judge(judged_questions(plan))
        self._suggest_pupil(needed=dialogues(plan) > 0)
        await self._estimate.begin(plan)

    def has_nothing_to_ask(self) -> bool:
        return not (self._needed or self._pupil_needed)

    def _show_cost(self, estimate: CostEstimate | None) -> None:
        say(self._cost, helpers_cost_text(estimate, Role.JUDGE, Role.STUDENT), "strong")

    def _suggest_judge(self, count: int) -> None:
        self._needed = count > 0
        self._choice.setVisible(self._needed)
        if not self._needed:
            say(self._need, tr("Every question is marked by its answer key. No judge is needed."))
            self._list.choose([])
            return
        need = tr_count(
            "{count} open question needs a second model, the judge, to mark it.",
            "{count} open questions need a second model, the judge, to mark them.",
            count,
        )
        say(self._need, need)
        if not self._list.chosen() and not self._later.isChecked():
            self._list.choose([self._list.bystander() or simulated_judge()])
            self._suggested = self._list.chosen()

    def _suggest_pupil(self, *, needed: bool) -> None:
        self._pupil_needed = needed
        self._pupil.setVisible(needed)
        if not needed:
            self._pupil.choose(None)
        elif not self._pupil.chosen():
            self._pupil.choose(self._list.bystander() or scripted_pupil())
            self._suggested_pupil = self._pupil.chosen()

    def _offer_pupils(self) -> None:
        known = (*self._list.saved, *chosen_models(self.draft, "models"), *self._list.chosen())
        self._pupil.offer(spec for spec in known if not (spec.simulated or spec.pasted))

    def _postpone(self, later: bool) -> None:
        if later:
            self._list.choose([])
        self.draft.set("mark_later", later)

    def _follow(self) -> None:
        if self.draft.get("judge"):
            self._later.setChecked(False)
        self._offer_pupils()

    def check(self) -> None:
        if self._needed and not self._list.chosen() and not self._later.isChecked():
            raise InputError(tr("Tick a judge, or choose to mark later."))
        if self._pupil_needed and not self._pupil.chosen() and not self._list.chosen():
            raise InputError(tr("Choose a model to play the pupil."))
