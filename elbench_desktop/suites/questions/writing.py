"""Writing questions to files that read back as the same questions."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_uppercase as LETTERS
from tempfile import TemporaryDirectory

import msgspec

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.inventory import Question, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.core.sheets import Sheet, write_csv, write_workbook
from elbench_desktop.suites.choices import read_options
from elbench_desktop.suites.questions.bank import NoQuestions, read_bank
from elbench_desktop.suites.questions.fields import read_question
from elbench_desktop.suites.rows import Row

_FEWEST_OPTION_COLUMNS = 4
_WIDTHS = (55,)


def as_stored(question: Question) -> Question:
    """The question as it comes back from a file. Raises BadRow."""
    return read_question(msgspec.json.decode(msgspec.json.encode(_row(question))))


def write_jsonl(path: Path, entries: Iterable[Question | Skipped]) -> None:
    with replacing(path) as file:
        file.write(as_jsonl(entries))


def as_jsonl(entries: Iterable[Question | Skipped]) -> bytes:
    """What an import left out stays on record, so that each result can say so."""
    rows = (_row(e) if isinstance(e, Question) else {"left_out": e} for e in entries)
    return msgspec.json.Encoder().encode_lines(rows)


def export_questions(path: Path, questions: Sequence[Question]) -> None:
    """The file is read back first: one that would change a question is never handed out."""
    with TemporaryDirectory() as folder:
        trial = Path(folder, path.name)
        _write(trial, questions)
        try:
            back = {question.id: question for question in read_bank(trial).items}
        except NoQuestions:
            back = {}
        for number, question in enumerate(questions, 1):
            if back.get(question.id) != question:
                raise InputError(
                    tr(
                        "This kind of file cannot hold question {number} exactly. "
                        "Nothing was saved. Export as JSONL, which holds every question.",
                        number=number,
                    )
                )
        with replacing(path) as file:
            file.write(trial.read_bytes())


def write_template(path: Path) -> None:
    def example(kind: str, text: str, answer: str, topic: str, *options: str) -> Question:
        return Question(
            id="", type=kind, question=text, answer=answer, topic=topic, choices=options
        )

    maths, science = tr("Maths"), tr("Science")
    examples = [
        example("choice", tr("What is half of 26?"), "B", maths, "12", "13", "14", "52"),
        example("multi_choice", tr("Which are prime?"), "AC", maths, "11", "15", "17", "21"),
        example("choice", tr("Sound travels in a vacuum."), "B", science, tr("True"), tr("False")),
        msgspec.structs.replace(
            example("math", tr("What is 22 divided by 7?"), "3.14", maths), tolerance=0.01
        ),
        example("short_text", tr("Which planet is nearest the Sun?"), tr("Mercury"), science),
        msgspec.structs.replace(
            example("open", tr("Explain to a pupil why ice floats."), "", science),
            rubric=tr("Says that ice is less dense than water."),
        ),
    ]
    write_workbook(path, [Sheet(tr("Questions"), _table(examples), _WIDTHS)])


def _write(path: Path, questions: Sequence[Question]) -> None:
    match path.suffix.lower():
        case ".xlsx":
            write_workbook(path, [Sheet(tr("Questions"), _table(questions), _WIDTHS)])
        case ".csv":
            write_csv(path, _table(questions))
        case ".jsonl":
            write_jsonl(path, questions)
        case _:
            raise InputError(tr("End the file's name with .xlsx, .csv or .jsonl."))


def _row(question: Question) -> Row:
    row: Row = msgspec.to_builtins(question)
    if question.choices:
        row["choices"] = _options(question)
    return row


def _options(question: Question) -> list[str]:
    """Readers take letters off options, so "A. Lincoln" and "B. Franklin" need a second one."""
    options = list(question.choices)
    if read_options(options) == tuple(filter(None, map(str.strip, options))):
        return options
    return [f"{letter}. {option}" for letter, option in zip(LETTERS, options, strict=False)]


def _table(questions: Sequence[Question]) -> list[list[str]]:
    rows = [_cells(question) for question in questions]
    widest = max(_FEWEST_OPTION_COLUMNS, *(len(question.choices) for question in questions))
    headings = ["Question", *(f"Option {letter}" for letter in LETTERS[:widest])]
    headings += ["Answer", "Type", "Topic", "Tolerance", "Rubric"]
    headings += [h for h in ("instruction_id_list", "kwargs", "ID") if any(r[h] for r in rows)]
    return [headings, *([cells.get(heading, "") for heading in headings] for cells in rows)]


def _cells(question: Question) -> dict[str, str]:
    def listed(values: tuple[object, ...]) -> str:
        return msgspec.json.encode(values).decode() if values else ""

    answer = question.answer or ""
    if question.type == "short_text":
        accepted = (answer,) if isinstance(answer, str) else answer
        plain = not any("|" in text or text.startswith('["') for text in accepted)
        answer = "|".join(accepted) if plain else listed(accepted)
    options = zip(LETTERS, _options(question) if question.choices else (), strict=False)
    return {
        "Question": question.question,
        **{f"Option {letter}": option for letter, option in options},
        "Answer": str(answer),
        "Type": question.type,
        "Topic": question.topic,
        "Tolerance": str(question.tolerance or ""),
        "Rubric": question.rubric,
        "instruction_id_list": listed(question.instruction_id_list),
        "kwargs": listed(question.kwargs),
        "ID": question.id,
    }
