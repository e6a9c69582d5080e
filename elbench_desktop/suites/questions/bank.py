"""Reading a question file. A row that cannot be used is listed, never dropped in silence."""

from pathlib import Path

from msgspec.structs import replace

from elbench_desktop.core import limits
from elbench_desktop.core.files import read_bytes
from elbench_desktop.core.inventory import Question, QuestionBank, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.questions.fields import read_question
from elbench_desktop.suites.rows import BadRow, no_questions, read_rows


def read_bank(path: Path) -> QuestionBank:
    questions: dict[str, Question] = {}
    places: dict[str, str] = {}
    skipped: list[Skipped] = []
    for entry in read_rows(read_bytes(path, limits.QUESTION_FILE_BYTES), path.name):
        if isinstance(entry, Skipped):
            skipped.append(entry)
            continue
        where, row = entry
        try:
            question = read_question(row)
        except BadRow as problem:
            skipped.append(Skipped(where, str(problem)))
            continue
        if not question.id:
            question = replace(question, id=_id_from_content(question))
        if question.id in questions:
            skipped.append(Skipped(where, _clash(question, questions, places[question.id])))
        else:
            questions[question.id] = question
            places[question.id] = where
    if not questions:
        raise no_questions(path.name, tuple(skipped))
    return QuestionBank(tuple(questions.values()), tuple(skipped))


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
