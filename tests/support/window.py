"""Using the window as a teacher does: by the words on its controls."""

from functools import partial

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QMessageBox,
    QWidget,
)
from shiboken6 import isValid


class User:
    def __init__(self, window, until):
        self.window, self.until = window, until

    @property
    def bench(self):
        return self.window.workbench or self.until(lambda: self.window.workbench)

    def in_front(self):
        return QApplication.activeModalWidget() or self.window

    def _usable(self, kind):
        return [w for w in self.in_front().findChildren(kind) if w.isVisible() and w.isEnabled()]

    def control(self, name, kind=QWidget):
        def names(widget):
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            return (widget.accessibleName(), text.replace("&", ""))

        return self.until(lambda: next((w for w in self._usable(kind) if name in names(w)), None))

    def act(self, action):
        """Slots run inside the loop, as they do in the app."""
        done = []
        QTimer.singleShot(0, lambda: done.append(action()))
        return self.until(lambda: done)[0]

    def _wait_for_window(self):
        """It takes a command given during another for a double click."""
        errand = self.window._errand
        self.until(lambda: not errand or errand.done() or QApplication.activeModalWidget())

    def click(self, *names):
        def clicked(button):
            if usable := isValid(button) and button.isVisible() and button.isEnabled():
                QTest.mouseClick(button, Qt.LeftButton, pos=QPoint(8, button.height() // 2))
            return usable

        for name in names:
            self._wait_for_window()
            while not self.act(partial(clicked, self.control(name, QAbstractButton))):
                pass  # it went away between being found and being clicked

    def pick_row(self, rows, row):
        self.until(lambda: rows.count() > row)
        spot = rows.visualItemRect(rows.item(row)).center()
        self.act(lambda: QTest.mouseClick(rows.viewport(), Qt.LeftButton, pos=spot))

    def select(self, name, words):
        """Choose the entry of a drop-down list that starts with `words`."""
        box = self.control(name, QComboBox)
        index = self.until(lambda: box.findText(words, Qt.MatchStartsWith) + 1) - 1
        self.act(lambda: (box.setCurrentIndex(index), box.activated.emit(index)))

    def add_elbench(self, path):
        """In the wizard, leaving ELBench as the only test."""
        self.click("Compare models", "Use a folder, zip file or mirror")
        self.click("Add a zip file…" if path.is_file() else "Add a folder…")
        self.choose(path)
        self.until(self.control("The ELBench benchmark").isChecked)
        self.click("The starter pack")

    def type(self, name, text):
        box = self.control(name)
        box.selectAll()
        self.act(lambda: QTest.keyClicks(box, text))

    def menu(self, text):
        actions = self.window.findChildren(QAction)
        action = next(a for a in actions if a.text().replace("&", "") == text)
        self.until(action.isEnabled)
        self._wait_for_window()
        self.act(action.trigger)

    def choose(self, path):
        self.until(lambda: isinstance(self.in_front(), QFileDialog))
        dialog = self.in_front()
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        self.act(dialog.accept)

    def drop(self, target, *paths):
        self._wait_for_window()
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(path) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(5, 5), Qt.CopyAction, files, Qt.LeftButton, Qt.NoModifier)
            self.act(lambda e=event: QApplication.sendEvent(target, e))

    def text(self):
        return "\n".join(label.text() for label in self._usable(QLabel))

    def sees(self, words):
        self.until(lambda: words in self.text())
        return self.text()

    def dismiss(self, words):
        self.until(lambda: isinstance(self.in_front(), QMessageBox))
        assert words in self.in_front().text()
        self.act(self.in_front().accept)

    def open(self, path):
        self.menu("Open experiment…")
        self.choose(path)
        self.control("Run…")

    def results(self, state):
        """The results on show, once their run has come to rest in `state`."""
        control = self.bench.control
        self.until(lambda: control.shown and not control.live and control.shown.info.state == state)
        return control.shown

    def quit(self):
        self.act(self.window.close)
        self.until(self.window.closed.is_set)
