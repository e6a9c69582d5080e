"""Who marks the answers that no answer key can mark."""

from elbench_desktop.app.experiments import simulated_judge
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.ui.editor.controls import tick_box
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.model_list import ModelList, chosen_models
from elbench_desktop.ui.editor.outlook import judged_questions
from elbench_desktop.ui.widgets import column, label, panel, say


class JudgeSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._needed = False
        self._suggested: list[ModelSpec] = []
        self._need = label(tr("A second model, the judge, marks open questions."), "muted")
        self._list = ModelList(draft, "judge", [simulated_judge()])
        self._later = tick_box(
            tr("Collect answers now, mark later"), draft.get("mark_later", False), self._postpone
        )
        self._caution = label()
        self._choice = panel(column(self._list, self._later, self._caution))
        self.setLayout(column(self._need, self._choice))
        draft.changed.connect(self._follow)
        self._warn()

    async def enter(self) -> None:
        say(self._need, tr("Looking through the questions…"), "muted")
        self._choice.hide()
        if self._list.chosen() == self._suggested:  # it suited the models ticked at the time
            self._list.choose([])
        count = judged_questions(await self.draft.plan(mark_later=True))
        await self._list.refresh()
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
            self._list.choose([self._suggestion()])
            self._suggested = self._list.chosen()

    def _suggestion(self) -> ModelSpec:
        """A real model that is not being tested, if there is one. Never a simulated judge for a
        real model."""
        tested = [spec for spec in chosen_models(self.draft, "models") if not spec.simulated]
        if not tested:
            return simulated_judge()
        names = {spec.model for spec in tested}
        others = (s for s in self._list.saved if not s.simulated and s.model not in names)
        return next(others, tested[0])

    def _postpone(self, later: bool) -> None:
        if later:
            self._list.choose([])
        self.draft.set("mark_later", later)

    def _follow(self) -> None:
        if self.draft.get("judge"):
            self._later.setChecked(False)
        self._warn()

    def _warn(self) -> None:
        judges, tested = self._list.chosen(), chosen_models(self.draft, "models")
        caution = ""
        if any(judge.simulated for judge in judges):
            caution = tr("A simulated judge makes its marks up. They say nothing about a model.")
        elif {judge.model for judge in judges} & {spec.model for spec in tested}:
            caution = tr("This judge would mark its own answers, and may favour them.")
        say(self._caution, caution, "problem")

    def check(self) -> None:
        if self._needed and not self._list.chosen() and not self._later.isChecked():
            raise InputError(tr("Tick a judge, or choose to mark later."))
