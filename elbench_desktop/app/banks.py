"""The user's own question banks: copies in the data folder, so her files are never changed."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from elbench_desktop.app.names import place_for
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import Hints, Question, QuestionBank, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.questions import writing
from elbench_desktop.suites.questions.bank import SUFFIXES, NoQuestions, read_bank, read_pasted
from elbench_desktop.suites.questions.selection import prompt_of
from elbench_desktop.suites.rows import BadRow

__all__ = ["SUFFIXES", "Banks", "Entry", "Unfinished", "as_asked", "preview", "problem_with"]

Entry = Question | Skipped

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_LONGEST_NAME = 60


class Unfinished(InputError):
    def __init__(self, position: int, reason: str) -> None:
        super().__init__(
            tr(
                "Nothing was saved, because question {number} is not finished: {reason}. "
                "Finish it or delete it.",
                number=position + 1,
                reason=reason,
            )
        )
        self.position = position


def preview(source: Path | str, hints: Hints) -> QuestionBank:
    """A file or pasted text, exactly as it would be kept. It may hold no usable question."""
    try:
        bank = read_bank(source, hints) if isinstance(source, Path) else read_pasted(source, hints)
    except NoQuestions as nothing:
        return nothing.bank
    items, skipped = [], list(bank.skipped)
    for question in bank.items:
        try:
            items.append(writing.as_stored(question))
        except BadRow as problem:
            skipped.append(
                Skipped(
                    f"“{question.question[:40]}”", str(problem), question.question, question.choices
                )
            )
    return QuestionBank(tuple(items), tuple(skipped), bank.reading)


def problem_with(question: Question) -> str:
    try:
        writing.as_stored(question)
    except BadRow as problem:
        return str(problem)
    return ""


def as_asked(question: Question) -> str:
    """The very message that a model gets. The question must have no problem."""
    return prompt_of(writing.as_stored(question))


def _finished(entries: Sequence[Entry]) -> list[Entry]:
    taken = {entry.id for entry in entries if isinstance(entry, Question)}
    fresh_ids = (name for number in count(1) if (name := f"new-{number}") not in taken)
    finished: list[Entry] = []
    for position, entry in enumerate(entries):
        if isinstance(entry, Skipped):
            finished.append(entry)
            continue
        try:
            finished.append(writing.as_stored(replace(entry, id=entry.id or next(fresh_ids))))
        except BadRow as problem:
            raise Unfinished(position, str(problem)) from None
    if not any(isinstance(entry, Question) for entry in finished):
        raise InputError(tr("Nothing was saved, because there is no question yet. Add one."))
    return finished


class Banks:
    def __init__(self, home: Path) -> None:
        self._folder = (home / "questions").resolve()

    def all(self) -> list[Path]:
        return sorted(self._folder.glob("*.jsonl"), key=lambda path: path.stem.casefold())

    def owns(self, path: Path) -> bool:
        return path.resolve().parent == self._folder

    def entries(self, path: Path) -> list[Entry]:
        bank = read_bank(path)
        return [*bank.items, *bank.skipped]

    def add(self, name: str, entries: Sequence[Entry]) -> Path:
        """Never replaces a bank. The same import made twice gives one bank."""
        entries = _finished(entries)
        stem = _NOT_IN_FILE_NAMES.sub(" ", name)[:_LONGEST_NAME].strip(" .") or tr("My questions")
        stem = _WINDOWS_DEVICE.sub(r"\1_", stem)
        path = place_for(writing.as_jsonl(entries), self._folder / f"{stem}.jsonl")
        writing.write_jsonl(path, entries)
        return path

    def save(self, path: Path, entries: Sequence[Entry]) -> None:
        self._check_own(path)
        writing.write_jsonl(path, _finished(entries))

    def delete(self, path: Path) -> None:
        self._check_own(path)
        path.unlink(missing_ok=True)

    def export(self, entries: Sequence[Entry], path: Path) -> None:
        questions = [entry for entry in _finished(entries) if isinstance(entry, Question)]
        writing.export_questions(path, questions)

    def write_template(self, path: Path) -> None:
        writing.write_template(path)

    def _check_own(self, path: Path) -> None:
        if not self.owns(path):
            raise InputError(
                tr("{file} is your own file, and is never changed. Import it.", file=path.name)
            )
