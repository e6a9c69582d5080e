"""Choosing what to export, and opening it afterwards."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.core.pupil_use import MOST_QUESTIONS_A_WEEK, MOST_WEEKS, PupilUse
from elbench_desktop.ui.controls import drop_down, whole_number_box
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, say


class Kind(NamedTuple):
    id: str
    title: str
    about: str
    formats: dict[str, str]


class Choice(NamedTuple):
    kind: str
    format: str
    chart: str | None
    memo: PupilUse | None


def _kinds() -> tuple[Kind, ...]:
    pdf, html = {"pdf": tr("PDF")}, {"html": tr("Web page (HTML)")}
    data = {
        "xlsx": tr("Excel workbook: scores and every answer"),
        "csv": tr("CSV: every answer"),
        "json": tr("JSON: scores and verdict"),
        "jsonl": tr("JSONL: every answer, in full"),
        "outputs": tr("ELBench outputs folder"),
    }
    pictures = {"png": tr("PNG picture, for printing"), "svg": tr("SVG drawing, for any size")}
    return (
        Kind(
            "memo",
            tr("Memo for the school board"),
            tr("One page: the recommendation, how sure it is, safety and cost per pupil."),
            pdf | html,
        ),
        Kind(
            "report",
            tr("Full report"),
            tr("Method, scores and charts. The web page also holds every answer."),
            html | pdf,
        ),
        Kind("data", tr("Data"), tr("For a spreadsheet or another program."), data),
        Kind("chart", tr("A chart"), tr("For a slide or a document."), pictures),
    )


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, use: PupilUse) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(560)
        self._kinds, self._radios = _kinds(), QButtonGroup(self)
        layout = column(label(tr("What do you want to export?"), "heading"), spacing=10, margin=22)
        for number, kind in enumerate(self._kinds):
            radio, about = QRadioButton(kind.title), label(kind.about, "muted", wrap=False)
            radio.setAccessibleDescription(kind.about)
            radio.setChecked(not number)
            about.setIndent(24)
            self._radios.addButton(radio, number)
            layout.addLayout(column(radio, about, spacing=0))
        self._format, self._chart = drop_down(), drop_down()
        self._chart.setPlaceholderText(tr("Drawing the charts…"))
        self._questions = whole_number_box(1, MOST_QUESTIONS_A_WEEK, use.questions_a_week)
        self._weeks = whole_number_box(1, MOST_WEEKS, use.weeks)
        self._charts = _named(tr("Which chart"), self._chart)
        self._assumptions = panel(
            column(
                label(tr("The cost per pupil assumes:"), "muted"),
                _named(tr("Questions a pupil asks a week"), self._questions),
                _named(tr("School weeks a year"), self._weeks),
            )
        )
        self._save = button(tr("Save…"), self.accept, primary=True)
        self._save.setDefault(True)
        layout.addSpacing(6)
        for part in (_named(tr("Kind of file"), self._format), self._charts, self._assumptions):
            layout.addWidget(part)
        layout.addStretch()
        layout.addLayout(row(button(tr("Cancel"), self.reject), STRETCH, self._save))
        self.setLayout(layout)
        self._radios.idToggled.connect(self._follow_kind)
        self._chart.currentIndexChanged.connect(self._follow_chart)
        self._follow_kind()

    def offer_charts(self, titles: Mapping[str, str]) -> None:
        for chart_id, title in titles.items():
            self._chart.addItem(title, chart_id)
        self._chart.setCurrentIndex(0)

    @property
    def choice(self) -> Choice:
        kind = self._kind.id
        use = PupilUse(questions_a_week=self._questions.value(), weeks=self._weeks.value())
        chart = self._chart.currentData() if kind == "chart" else None
        return Choice(kind, self._format.currentData(), chart, use if kind == "memo" else None)

    @property
    def _kind(self) -> Kind:
        return self._kinds[self._radios.checkedId()]

    def _follow_kind(self) -> None:
        self._format.clear()
        for format, title in self._kind.formats.items():
            self._format.addItem(title, format)
        self._assumptions.setVisible(self._kind.id == "memo")
        self._charts.setVisible(self._kind.id == "chart")
        self._follow_chart()

    def _follow_chart(self) -> None:
        self._save.setEnabled(self._kind.id != "chart" or self._chart.count() > 0)


class SavedDialog(QDialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(460)
        self._problem = label()
        self._problem.hide()
        opening = button(tr("Open"), lambda: self._open(path), primary=True)
        opening.setDefault(True)
        showing = button(tr("Show in folder"), lambda: self._open(path.parent))
        buttons = row(button(tr("Close"), self.reject), STRETCH, showing, opening)
        texts = label(tr("Saved"), "heading"), label(str(path)), self._problem
        self.setLayout(column(*texts, STRETCH, buttons, spacing=12, margin=22))

    def _open(self, path: Path) -> None:
        if QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self.accept()
        else:
            text = tr("It is saved, but this computer has no program set up to open it.")
            say(self._problem, text, "problem")


def _named(name: str, control: QWidget) -> QWidget:
    control.setAccessibleName(name)
    layout = row(label(name), control)
    layout.setStretch(0, 2)
    layout.setStretch(1, 3)
    return panel(layout)
