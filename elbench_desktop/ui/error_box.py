"""The box that tells the user of an error."""

import platform
import traceback

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from elbench_desktop import __version__
from elbench_desktop.core.errors import DamagedResults, UserError
from elbench_desktop.core.language import tr
from elbench_desktop.core.secrets import without_credentials
from elbench_desktop.ui.dialogs import message_box


def _add_details(box: QMessageBox, error: BaseException) -> None:
    system = f"ELBench Desktop {__version__}, {platform.system()} {platform.release()}"
    text = without_credentials(f"{system}\n{''.join(traceback.format_exception(error))}")
    box.setDetailedText(text)
    copy = box.addButton(tr("Copy the details"), QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(text))
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))


def open_error_box(parent: QWidget, error: BaseException) -> None:
    """Show a UserError as it is, and anything else as a calm apology with the details folded."""
    expected = isinstance(error, UserError)
    apology = tr(
        "Something went wrong in the app itself. Your drafts and the answers collected so far "
        "are saved. Try again; if it happens again, copy the details and send them to us. "
        "They hold no keys."
    )
    text = str(error) if expected else apology
    shown = parent.window().findChildren(QMessageBox)
    if any(box.isVisible() and box.text() == text for box in shown):
        return  # an error that repeats must not bury the window in boxes
    box = message_box(parent, text, QMessageBox.Icon.Warning)
    if not expected:
        _add_details(box, error)
    restore = getattr(parent.window(), "restore_backup", None)
    if isinstance(error, DamagedResults) and restore:
        offer = box.addButton(tr("Restore from a backup…"), QMessageBox.ButtonRole.AcceptRole)
        offer.clicked.connect(lambda: restore())
        box.addButton(QMessageBox.StandardButton.Close)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
