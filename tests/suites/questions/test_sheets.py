"""Workbooks, CSV files and pasted cells."""

import csv
import io
import random
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QImage

from elbench_desktop.app import api
from elbench_desktop.app.experiments import simulated_models
from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import QuestionsTest
from elbench_desktop.core.instructions import INSTRUCTIONS
from elbench_desktop.core.inventory import Hints
from elbench_desktop.graders.ifeval.instructions import CHECKS
from elbench_desktop.suites.questions.bank import NoQuestions, read_bank, read_pasted
from elbench_desktop.suites.questions.formats.sheets import reading as sheets
from elbench_desktop.suites.questions.selection import select_questions
from elbench_desktop.suites.workbooks.number_formats import shown
from tests.support.quizzes import zipped

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
OLD_EXCEL = Path(__file__).with_name("sheet.xls")


@pytest.fixture
def read(tmp_path):
    def read(content, name="bank.csv", **hints):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            return read_bank(tmp_path / name, Hints(**hints))
        except NoQuestions as nothing:
            return nothing.bank

    return read


def gist(bank):
    return [(q.question, q.choices, q.answer) for q in bank.items]


def xlsx(rows, decorate=lambda book, sheet: None):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        sheet = book.add_worksheet("Year 7")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        decorate(book, sheet)
    return file.getvalue()


def ods_content(rows, prolog=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    body = "".join(
        "<table:table-row>"
        + "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row)
        + '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        for row in rows
    )
    return (
        f'{prolog}<office:document-content {spaces}><style:style style:name="T1">'
        '<style:text-properties style:text-position="super 58%"/></style:style>'
        f'<table:table table:name="S">{body}<table:table-row table:number-rows-repeated="1000000"/>'
        "</table:table></office:document-content>"
    )


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("encoding", "headings", "text"),
    [
        ("utf-8-sig", "question,answer", "3+4"),
        ("utf-16", "Question,Answer", "3+4 是多少？"),
        ("cp1252", "Question,Correct answer", "Un café coûte 3 € et un thé 4 €. Le total?"),
        ("gb18030", "题目,答案", "三加四等于多少？"),
    ],
)
def test_encodings_separators_and_titles(read, separator, encoding, headings, text):
    for title in ("", "Year 7,\r\n,\r\n"):
        content = f"{title}{headings}\r\n\r\n{text},7".replace(",", separator)
        assert gist(read(content.encode(encoding))) == [(text, (), "7")]


def test_column_order_fences_totals_and_errors(read):
    bank = read("```csv\nAnswer,B,A,Question\nA,y,x,Q?\n１．５,,,R?\n#REF!,,,S?\n9,,,Total\n```")
    assert gist(bank) == [("Q?", ("x", "y"), "A"), ("R?", (), "1.5")]
    assert [skip.where for skip in bank.skipped] == ["row 4", "row 5"]


def test_options_lose_one_label_and_keep_their_initials(read):
    bank = read("Question,A,B,Answer\nWho?,A. A. Lincoln,B. B. Ross,B")
    assert gist(bank) == [("Who?", ("A. Lincoln", "B. Ross"), "B")]


def test_none_is_an_option(read):
    assert gist(read("Corners on a circle?,None,One,Two,A")) == [
        ("Corners on a circle?", ("None", "One", "Two"), "A")
    ]
    pasted = read_pasted('"Q" stands for?\tNA\t007\t1.50\tB')
    assert gist(pasted) == [('"Q" stands for?', ("NA", "007", "1.50"), "B")]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.25, "0%", "25%"),
        (7, "000", "007"),
        (1.5, "0.00", "1.50"),
        (0.1 + 0.2, "General", "0.3"),
        (100, "", "100"),
        (2.5, "0", "3"),
        (1.75, "# ?/?", "1 3/4"),
        (0.5, "?/8", "4/8"),
        (-1234.5, '"£"#,##0.00;[Red]\\-"£"#,##0.00', "-£1,234.50"),
        (12, '0" cm"', "12 cm"),
        (12, '0"%"', "12%"),
        (6.02e23, "0.00E+00", "6.02E+23"),
        (44026, "dd/mm/yyyy", "14 July 2020"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
    ],
)
def test_numbers_are_read_as_shown(value, code, text):
    assert shown(value, code) == text


def test_a_messy_workbook(read, tmp_path):
    picture = QImage(4, 4, QImage.Format.Format_RGB32)
    picture.save(str(tmp_path / "p.png"))

    def decorate(book, sheet):
        sheet.merge_range("A1:C1", "Spring test")
        sheet.merge_range("C4:C5", "Number")
        sheet.write("B4", 0.25, book.add_format({"num_format": "0%"}))
        sheet.write_rich_string("A5", "10", book.add_format({"font_script": 1}), "3", "?")
        sheet.write_datetime("B6", date(2026, 1, 2), book.add_format({"num_format": 16}))
        sheet.write_formula("B7", "=2+2")
        sheet.insert_image("D8", str(tmp_path / "p.png"))
        book.add_worksheet("Notes").write("A1", "Print on Monday")
        other = book.add_worksheet("八年级")
        other.write_row(0, 0, ["题干", "选项", "正确答案"])
        other.write_row(1, 0, ["首都是？", "A．上海 B．北京", "北京"])

    rows = [[], [], ["Question", "Answer", "Topic"], ["A quarter?"], ["", 1000]]
    bank = read(xlsx([*rows, ["Half?"], ["Sum?"], ["This shape?", "Kite"]], decorate), "b.xlsx")
    assert gist(bank) == [
        ("A quarter?", (), "25%"),
        ("10³?", (), "1000"),
        ("首都是？", ("上海", "北京"), "B"),
    ]
    assert [q.topic for q in bank.items] == ["Number", "Number", ""]
    assert [skip.where for skip in bank.skipped[::3]] == ["sheet Year 7, row 6"]
    assert "Not read (sheet Notes)" in bank.reading.warnings[0]
    assert [column.role for column in bank.reading.sheets[1].columns] == ["ignore"]
    for skip, cause in zip(bank.skipped, ("date", "formula", "picture"), strict=True):
        assert cause in skip.reason


def test_old_excel_and_libreoffice(read):
    rows = [["Question", "Answer"], ['10<text:span text:style-name="T1">-1</text:span>?', "10%"]]
    for bank in read(zipped({"content.xml": ods_content(rows)}), "b.ods"), read_bank(OLD_EXCEL):
        assert gist(bank) == [("10⁻¹?", (), "10%")]


@pytest.mark.parametrize(
    ("rows", "answers"),
    [
        ("2,4,6,2\n1,3,5,5", ["A", "C"]),
        ("2,4,6,2\nx,y,z,3", ["B", "C"]),
        ("x,y,z,0\nx,y,z,1", ["A", "B"]),
        ("B,A,O,A\nB,A,O,O", ["B", "C"]),
        ("B,A,O,A\nx,y,z,c", ["A", "C"]),
        ("x,y,z,A and C\nx,y,z,y; z\nx,y,z,B) Y", ["AC", "BC", "B"]),
        ("2,4,6,2", []),
        ("x,y,z,1", []),
        ("2,4,6,2\n1,3,5,5\nx,y,z,3", ["C", "C"]),
    ],
)
def test_the_column_settles_a_key_or_she_is_asked(read, rows, answers):
    lines = [f"Q{n}?,{row}" for n, row in enumerate(rows.split("\n"))]
    bank = read("\n".join(["Question,A,B,C,Answer", *lines]))
    assert [q.answer for q in bank.items] == answers
    assert len(bank.skipped) == len(lines) - len(answers)
    assert [a.hint for a in bank.reading.ambiguities] == ["keys_are"] * bool(bank.skipped)


def test_corrections(read, tmp_path):
    text = "Wording,One,Two,Pick\nEven prime?,2,4,2"
    columns = {"A": "question", "B": "option", "C": "option", "D": "answer"}
    for keys_are, letter in (("text", "A"), ("numbers", "B")):
        bank = read(text, columns=columns, heading_row={"": 1}, keys_are=keys_are)
        assert gist(bank) == [("Even prime?", ("2", "4"), letter)]
    assert (
        api.inspect_file(tmp_path / "bank.csv", heading_row=1, keys_are="numbers").items
        == bank.items
    )


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["", "Quiz template"],
            [
                "",
                "Question - max 120 characters",
                *(f"Answer {n} - max 75 characters" for n in "123"),
                "Time limit (sec) – 5, 10",
                "Correct answer(s) - choose at least one",
            ],
            [1, "Even?", 2, 3, 4, 20, "1,3"],
            [2],
        ],
        [
            [
                "Question Text",
                "Question Type",
                "Option 1",
                "Option 2",
                "Option 3",
                "Correct Answer",
                "Time in seconds",
            ],
            ["Text of the question\n(required)", "Question Type\n(default is Multiple Choice)"],
            ["Even?", "Checkbox", 2, 3, 4, "1,3", 20],
        ],
        [
            ["Blooket\nImport Template"],
            [
                "Question #",
                "Question Text",
                "Answer 1",
                "Answer 2",
                "Answer 3\n(Optional)",
                "Time Limit (sec)\n(Max: 300)",
                "Correct Answer(s)\n(Only include Answer #)",
            ],
            [1, "Even?", 2, 3, 4, 20, "1,3"],
        ],
    ],
    ids=["Kahoot", "Quizizz", "Blooket"],
)
def test_quiz_games(read, rows):
    bank = read(xlsx(rows), "game.xlsx")
    assert (gist(bank), bank.skipped) == ([("Even?", ("2", "3", "4"), "AC")], ())


def test_true_false_and_options_inside_the_question(read):
    bank = read("Question,Answer\nSun?,TRUE\n月亮是恒星,错\nFluorine?,F\nRed? a) Mars b) Venus,a")
    assert gist(bank) == [
        ("Sun?", ("True", "False"), "A"),
        ("月亮是恒星", ("正确", "错误"), "B"),
        ("Fluorine?", (), "F"),
        ("Red?", ("Mars", "Venus"), "A"),
    ]
    assert [q.answer for q in read("Question,Answer\nSun?,T\nMoon?,F").items] == ["A", "B"]


def test_decimal_commas_and_tolerance(read, tmp_path):
    bank = read("Question;Answer;Tolerance\nPi?;3,14;0,01\nMass?;1,500;10%\ng?;9,8 ± 0,2;")
    assert [q.answer for q in bank.items] == ["3.14", "1.500", "9.8"]
    items = select_questions(QuestionsTest(questions=tmp_path / "bank.csv"), 0, tmp_path).items
    assert sorted(i.grader.params["tolerance"] for i in items) == pytest.approx([0.01, 0.15, 0.2])
    unsure = "Question;Answer\nMass?;1,500"
    assert read(unsure).reading.ambiguities[0].hint == "decimal_mark"
    assert read(unsure, decimal_mark="comma").items[0].answer == "1.500"


def test_personal_data_is_not_sent_until_confirmed(read, tmp_path, monkeypatch):
    monkeypatch.setenv("ELBENCH_HOME", str(tmp_path / "home"))
    class_list = read("Name,Class,Score\nAda,7B,9")
    assert class_list.reading.personal_data
    assert not class_list.items
    assert not read("Name,Question,Answer\nSums,1+1?,2").reading.personal_data
    read("Pupil name,Question,Answer\nAda,1+1?,2")
    experiment = {
        "models": [simulated_models()[0].model_dump(exclude_defaults=True)],
        "tests": [{"questions": tmp_path / "bank.csv"}],
    }
    with pytest.raises(InputError, match="personal data"):
        api.run(experiment)
    assert api.run(experiment, yes=True).done == 1


def test_unknown_instructions_are_listed(read):
    assert set(CHECKS) == INSTRUCTIONS
    bank = read('{"question": "Q", "instruction_id_list": ["no:such"]}', "b.jsonl")
    assert "no:such" in bank.skipped[0].reason


def test_refusals(read, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", 5)
    entity = ods_content([["&a;"]], '<!DOCTYPE d [<!ENTITY a "b">]>')
    deep = ods_content([["<text:span>" * 200 + "</text:span>" * 200]])
    for content, name, cause in (
        ("Question\n" + "Why?\n" * 99, "b.csv", "limit of 5 questions"),
        ('Question,Answer\n"Why?,7\nHow?,8', "b.csv", "quotation mark in row 2"),
        (zipped({"content.xml": entity}), "b.ods", "entities"),
        (zipped({"content.xml": deep}), "b.ods", "nested"),
        (xlsx([], lambda _, sheet: sheet.write("XFD1048576", "x")), "b.xlsx", "256 columns"),
        ("not a workbook", "b.xlsx", "damaged"),
    ):
        with pytest.raises(InputError, match=cause):
            read(content, name)


WORDS = st.text('xyz017 ,;"\n\t%<&é汉', min_size=1, max_size=12).map(lambda text: f"x{text}z")


@QUICK
@given(
    st.lists(st.tuples(WORDS, WORDS, WORDS, st.sampled_from("AB")), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
)
def test_round_trip(rows, separator):
    table, text = [("Question", "A", "B", "Answer"), *rows], io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    escaped = [[cell.replace("&", "&amp;").replace("<", "&lt;") for cell in row] for row in table]
    for name, data in (
        ("b.csv", text.getvalue().encode()),
        ("b.xlsx", xlsx(table)),
        ("b.ods", zipped({"content.xml": ods_content(escaped)})),
    ):
        *entries, _ = sheets.read(data, name, Hints(encoding="utf_8"))
        assert [(q.question, *q.choices, q.answer) for _, q in entries] == rows


def test_damaged_files_are_read_or_refused():
    rng, refused = random.Random(1), 0
    rows = [
        ["Question", "A", "B", "Answer", "Tolerance"],
        ["Q?", 1.5, "y", 1],
        ["R?", "", "", 3, 1],
    ]
    with zipfile.ZipFile(io.BytesIO(xlsx(rows, lambda _, s: s.merge_range("F2:F3", "T")))) as book:
        excel = {name: book.read(name) for name in book.namelist()}

    def mangled(data):
        data = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice(b'019-AZ",;\n<e ')
        return bytes(data)

    for _ in range(300):
        part = rng.choice(["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"])
        for name, data in (
            ("b.xlsx", zipped(excel | {part: mangled(excel[part])})),
            ("b.ods", zipped({"content.xml": mangled(ods_content(rows).encode())})),
            ("b.csv", mangled("\n".join(",".join(map(str, row)) for row in rows).encode())),
        ):
            refused += 1
            with suppress(InputError):
                list(sheets.read(data, name, Hints()))
                refused -= 1
    assert 0 < refused < 900
