"""Seeded questions, and the files that teachers bring them in."""

import csv
import io
from random import Random

from elbench_desktop.core.inventory import Question
from elbench_desktop.suites.questions.writing import as_jsonl
from tests.suites.questions.test_sheets import ods_content, xlsx
from tests.support import quizzes
from tests.support.documents import write_word
from tests.support.results import TOPICS

SYLLABLES = [first + vowel for first in "bdfklmnprst" for vowel in "aeiou"]
WORDS = [first + second for first in SYLLABLES for second in SYLLABLES]


def words(draw, count):
    return " ".join(draw.choices(WORDS, k=count))


def questions(kind, count, seed):
    draw = Random(seed)
    for n in range(count):
        options = tuple(f"{word} {words(draw, 2)}" for word in draw.sample(WORDS, 4))
        fields = {
            "choice": {"choices": options, "answer": (draw.choice("ABCD"),)},
            "multi_choice": {"choices": options, "answer": tuple(sorted(draw.sample("ABCD", 2)))},
            "math": {"answer": f"{draw.randint(1, 999)}/{draw.randint(2, 99)}"},
            "short_text": {"answer": words(draw, 2)},
            "ifeval": {"instruction_id_list": ("punctuation:no_comma",), "kwargs": ({},)},
        }.get(kind, {})
        text = f"Which {words(draw, 24)}?"
        yield Question(id=f"q{n}", question=text, type=kind, topic=draw.choice(TOPICS), **fields)


def write_bank(folder, format, count, seed):
    asked = list(questions("choice", count, seed))
    rows = [("Question", *"ABCD", "Answer"), *((q.question, *q.choices, *q.answer) for q in asked)]
    if format == "docx":
        lines = (line for n, q in enumerate(asked, 1) for line in _typed(q, f"{n}. "))
        body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
        return write_word(folder / "bank.docx", body)
    suffix, content = {
        "jsonl": ("jsonl", lambda: as_jsonl(asked)),
        "csv": ("csv", lambda: _csv(rows)),
        "xlsx": ("xlsx", lambda: xlsx(rows)),
        "ods": ("ods", lambda: quizzes.zipped({"content.xml": ods_content(rows)})),
        "aiken": ("txt", lambda: "\n\n".join("\n".join(_typed(q)) for q in asked).encode()),
        "gift": ("gift", lambda: "\n\n".join(map(_gift, asked)).encode()),
        "moodle": ("xml", lambda: quizzes.moodle(asked, "Algebra")),
        "qti1": ("zip", lambda: quizzes.zipped({"quiz.xml": quizzes.qti1(asked, "Algebra")})),
        "qti2": ("zip", lambda: quizzes.qti2(asked, "Algebra")),
    }[format]
    path = folder / f"bank.{suffix}"
    path.write_bytes(content())
    return path


def _csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _typed(q, number=""):
    options = (f"{letter}. {text}" for letter, text in zip("ABCD", q.choices, strict=True))
    return number + q.question, *options, f"ANSWER: {q.answer[0]}"


def _gift(q):
    marked = zip(("=" if letter in q.answer else "~" for letter in "ABCD"), q.choices, strict=True)
    return f"{q.question} {{{' '.join(map(''.join, marked))}}}"
