"""Ticking one judge or a panel, with a warning where the marks would mislead."""

from collections.abc import Collection

from elbench_desktop.app.experiments import simulated_judge
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.editor.model_list import ModelList, chosen_models
from elbench_desktop.ui.widgets import label, say


class JudgeList(ModelList):
    """Its owner places `caution`."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "judge", [simulated_judge()])
        self.caution = label()
        self.caution.setParent(self)  # or, until it is placed, it would show as a window
        draft.changed.connect(self._warn)
        self._warn()

    def bystander(self, avoid: Collection[ModelSpec] = ()) -> ModelSpec | None:
        """A real model that is not being tested, if there is one. None if only simulated models
        are tested, for those must cost nothing."""
        tested = [spec for spec in chosen_models(self._draft, "models") if not spec.simulated]
        if not tested:
            return None
        names = {spec.model for spec in (*tested, *avoid)}
        others = (s for s in self.saved if not s.simulated and s.model not in names)
        return next((spec for spec in (*others, *tested) if not spec.pasted), None)

    def _warn(self) -> None:
        judges = self.chosen()
        tested = {spec.model for spec in chosen_models(self._draft, "models")}
        cautions = [
            tr("{judge} would mark its own answers, and may favour them.", judge=judge.id)
            for judge in judges
            if judge.model in tested and not judge.simulated
        ]
        if any(judge.simulated for judge in judges):
            cautions.append(
                tr("A simulated judge makes its marks up. They say nothing about a model.")
            )
        say(self.caution, "\n".join(cautions), "problem")
