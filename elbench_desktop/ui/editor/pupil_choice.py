"""Who plays the pupil in tutoring dialogues."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, form
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.editor.model_list import chosen_models
from elbench_desktop.ui.widgets import column, label, say


def scripted_pupil() -> ModelSpec:
    return ModelSpec(id=tr("Scripted pupil"), provider="mock", model="mock.default")


class PupilChoice(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._own = self.chosen()  # stays on offer when another is chosen
        self._offered: list[ModelSpec] = []
        self._box = drop_down()
        self._box.activated.connect(lambda at: self.choose(self._offered[at - 1] if at else None))
        self._caution = label()
        self.setLayout(column(form((tr("Pupil in dialogues"), self._box)), self._caution))
        self.offer(())

    def chosen(self) -> list[ModelSpec]:
        return chosen_models(self._draft, "student")

    def choose(self, spec: ModelSpec | None) -> None:
        self._draft.set("student", [spec.model_dump(exclude_unset=True)] if spec else None)
        self.offer(self._offered)

    def offer(self, specs: Iterable[ModelSpec]) -> None:
        chosen = self.chosen()
        named = {spec.id: spec for spec in (*specs, scripted_pupil(), *self._own, *chosen)}
        self._offered = list(named.values())
        self._box.clear()
        self._box.addItems([tr("The first judge"), *named])
        self._box.setCurrentIndex(list(named).index(chosen[0].id) + 1 if chosen else 0)
        real = any(not spec.simulated for spec in chosen_models(self._draft, "models"))
        caution = tr("This pupil repeats set lines, so the dialogues say little about a tutor.")
        say(self._caution, caution if real and chosen and chosen[0].simulated else "", "problem")
