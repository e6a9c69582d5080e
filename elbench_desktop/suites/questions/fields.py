"""One row of a question file, checked and made into a Question."""

import math
import re
import unicodedata
from difflib import get_close_matches
from typing import Any

from elbench_desktop.core.instructions import INSTRUCTIONS
from elbench_desktop.core.inventory import Question
from elbench_desktop.core.language import tr
from elbench_desktop.suites.choices import read_key, read_options
from elbench_desktop.suites.rows import BadRow, Row, as_text, with_floats

TYPES = ("choice", "multi_choice", "math", "short_text", "ifeval", "open")

_FIELDS = frozenset(Question.__struct_fields__)
_ALIASES = {"options": "choices", "answers": "answer", "prompt": "question"}
# A leading zero makes a code, such as 007, which 7 does not match.
_MATHS = re.compile(
    r"[-+−]?(?:(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+|/\d+)?"
    r"|\$.+\$|.*\\(?:[dt]?frac|sqrt|pi|boxed)(?![a-z]).*"
)
_LONGEST_SHORT_ANSWER = 8  # words
_WORD = re.compile(r"[\u4e00-\u9fff]{1,2}|[^\s\u4e00-\u9fff]+")


def read_question(row: Row) -> Question:
    """Its id is empty when the row gives none. Raises BadRow."""
    if not row.keys() <= _FIELDS:
        row = _standard_names(row)
    text = as_text(row.get("question"), "question")
    if not text:
        raise BadRow(tr("it has no “question”"))
    options = read_options(row["choices"]) if row.get("choices") else ()
    kind = as_text(row.get("type"), "type").lower().replace("-", "_").replace(" ", "_")
    if kind and kind not in TYPES:
        raise BadRow(
            tr("the type “{type}” is not one of {types}", type=kind, types=", ".join(TYPES))
        )
    answer: str | tuple[str, ...] | None
    if options:
        if kind not in ("", "choice", "multi_choice"):
            raise BadRow(tr("a question of type {type} cannot have “choices”", type=kind))
        several = kind == "multi_choice" if kind else None
        answer = read_key(row.get("answer"), options, several=several)
        kind = kind or ("multi_choice" if len(answer) > 1 else "choice")
    else:
        answer = _written_answer(row.get("answer"))
        kind = kind or _infer_type(row, answer)
        _check_answer(kind, answer)
    instructions, kwargs = _instructions(row) if kind == "ifeval" else ((), ())
    return Question(
        id=as_text(row.get("id"), "id"),
        question=text,
        type=kind,
        choices=options,
        answer=answer,
        tolerance=_tolerance(row.get("tolerance"), kind, answer),
        instruction_id_list=instructions,
        kwargs=kwargs,
        topic=unicodedata.normalize("NFC", " ".join(as_text(row.get("topic"), "topic").split())),
        rubric=_marking_notes(row.get("rubric")),
    )


def _standard_names(row: Row) -> Row:
    named: Row = {}
    for given, value in row.items():
        name = given.strip().lower()
        if name in named:
            raise BadRow(tr("“{field}” is given twice", field=name))
        named[name] = value
    for alias, name in _ALIASES.items():
        if alias in named and name not in named:
            named[name] = named.pop(alias)
    if not named.get("choices") and "a" in named and "b" in named:
        named["choices"] = {n: text for n, text in named.items() if len(n) == 1 and "a" <= n <= "z"}
    return named


def _written_answer(given: object) -> str | tuple[str, ...] | None:
    if not isinstance(given, list):
        return as_text(given, "answer") or None
    accepted = tuple(filter(None, (as_text(answer, "answer") for answer in given)))
    return accepted[0] if len(accepted) == 1 else accepted or None


def _infer_type(row: Row, answer: str | tuple[str, ...] | None) -> str:
    if row.get("instruction_id_list"):
        return "ifeval"
    # A misspelt field would otherwise turn the question into another type, unnoticed.
    for name in sorted(row.keys() - _FIELDS):
        for field in ("choices",) if answer else ("choices", "answer"):
            if field in name or get_close_matches(name, [field], cutoff=0.8):
                raise BadRow(
                    tr("rename “{name}” to “{field}”, or give a “type”", name=name, field=field)
                )
    if isinstance(answer, tuple):
        return "short_text"
    if answer and row.get("tolerance"):
        return "math"
    if answer is None or row.get("rubric"):
        return "open"
    if _MATHS.fullmatch(answer):
        return "math"
    return "open" if len(_WORD.findall(answer)) > _LONGEST_SHORT_ANSWER else "short_text"


def _check_answer(kind: str, answer: str | tuple[str, ...] | None) -> None:
    if kind in ("choice", "multi_choice"):
        raise BadRow(tr("a choice question needs “choices”"))
    if answer is None and kind in ("math", "short_text"):
        raise BadRow(tr("a question of type {type} needs an “answer”", type=kind))
    if isinstance(answer, tuple) and kind != "short_text":
        raise BadRow(tr("only a short_text question can have a list of answers"))


def _marking_notes(given: object) -> str:
    if isinstance(given, list):
        return "\n".join(as_text(note, "rubric") for note in given).strip()
    return as_text(given, "rubric")


def _instructions(row: Row) -> tuple[tuple[str, ...], tuple[dict[str, Any], ...]]:
    names = row.get("instruction_id_list")
    if not names or not isinstance(names, list):
        raise BadRow(tr("an ifeval question needs a list in “instruction_id_list”"))
    settings = row.get("kwargs") or [{}] * len(names)
    if (
        not isinstance(settings, list)
        or len(settings) != len(names)
        or not all(isinstance(entry, dict) for entry in settings)
    ):
        raise BadRow(tr("“kwargs” must list one set of curly brackets for each instruction"))
    kwargs = tuple(
        {name: with_floats(value) for name, value in entry.items() if value is not None}
        for entry in settings
    )
    instructions = tuple(as_text(name, "instruction_id_list") for name in names)
    if unknown := [name for name in instructions if name not in INSTRUCTIONS]:
        raise BadRow(tr("the app cannot check the instruction {names}", names=", ".join(unknown)))
    return instructions, kwargs


def _tolerance(given: object, kind: str, answer: object) -> float:
    """A percentage is that share of the answer, unless the answer is a percentage too."""
    text = str(given) if isinstance(given, float) else as_text(given, "tolerance")
    if not text:
        return 0
    try:
        tolerance = float(text.removesuffix("%"))
        if text.endswith("%") and not str(answer).endswith("%"):
            tolerance *= abs(float(str(answer).replace(",", ""))) / 100
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        raise BadRow(tr("the tolerance “{text}” is not a number such as 0.5", text=text))
    if tolerance and kind != "math":
        raise BadRow(tr("only a math question can have a tolerance"))
    return tolerance
