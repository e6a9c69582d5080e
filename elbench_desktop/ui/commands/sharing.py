"""Saving an experiment as one file for a colleague."""

from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from elbench_desktop.app.transfer import sharing
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.ui.dialogs import (
    accepted,
    choose_save_path,
    file_stem,
    question_dialog,
    show_news,
)
from elbench_desktop.ui.tasks import working
from elbench_desktop.ui.widgets import label


async def save_for_colleague(window: QMainWindow, home: Path, what: RunInfo | Experiment) -> None:
    title = tr("Save for a colleague")
    if isinstance(what, RunInfo):
        which = tr("“{name}” is saved with its results.", name=what.name)
    else:
        which = tr("“{name}” is saved as it is set up now, without results.", name=what.name)
    notes = label(which), label(sharing.what_travels())
    if not await accepted(question_dialog(window, title, tr("Save…"), *notes)[0]):
        return
    name, kind = file_stem(what.name) + sharing.SUFFIX, tr("Shared experiments (*.elbench)")
    if path := await choose_save_path(window, title, name, kind):
        chosen = what.id if isinstance(what, RunInfo) else what
        missing = await working(window, tr("Saving…"), lambda: sharing.share(home, chosen, path))
        window.statusBar().showMessage(sharing.saved_text(path, missing))
        if missing:
            await show_news(window, sharing.saved_text(path, missing))
