"""The name that the results are kept under."""

from pathlib import Path

from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import form
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.fields import text_box


class NameSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._name = text_box(draft, "name", tr("Untitled"))
        self._stand_in = draft.get("name") in (tr("My questions"), tr("My textbook"))
        self.setLayout(form((tr("Name"), self._name)))

    async def enter(self) -> None:
        """Name it after the user's file, or the Library fills with runs of one name."""
        if not self._stand_in or self._name.isModified():
            return
        for test in self.draft.get("tests", ()):
            if file := test.get("questions") or test.get("haystack", {}).get("source"):
                self._name.setText(Path(file).stem)
                return
