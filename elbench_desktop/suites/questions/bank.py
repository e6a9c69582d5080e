"""Reading a question file. A row that cannot be used is listed, never dropped in silence."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from msgspec.structs import replace

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_bytes, text_and_encoding
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.inventory import Hints, Question, QuestionBank, Reading, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.rows import check_count, no_questions
from elbench_desktop.suites.workbooks import WORKBOOK_SUFFIXES

_PACKED = {
    **dict.fromkeys(WORKBOOK_SUFFIXES, "sheets"),
    ".docx": "word",
    ".zip": "qti",
    ".imscc": "qti",
}
_TEXT = {
    ".csv": "sheets",
    ".tsv": "sheets",
    ".jsonl": "jsonl",
    ".json": "jsonl",
    ".gift": "gift",
    ".aiken": "aiken",
    ".txt": "",  # told by its content
}
# By name, so that a file costs the import of its own reader alone.
_READERS = {
    "jsonl": "jsonl",
    "sheets": "sheets.reading",
    "aiken": "typed.aiken",
    "word": "typed.word",
    "gift": "platforms.gift",
    "moodle": "platforms.moodle",
    "qti": "platforms.qti",
}
SUFFIXES = (*_PACKED, *_TEXT, ".xml")
_NO_HINTS = Hints()


def read_bank(path: Path, hints: Hints = _NO_HINTS) -> QuestionBank:
    data, suffix = read_bytes(path, limits.QUESTION_FILE_BYTES), path.suffix.lower()
    if suffix in _TEXT:
        text, encoding = text_and_encoding(data, path.name, hints.encoding)
        reading = Reading(format=_TEXT[suffix] or _format_of(text), encoding=encoding)
    elif suffix in _PACKED:
        reading = Reading(format=_PACKED[suffix])
    elif suffix == ".xml":
        reading = Reading(format="moodle" if b"<quiz" in data.replace(b"\0", b"") else "qti")
    else:
        raise InputError(
            tr(
                "{file} is not a kind of file that questions are read from. Use one of: {kinds}.",
                file=path.name,
                kinds=", ".join(SUFFIXES),
            )
        )
    return _read(data, path.name, hints, reading)


def read_pasted(text: str, hints: Hints = _NO_HINTS) -> QuestionBank:
    data, reading = text.encode(errors="replace"), Reading(format=_format_of(text))
    return _read(data, tr("The pasted text"), replace(hints, encoding="utf_8"), reading)


def _module(name: str) -> ModuleType:
    return import_module(f"elbench_desktop.suites.questions.formats.{_READERS[name]}")


def _format_of(text: str) -> str:
    known = ("jsonl", "sheets", "gift")
    return next((name for name in known if _module(name).looks_like(text)), "aiken")


@collection_paused()
def _read(data: bytes, name: str, hints: Hints, reading: Reading) -> QuestionBank:
    hints = replace(hints, encoding=reading.encoding or hints.encoding)
    entries: Iterable[Found | Reading] = _module(reading.format).read(data, name, hints)
    questions: dict[str, Question] = {}
    places: dict[str, str] = {}
    skipped: list[Skipped] = []
    for entry in entries:
        if isinstance(entry, Reading):
            reading = replace(entry, format=reading.format, encoding=reading.encoding)
        elif isinstance(entry, Skipped):
            skipped.append(entry)
        else:
            where, question = entry
            if not question.id:
                question = replace(question, id=_id_from_content(question))
            if question.id in questions:
                skipped.append(Skipped(where, _clash(question, questions, places[question.id])))
            else:
                questions[question.id] = question
                places[question.id] = where
        check_count(len(questions) + len(skipped), name)
    bank = QuestionBank(tuple(questions.values()), tuple(skipped), reading)
    if not questions:
        raise NoQuestions(name, bank)
    return bank


class NoQuestions(InputError):
    """`bank` says how the file was read, so that a preview can offer to correct that."""

    def __init__(self, name: str, bank: QuestionBank) -> None:
        super().__init__(" ".join((str(no_questions(name, bank.skipped)), *bank.reading.warnings)))
        self.bank = bank


def _id_from_content(question: Question) -> str:
    """It survives reordering the file and correcting the key."""
    asked = (question.question, question.choices, question.instruction_id_list, question.kwargs)
    return f"q-{digest(asked)[:12]}"


def _clash(question: Question, questions: dict[str, Question], place: str) -> str:
    first = questions[question.id]
    if _id_from_content(first) != _id_from_content(question):
        return tr("the id “{id}” is already used at {place}", id=question.id, place=place)
    if first.answer != question.answer:
        return tr("it repeats {place} with another answer; check which is right", place=place)
    return tr("it repeats {place}", place=place)
