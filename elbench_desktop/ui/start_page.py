"""The first thing a user sees: four ways in, and what she did before."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QPushButton, QSizePolicy, QWidget

from elbench_desktop.core.language import tr
from elbench_desktop.ui.icons import Picture
from elbench_desktop.ui.widgets import STRETCH, button, column, label, panel, row, scrolling


def recent_file_text(path: Path) -> str:
    return f"{path.name}  ·  {path.parent}"


class _Tile(QPushButton):
    def __init__(self, icon: str, title: str, purpose: str, choose: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("tile", True)
        self.setAccessibleName(title)
        self.setAccessibleDescription(purpose)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAutoDefault(True)
        words = column(
            STRETCH, label(title, "heading"), label(purpose, "muted"), STRETCH, spacing=3
        )
        layout = row(Picture(icon, 40), spacing=18)
        layout.addLayout(words, 1)
        layout.setContentsMargins(22, 22, 22, 22)
        self.setLayout(layout)
        self.clicked.connect(lambda: choose())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 26, QWidget.sizeHint(self).height())


class StartPage(QWidget):
    test_chosen = Signal(str)  # the kind of test that the wizard begins with
    demo_chosen = Signal()
    models_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        compare = _Tile(
            "compare",
            tr("Compare models"),
            tr("See which model is safer and teaches better, on ready-made tests."),
            lambda: self.test_chosen.emit("suite"),
        )
        questions = _Tile(
            "questions",
            tr("Test with my questions"),
            tr("Drop your own exam here, and have the models' answers marked."),
            lambda: self.test_chosen.emit("questions"),
        )
        textbook = _Tile(
            "textbook",
            tr("Test with my textbook"),
            tr("Drop a PDF here, and see how many pages a model really reads."),
            lambda: self.test_chosen.emit("haystack"),
        )
        demo = _Tile(
            "demo",
            tr("Try a demo (no key needed)"),
            tr("Watch simulated models sit a test. Nothing leaves this computer."),
            self.demo_chosen.emit,
        )
        self._openers: list[Callable[[], object]] = []
        self.recent = QListWidget()
        self.recent.setAccessibleName(tr("Recent experiments"))
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setMaximumHeight(self.fontMetrics().height() * 10)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self._nothing = label(tr("Experiments that you run or save appear here."), "muted")
        heading = column(
            label(tr("Which AI model can you trust with pupils?"), "title", wrap=False),
            label(tr("Test the models yourself, and get a report that you can share."), "muted"),
            spacing=2,
        )
        models = row(
            button(tr("Models and keys…"), self.models_chosen.emit),
            label(
                tr("Connect to a provider, or find models on this computer."), "muted", wrap=False
            ),
            STRETCH,
            spacing=12,
        )
        content = column(
            row(Picture("app", 56), heading, STRETCH, spacing=18),
            column(
                row(compare, questions, spacing=14),
                row(textbook, demo, spacing=14),
                models,
                spacing=14,
            ),
            column(label(tr("Recent experiments"), "strong"), self._nothing, self.recent),
            spacing=28,
            margin=20,
        )
        centred = column(STRETCH, row(STRETCH, content, STRETCH), STRETCH)
        self.setLayout(column(scrolling(panel(centred))))
        self.show_recent([])

    def show_recent(self, entries: Sequence[tuple[str, Callable[[], object]]]) -> None:
        """Each entry is a line, and what opens it."""
        self._openers = [opener for _, opener in entries]
        self.recent.clear()
        self.recent.addItems([line for line, _ in entries])
        self.recent.setVisible(bool(entries))
        self._nothing.setHidden(bool(entries))

    def _open_recent(self) -> None:
        self._openers[self.recent.currentRow()]()
