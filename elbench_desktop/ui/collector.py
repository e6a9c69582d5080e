"""Garbage is collected on the GUI thread alone: freeing a Qt object on another one crashes.

A collection stalls the window in proportion to the objects that it looks at. So young ones are
collected often, and all of them seldom, and if possible while the user is looking elsewhere.
"""

import gc

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_INTERVAL_MS = 40
_LOADED_MS = 4000
_NEW_OBJECTS = 2000
_YOUNG_COLLECTIONS = 1  # more would save little, and make the next generation's longer
_MIDDLE_COLLECTIONS_UNWATCHED = 200
_MIDDLE_COLLECTIONS_WATCHED = 2000


def _collect_what_is_due() -> None:
    new, young, middle = gc.get_count()
    watched = QGuiApplication.applicationState() is Qt.ApplicationState.ApplicationActive
    if middle > (_MIDDLE_COLLECTIONS_WATCHED if watched else _MIDDLE_COLLECTIONS_UNWATCHED):
        gc.collect(2)
    elif new > _NEW_OBJECTS:
        gc.collect(1 if young >= _YOUNG_COLLECTIONS else 0)


def collect_on_gui_thread(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect_what_is_due)
    timer.start(_INTERVAL_MS)
    QTimer.singleShot(_LOADED_MS, owner, gc.freeze)  # the app's own code is most of what there is
