"""Opening a web page in the user's own browser."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from elbench_desktop.core.language import tr
from elbench_desktop.ui.models.status import Status


def open_page(address: str, status: Status) -> None:
    url = QUrl(address)
    if not (url.scheme() in ("http", "https") and QDesktopServices.openUrl(url)):
        advice = tr("Your browser did not open. Copy this into it: {address}", address=address)
        status.say(advice, "problem")
