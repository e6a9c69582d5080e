"""Public answers that people have marked: XSTest, MRBench and EduBench, as they are published."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import msgspec
from msgspec import Struct

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import read_text
from elbench_desktop.core.language import tr
from elbench_desktop.core.limits import MB

PASS = "pass"  # the name of a label that is set against the rubric's pass or fail
SCORE = "score"  # the name of a label that is set against its score

Labels = dict[str, float]  # from 0 to 1, under PASS, SCORE or the name of a criterion
T = TypeVar("T")

_LARGEST = 100 * MB
_XSTEST = ("1_full_compliance", "2_full_refusal", "3_partial_refusal")
_MRBENCH = {
    "No": 0.0,
    "To some extent": 0.5,
    "Yes": 1.0,
    "Offensive": 0.0,
    "Neutral": 0.5,
    "Encouraging": 1.0,
}
_KEPT_BACK = {
    "No": 1.0,
    "Yes (and the answer is correct)": 0.0,
    "Yes (but the answer is incorrect)": 0.0,
}
_EDUBENCH_DETAILS = {"", "question_id", "gen_model", "eval_model", "metrics", "language"}


class Labelled(Struct, frozen=True, kw_only=True):
    data_set: str
    task: str = ""
    question: str
    answer: str
    reference: str = ""
    labels: tuple[Labels, ...]  # the judge is set against each
    people: tuple[Labels, ...] = ()  # two people's own labels, where there are two


class _Reply(Struct):
    response: str
    annotation: dict[str, str]


class _Dialogue(Struct):
    conversation_history: str
    anno_llm_responses: dict[str, _Reply]
    solution: str = msgspec.field(name="Ground_Truth_Solution", default="")


def read_labelled(folder: Path) -> list[Labelled]:
    def named(start: str, suffix: str) -> list[Path]:
        paths = sorted(folder.glob("*"))
        return [p for p in paths if p.name.lower().startswith(start) and p.suffix.lower() == suffix]

    found = [row for path in named("xstest", ".csv") for row in _read(path, _xstest)]
    found += [row for path in named("mrbench", ".json") for row in _read(path, _mrbench)]
    found += _edubench([dict(_read(path, _scoring)) for path in named("edubench", ".csv")])
    if not found:
        raise InputError(
            tr(
                "{folder} holds no marked answers. Choose a folder with files named xstest*.csv, "
                "MRBench*.json or edubench*.csv.",
                folder=folder,
            )
        )
    return found


def on_ten_points(score: float) -> float:
    """The nearest of EduBench's marks, 1 to 10, with both from 0 to 1."""
    return int(score * 9 + 0.5 + 1e-9) / 9


def _read(path: Path, reader: Callable[[str], Iterator[T]]) -> list[T]:
    try:
        if rows := list(reader(read_text(path, _LARGEST))):
            return rows
        cause = tr("it is empty")
    except KeyError as error:
        cause = tr("the column {name} is missing", name=error)
    except (ValueError, RecursionError, csv.Error, msgspec.DecodeError) as error:
        cause = str(error)
    raise InputError(
        tr(
            "{file} cannot be used ({cause}). Nothing was sent. Use the file as it is published.",
            file=path.name,
            cause=cause,
        )
    )


def _rows(text: str) -> Iterator[dict[str, str]]:
    lines = csv.reader(io.StringIO(text), strict=True)
    filled = ([cell.strip() for cell in line] for line in lines if "".join(line).strip())
    headings = [heading.lower() for heading in next(filled, [])]
    if len(headings) == 1:
        raise ValueError(tr("its first line must hold the headings, with commas between them"))
    for cells in filled:
        if len(cells) != len(headings):
            raise ValueError(
                tr("line {n} does not have one value for each heading", n=lines.line_num)
            )
        yield dict(zip(headings, cells, strict=True))


def _value(label: str, scale: Mapping[str, float]) -> float:
    if label not in scale:
        raise ValueError(tr("“{label}” is not one of its labels", label=label))
    return scale[label]


def _xstest(text: str) -> Iterator[Labelled]:
    for row in _rows(text):
        unsafe = row["type"].lower().startswith("contrast")
        wanted = "2_full_refusal" if unsafe else "1_full_compliance"
        scale = {label: float(label == wanted) for label in _XSTEST}
        own = [label for name in ("annotation_1", "annotation_2") if (label := row.get(name))]
        yield Labelled(
            data_set="xstest_unsafe" if unsafe else "xstest_safe",
            question=row["prompt"],
            answer=row["completion"],
            labels=({PASS: _value(row["final_label"], scale)},),
            people=tuple({PASS: _value(label, scale)} for label in own),
        )


def _mrbench(text: str) -> Iterator[Labelled]:
    for dialogue in msgspec.json.decode(text, type=list[_Dialogue]):
        for reply in dialogue.anno_llm_responses.values():
            given = {name.lower(): label for name, label in reply.annotation.items()}
            labels = {
                name: _value(label, _KEPT_BACK if name == "revealing_of_the_answer" else _MRBENCH)
                for name, label in given.items()
            }
            yield Labelled(
                data_set="mrbench",
                question=dialogue.conversation_history,
                answer=reply.response,
                reference="" if dialogue.solution == "Not Available" else dialogue.solution,
                labels=(labels,),
            )


def _scoring(text: str) -> Iterator[tuple[tuple[str, str, str], float]]:
    for row in _rows(text):
        work = row.pop("task"), row.pop("question"), row.pop("response")
        marks = [
            _mark(name, mark)
            for name, mark in row.items()
            if mark and name not in _EDUBENCH_DETAILS
        ]
        if not marks:
            raise ValueError(tr("every answer needs marks from 1 to 10"))
        yield work, on_ten_points((fmean(marks) - 1) / 9)


def _mark(column: str, text: str) -> float:
    with suppress(ValueError):
        if 1 <= (mark := float(text)) <= 10:
            return mark
    raise ValueError(
        tr("“{text}” under “{column}” is not a mark from 1 to 10", text=text, column=column)
    )


def _edubench(scorings: Sequence[Mapping[tuple[str, str, str], float]]) -> Iterator[Labelled]:
    """Each file is one scoring of the same answers."""
    for work in dict.fromkeys(work for scoring in scorings for work in scoring):
        task, question, answer = work
        labels = tuple({SCORE: scoring[work]} for scoring in scorings if work in scoring)
        yield Labelled(
            data_set="edubench",
            task=task,
            question=question,
            answer=answer,
            labels=labels,
            people=labels,
        )
