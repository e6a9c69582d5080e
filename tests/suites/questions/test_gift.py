import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elbench_desktop.core.inventory import Hints, Skipped
from elbench_desktop.suites.questions.bank import read_pasted
from elbench_desktop.suites.questions.formats.platforms import gift
from elbench_desktop.suites.questions.formats.platforms.html_text import html_as_text
from tests.support.shared import shared_data


def entries(text):
    found = gift.read(text.encode(), "quiz.gift", Hints(encoding="utf_8"))
    return [entry if isinstance(entry, Skipped) else entry[1] for entry in found]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("::T:: Odd? {~2#no =3 ####why}", ("Odd?", "choice", ("2", "3"), "B", 0)),
        ("Ice is {=cold ~hot} now.", ("Ice is _____ now.", "choice", ("cold", "hot"), "A", 0)),
        ("Odd? {~%50%1 ~%-100%2 ~%50%3}", ("Odd?", "multi_choice", ("1", "2", "3"), "AC", 0)),
        ("x? {\n~x = 1\n=x = 2\n}", ("x?", "choice", ("x = 1", "x = 2"), "B", 0)),
        ("Ice is hot.{F#no}", ("Ice is hot.", "choice", ("True", "False"), "B", 0)),
        ("冰是冷的。{TRUE}", ("冰是冷的。", "choice", ("正确", "错误"), "A", 0)),
        ("Is 猫 a cat? {T}", ("Is 猫 a cat?", "choice", ("True", "False"), "A", 0)),
        ("Half of 90&deg;? {#45}", ("Half of 90°?", "math", (), "45", 0)),
        ("p = &x; a<b && c>d? {}", ("p = &x; a<b && c>d?", "open", (), None, 0)),
        ("Half of 3? {#1.50:0.1}", ("Half of 3?", "math", (), "1.50", 0.1)),
        ("Near? {#0.1..0.3}", ("Near?", "math", (), "0.2", 0.1)),
        ("Year? {#=1900:0 =%50%1900:2}", ("Year?", "math", (), "1900", 0)),
        ("Code? {=007 =None =%50%7}", ("Code?", "short_text", (), ("007", "None"), 0)),
        ("[html]<p>10<sup>3</sup>?</p>{}", ("10³?", "open", (), None, 0)),
        (r"Is a<b \= \{c\}?\nWhy? {}", ("Is a<b = {c}?\nWhy?", "open", (), None, 0)),
    ],
)
def test_each_kind_of_question(source, expected):
    (q,) = read_pasted(f"// a note\n$CATEGORY: $course$/top/Year 7\n{source}").items
    assert (q.question, q.type, q.choices, q.answer, q.tolerance) == expected
    assert q.topic == "Year 7"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Match {=a -> 1 =b -> 2}", "matching"),
        ("Just a note.", "not a question"),
        ("Two {=a} gaps {=b}", "one pair"),
        ("Which? {=a =b ~c}", "no single key"),
        ("Which? {~a ~b}", "answer"),
        ("Solve {=x = 2}", "part of an answer"),
        ('[html]<img src\\="a.png"> What? {T}', "picture"),
        ("[markdown]Hear <audio src\\=a.mp3> {T}", "sound"),
        ("How many? {#some}", "one number"),
    ],
)
def test_what_cannot_be_imported_is_listed(source, reason):
    _, skipped = entries(f"Fine. {{T}}\n\n{source}")
    assert skipped.where == "line 3"
    assert reason in skipped.reason


def test_public_files_agree_with_their_expected_parses():
    def shown(text):
        marked_up = text["format"] == "html" or "</" in text["text"]
        bare = html_as_text(text["text"]) if marked_up else text["text"]
        return bare.replace("_____ .", "_____.").split()  # that parser pads a gap with spaces

    compared = 0
    for path in shared_data("question-banks", "gift").glob("*.gift"):
        parses = json.loads(path.with_suffix(".json").read_text("utf-8"))
        for found, parse in zip(entries(path.read_text("utf-8")), parses, strict=True):
            kind = parse["type"]
            choices = parse.get("choices", [])
            right = [c for c in choices if c["isCorrect"]]
            if kind in ("Description", "Matching") or (kind == "MC" and len(right) > 1):
                assert isinstance(found, Skipped), path.name
                continue
            compared += 1
            assert found.question.split() == shown(parse["stem"]), path.name
            if kind == "MC":
                assert [o.split() for o in found.choices] == [shown(c["text"]) for c in choices]
                assert found.answer == "ABCDEF"[choices.index(right[0])]
            elif kind == "TF":
                assert found.answer == ("A" if parse["isTrue"] else "B")
            elif kind == "Short":
                texts = tuple(c["text"]["text"] for c in right)
                assert found.answer == (texts if len(texts) > 1 else texts[0])
            else:
                assert (kind, found.type) == ("Essay", "open")
    assert compared > 20


TEXT = st.text("an7é中 \n{}=~#:\\<-", min_size=1, max_size=12).map(lambda text: f"x{text}y")


@settings(max_examples=80, derandomize=True, deadline=None)
@given(TEXT, st.lists(TEXT, min_size=2, max_size=6), st.integers(0, 5), st.sampled_from(" \n"))
def test_round_trip(stem, options, key, gap):
    def escaped(text):
        return re.sub(r"[{}=~#:\\]", r"\\\g<0>", text).replace("\n", "\\n")

    key %= len(options)
    body = gap.join("~="[at == key] + escaped(option) for at, option in enumerate(options))
    (found,) = entries(f"{escaped(stem)} {{{body}}}")
    assert (found.question, found.choices, found.answer) == (stem, tuple(options), "ABCDEF"[key])
