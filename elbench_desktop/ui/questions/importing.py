"""The ways in: a chosen file, a dropped one, or pasted text. Each gives the new bank's path."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QWidget

from elbench_desktop.app.banks import SUFFIXES, Entry, preview
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.inventory import Hints
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import text_area
from elbench_desktop.ui.dialogs import accepted, choose_file, question_dialog
from elbench_desktop.ui.questions.preview import Preview
from elbench_desktop.ui.widgets import label

_ALSO_TEXTBOOKS = (".txt", ".docx")


async def import_questions(
    parent: QWidget, workspace: Workspace, source: Path | str
) -> Path | None:
    dialog = Preview(parent, source)
    if not await accepted(dialog):
        return None
    entries: list[Entry] = [*dialog.bank.items, *dialog.bank.skipped]
    return await asyncio.to_thread(workspace.banks.add, dialog.name.text(), entries)


async def import_chosen(parent: QWidget, workspace: Workspace) -> Path | None:
    endings = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    kinds = tr("Question files ({endings});;All files (*)", endings=endings)
    path = await choose_file(parent, tr("Choose your question file"), kinds)
    return await import_questions(parent, workspace, path) if path else None


async def import_pasted(parent: QWidget, workspace: Workspace) -> Path | None:
    example = tr("What is half of 26?\nA. 12\nB. 13\nANSWER: B")
    box = text_area(None, tr("Pasted questions"), example)
    box.setMinimumHeight(260)
    advice = label(tr("Paste cells from a spreadsheet, with their headings, or typed questions."))
    dialog, proceed = question_dialog(parent, tr("Paste questions"), tr("Preview"), advice, box)
    proceed.setEnabled(False)
    box.textChanged.connect(lambda: proceed.setEnabled(not box.document().isEmpty()))
    if not await accepted(dialog):
        return None
    # toPlainText would turn no-break spaces into plain ones.
    text = box.document().toRawText().replace("\u2029", "\n")
    return await import_questions(parent, workspace, text)


async def holds_questions(parent: QWidget, path: Path) -> bool:
    """Whether a dropped file is a question file, and not a textbook."""
    suffix = path.suffix.lower()
    if suffix not in _ALSO_TEXTBOOKS:
        return suffix in SUFFIXES
    try:
        bank = await asyncio.to_thread(preview, path, Hints())
    except UserError:
        return False
    if not any(question.answer for question in bank.items):
        return False
    # A textbook may hold exercises too.
    text = tr("{file} holds questions with answers. How do you want to use it?", file=path.name)
    dialog, _ = question_dialog(
        parent,
        tr("Questions or textbook?"),
        tr("As questions"),
        label(text),
        other=tr("As a textbook"),
    )
    return await accepted(dialog)
