"""Garbage is collected on the GUI thread alone: freeing a Qt object on another one crashes."""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 250


def _collect_what_is_due() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [age for age, count in enumerate(counts) if count > thresholds[age]]
    if due:
        gc.collect(max(due))


def collect_on_gui_thread(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect_what_is_due)
    timer.start(_INTERVAL_MS)
