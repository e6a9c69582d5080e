"""The settings of a whole experiment that most users leave alone."""

from PySide6.QtWidgets import QWidget

from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import folded, form
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.fields import number_box
from elbench_desktop.ui.widgets import column, panel


class AdvancedSection(Section):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)

        def number(name: str, least: int, most: int) -> QWidget:
            default = Experiment.model_fields[name].default
            return number_box(draft, name, least, most, default=default)

        settings = form(
            (tr("Times to ask each question"), number("trials", 1, 1000)),
            (tr("Questions at the same time"), number("max_concurrency", 1, 1000)),
            (tr("Seed for the random sample"), number("seed", 0, 2**31)),
        )
        self.setLayout(column(folded(tr("Advanced settings"), panel(settings))))
