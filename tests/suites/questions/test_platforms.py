"""Moodle XML and QTI."""

import random
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import Question
from elbench_desktop.suites.questions.bank import NoQuestions, read_bank
from tests.support import quizzes
from tests.support.shared import shared_data

WRITERS = [("m.xml", quizzes.moodle), ("q.xml", quizzes.qti1), ("q.zip", quizzes.qti2)]
ITEM_WRITERS = [quizzes.moodle_item, quizzes.qti1_item, quizzes.qti2_item]


def question(kind, **fields):
    return Question(**{"id": "", "question": f"A {kind}?", "type": kind, **fields})


CHOICE = question("choice", choices=("None", "007", "1.50"), answer="B")
NUMBER = question("math", answer="9.80", tolerance=0.05)
SHORT = question("short_text", answer=("Paris", "Lutèce"))
EVERY = [
    CHOICE,
    NUMBER,
    SHORT,
    question("open"),
    replace(CHOICE, question="All?", type="multi_choice", answer="AC"),
]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("banks")

    def load(data, name="bank.xml"):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        try:
            return read_bank(folder / name)
        except NoQuestions as empty:
            return empty.bank

    return load


def document(write, item):
    root = {quizzes.moodle_item: "quiz", quizzes.qti1_item: "questestinterop"}.get(write)
    return f"<{root}>{write(item)}</{root}>" if root else write(item)


words = st.text("ab7<>&\"'é水%$\\", min_size=1, max_size=8)


@st.composite
def questions(draw):
    item = replace(draw(st.sampled_from(EVERY)), question=f"{draw(words)} {draw(words)}")
    texts = tuple(draw(st.lists(words, min_size=2, max_size=6, unique=True)))
    if item.choices:
        most = 1 if item.type == "choice" else None
        key = draw(st.sets(st.sampled_from("ABCDEF"[: len(texts)]), min_size=1, max_size=most))
        return replace(item, choices=texts, answer="".join(sorted(key)))
    if item.type == "math":
        value = draw(st.decimals(-999, 999, places=2))
        return replace(item, answer=str(value), tolerance=draw(st.integers(0, 500)) / 100)
    return replace(item, answer=texts) if item.answer else item


@pytest.mark.parametrize(("name", "write"), WRITERS)
@settings(derandomize=True, max_examples=40, deadline=None)
@given(items=st.lists(questions(), min_size=1, max_size=5, unique_by=lambda q: q.question))
def test_round_trip(load, name, write, items):
    bank = load(write(items, "Year 7"), name)
    assert [replace(q, id="") for q in bank.items] == [replace(q, topic="Year 7") for q in items]
    assert not bank.skipped


M, Q1, Q2 = ITEM_WRITERS


@pytest.mark.parametrize(
    ("write", "item", "old", "new", "reason"),
    [
        (M, CHOICE, "multichoice", "matching", "matching"),
        (M, CHOICE, "-25.00000", "100", "several are marked"),
        (M, CHOICE, "100.00000", "0", "no answer"),
        (M, CHOICE, "None", "&lt;img src=a.png&gt;", "picture"),
        (M, SHORT, "Paris", "Par*", "any text"),
        (M, SHORT, '"100"><text>Lutèce', '"0"><text>paris', "capital"),
        (M, NUMBER, "9.80", "1e999999", "number is needed"),
        (Q1, CHOICE, "<varequal>oB", "<varequal>oZ", "marking rules"),
        (Q1, CHOICE, "<presentation>", "<presentation><matimage/>", "picture"),
        (Q1, SHORT, "<presentation>", "<presentation><response_str/>", "several blanks"),
        (Q1, SHORT, "varequal", "varsubstring", "marking rules"),
        (Q1, NUMBER, "<varequal>9.80", "<varequal>3", "different numbers"),
        (Q2, CHOICE, "choiceInteraction", "orderInteraction", "order"),
        (Q2, CHOICE, "<p>", "<p><object/>", "picture"),
        (Q2, NUMBER, "<itemBody>", "<templateDeclaration/><itemBody>", "random"),
    ],
)
def test_listed_with_place_and_reason(load, write, item, old, new, reason):
    bank = load(document(write, item).replace(old, new))
    (skipped,) = bank.skipped
    assert not bank.items
    assert skipped.where.startswith("question 1")
    assert reason in skipped.reason


@pytest.mark.parametrize(
    ("write", "old", "new", "answer", "tolerance"),
    [
        (Q1, "<varequal>9.80</varequal>", "", "9.80", 0.05),
        (Q1, "9.85", "9.95", "9.85", 0.1),
        (Q2, "absolute", "relative", "9.80", 0.0049),
        (Q2, '"0.05"', '"0 0.2"', "9.90", 0.1),
        (Q2, "<equal ", '<equalRounded figures="2" ', "9.8", 0.05),
    ],
)
def test_ranges(load, write, old, new, answer, tolerance):
    (item,) = load(document(write, NUMBER).replace(old, new)).items
    assert (item.answer, item.tolerance) == (answer, tolerance)


def test_feedback_and_marking_notes_stay_out_of_the_question(load):
    extra = (
        '<feedbackBlock>Well done</feedbackBlock><rubricBlock view="scorer">Be kind</rubricBlock>'
    )
    (item,) = load(Q2(question("open")).replace("</p>", f"</p>{extra}")).items
    assert (item.question, item.rubric) == ("A open?", "Be kind")


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "GB2312", "UTF-8"])
def test_a_sloppy_declaration_keeps_its_encoding(load, encoding):
    text = f'\n<?xml version="1.0"encoding="{encoding}"?>' + document(Q1, SHORT)
    assert load(text.encode(encoding)).items[0].answer == SHORT.answer


def test_a_canvas_course_gives_each_question_once_and_lists_lost_files(load):
    members = {
        "imsmanifest.xml": '<manifest><resource type="imsqti_xmlv1p2" href="gone.xml"/></manifest>',
        "g1/assessment_qti.xml": quizzes.qti1([CHOICE], "Quiz"),
        "non_cc_assessments/g1.xml.qti": quizzes.qti1(EVERY, "Quiz"),
        "cut.xml": "<questestinterop><item>",
    }
    bank = load(quizzes.zipped(members), "course.imscc")
    assert len(bank.items) == len(EVERY)
    assert [skipped.where for skipped in bank.skipped] == ["gone.xml", "cut.xml"]


ENTITIES = '<!DOCTYPE quiz [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><quiz>&b;</quiz>'
ESCAPING = '<manifest><resource type="imsqti_xmlv1p2" href="%2e%2e/q.xml"/></manifest>'


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.xml", ENTITIES.encode(), "entities"),
        ("a.xml", ENTITIES.encode("utf-16"), "entities"),
        ("a.zip", quizzes.zipped({"q.xml": ENTITIES}), "entities"),
        ("a.xml", b"<quiz>" * 500, "100 deep"),
        ("a.zip", quizzes.zipped({"q.xml": " " * 2 * limits.MB}), "unpacks to more"),
        ("a.zip", quizzes.zipped({"a/../../q.xml": "<a/>"}), "outside its own folder"),
        ("a.zip", quizzes.zipped({"imsmanifest.xml": ESCAPING}), "outside its own folder"),
    ],
    ids=range(7),
)
def test_refusals(tmp_path, monkeypatch, name, data, message):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_bank(tmp_path / name)


@pytest.mark.parametrize("write", ITEM_WRITERS)
def test_mangled_items_are_imported_or_listed(load, write):
    rng = random.Random(6)
    values = ["", "0", "-1", "NaN", "1e-290", "*", "oA", "Multiple", "float", "&lt;td&gt;"]
    for _ in range(300):
        parts = re.split(r'((?<==")[^"]*|(?<=>)[^<]+)', document(write, rng.choice(EVERY)))
        for _ in range(3):
            parts[rng.randrange(1, len(parts), 2)] = rng.choice(values)
        bank = load("".join(parts))
        assert len(bank.items) + len(bank.skipped) == 1
    for _ in range(100):
        data = bytearray(document(write, rng.choice(EVERY)).encode())
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            load(bytes(data))
        except InputError as refusal:
            assert "bank.xml" in str(refusal)


ITEM = re.compile(
    rb'<question type="(?!category)|<(?:item|assessmentItem|bankentry_item|sourcebank_ref)[\s>]'
)


def test_every_public_sample_is_accounted_for(load):
    folder = shared_data("question-banks")
    paths = [p for p in folder.rglob("*") if p.suffix in (".xml", ".zip")]
    assert len(paths) > 70
    for path in paths:
        data = source = path.read_bytes()
        if path.name in ("fib.xml", "fib_str.xml", "item_no_title.xml"):  # a tag is never closed
            with pytest.raises(InputError, match="damaged at line 45"):
                load(data)
            continue
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                # A manifest's items are its table of contents.
                names = set(archive.namelist()) - {"imsmanifest.xml"}
                source = b"".join(map(archive.read, names))
        bank = load(data, path.name)
        # A file without questions, such as a manifest, is itself listed.
        assert len(bank.items) + len(bank.skipped) == (len(ITEM.findall(source)) or 1), path.name


@pytest.mark.parametrize(
    ("path", "keys"),
    [
        ("moodle/true-falseRef.xml", ["B", "A", "B"]),
        ("qti/items_1.2/choice.xml", ["ACDG", "A"]),
        ("qti/items_1.2/choice_vary_points_by_answer.xml", ["A"]),
        ("qti/items_1.2/multiple_answer_canvas.xml", ["ACD"]),
        ("qti/test_qti_2.2.zip", ["AD", "A", None]),
    ],
)
def test_public_keys(path, keys):
    assert [q.answer for q in read_bank(shared_data("question-banks", path)).items] == keys
