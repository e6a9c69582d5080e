"""Dialogs to await. `exec()` inside a coroutine would strand every other task."""

import asyncio
import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPushButton, QWidget
from shiboken6 import isValid

from elbench_desktop.core.language import tr
from elbench_desktop.ui.widgets import STRETCH, button, column, fit_to_screen, label, row


async def accepted(dialog: QDialog) -> bool:
    """Show `dialog` until it is answered. It is deleted once the caller next awaits."""
    answer: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    dialog.finished.connect(lambda code: None if answer.done() else answer.set_result(code))
    fit_to_screen(dialog)
    dialog.open()
    try:
        return await answer == QDialog.DialogCode.Accepted
    finally:
        if isValid(dialog):
            dialog.hide()
            dialog.deleteLater()


def question_dialog(
    parent: QWidget, title: str, action: str, *content: QWidget, other: str = ""
) -> tuple[QDialog, QPushButton]:
    """A small dialog, and its button that goes ahead."""
    dialog = QDialog(parent.window())
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(520)
    proceed = button(action, dialog.accept, primary=True)
    proceed.setDefault(True)
    buttons = row(button(other or tr("Cancel"), dialog.reject), STRETCH, proceed)
    heading = label(title, "heading")
    dialog.setLayout(column(heading, *content, STRETCH, buttons, spacing=12, margin=22))
    return dialog, proceed


async def _chosen(dialog: QFileDialog) -> Path | None:
    return Path(dialog.selectedFiles()[0]) if await accepted(dialog) else None


async def choose_file(parent: QWidget, title: str, name_filter: str = "") -> Path | None:
    dialog = QFileDialog(parent.window(), title, "", name_filter)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return await _chosen(dialog)


async def choose_folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent.window(), title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return await _chosen(dialog)


def file_stem(name: str) -> str:
    """An experiment's name, as the start of a file's name."""
    return re.sub(r"[^\w ]+", "-", name)[:60].strip("- ") or "results"


async def choose_save_path(
    parent: QWidget, title: str, suggested_name: str, name_filter: str = ""
) -> Path | None:
    """A name typed without an ending gets that of `suggested_name`."""
    dialog = QFileDialog(parent.window(), title, "", name_filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggested_name).suffix)
    dialog.selectFile(suggested_name)
    return await _chosen(dialog)


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(parent.window())
    box.setWindowTitle("ELBench Desktop")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setIcon(icon)
    box.setText(text)
    return box


async def show_error(parent: QWidget, message: str) -> None:
    await accepted(message_box(parent, message, QMessageBox.Icon.Warning))


async def show_news(parent: QWidget, message: str) -> None:
    await accepted(message_box(parent, message, QMessageBox.Icon.Information))


async def confirm(parent: QWidget, question: str, action: str) -> bool:
    """`action` labels the button that goes ahead. Cancel is the default."""
    box = message_box(parent, question, QMessageBox.Icon.Question)
    proceed = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    await accepted(box)
    return box.clickedButton() is proceed
