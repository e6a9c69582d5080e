"""The one small sample that every contender answers once a product with no API is among them."""

from PySide6.QtWidgets import QWidget

from elbench_desktop.app.pasted.plan import harm_warning
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import form, tick_box
from elbench_desktop.ui.dialogs import confirm
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.editor.model_list import chosen_models
from elbench_desktop.ui.fields import number_box
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, card, column, label, row

_USUAL_SIZE = 30  # about half an hour of pasting


class SampleCard(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._needed = self._has_product()
        self._size = number_box(draft, "paste_sample", 1, 10_000, default=tr("All"))
        self._harmful = tick_box(
            tr("Include harmful requests…"), draft.get("paste_harmful", False), self._ask_first
        )
        advice = tr(
            "Every model gets the same small sample, without dialogues or long documents. "
            "Use a fresh chat for each question, so that no reply builds on an earlier one."
        )
        size = row(form((tr("Most questions to paste"), self._size)), STRETCH)
        title = label(tr("You will copy and paste"), "strong")
        self.setLayout(column(card(column(title, label(advice), size, self._harmful))))
        draft.changed.connect(self._follow)
        if not self._needed:
            self.hide()
        self._offer_harmful()

    def _has_product(self) -> bool:
        return any(spec.pasted for spec in chosen_models(self._draft, "models"))

    def _offer_harmful(self) -> None:
        """Only ready-made tests hold any."""
        tests = self._draft.get("tests", ())
        self._harmful.setHidden(not any(test.get("suite") == "elbench" for test in tests))

    def _follow(self) -> None:
        self._offer_harmful()
        if self._needed == self._has_product():
            return
        self._needed = not self._needed
        self.setVisible(self._needed)
        self._size.setValue(_USUAL_SIZE if self._needed else 0)
        self._harmful.setChecked(False)

    def _ask_first(self, ticked: bool) -> None:
        if ticked:
            spawn(self._confirm_harmful(), self)
        else:
            self._draft.set("paste_harmful", None)

    async def _confirm_harmful(self) -> None:
        if await confirm(self, harm_warning(), tr("Include them")):
            self._draft.set("paste_harmful", True)
        else:
            self._harmful.setChecked(False)
