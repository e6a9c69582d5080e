"""The name that the results are kept under."""

from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.controls import form, text_box
from elbench_desktop.ui.editor.draft import Draft, Section


class NameSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.setLayout(form((tr("Name"), text_box(draft, "name", tr("Untitled")))))
