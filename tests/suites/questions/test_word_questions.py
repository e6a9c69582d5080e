"""The files are written by python-docx, which shares no code with the reader."""

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from elbench_desktop.suites.questions.bank import read_bank

NAMES = nsdecls("w", "m")


@pytest.fixture
def paper():
    return docx.Document()


@pytest.fixture
def read(paper, tmp_path):
    def saved():
        paper.save(tmp_path / "quiz.docx")
        return read_bank(tmp_path / "quiz.docx")

    return saved


def add(paragraph, xml):
    paragraph._p.extend(parse_xml(f"<w:p {NAMES}>{xml}</w:p>"))


def write(paper, *lines):
    return [paper.add_paragraph(line) for line in lines]


def table(paper, *rows):
    made = paper.add_table(len(rows), len(rows[0]))
    for row, texts in zip(made.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return made


def brief(bank):
    return [(q.question, q.choices, q.answer) for q in bank.items]


def test_automatic_numbers_letters_and_headings(paper, read):
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="%{at + 1})"/></w:lvl>'
        for at, form in enumerate(["decimal", "lowerLetter"])
    )
    numbering = paper.part.numbering_part.element
    design = f'<w:abstractNum {NAMES} w:abstractNumId="90">{levels}</w:abstractNum>'
    numbering.insert(0, parse_xml(design))
    list_id = numbering.add_num(90).numId
    for topic, *texts in [("Odd", "Odd?", "2", "3"), ("Even", "Even?", "6", "7")]:
        paper.add_heading(topic)
        for at, paragraph in enumerate(write(paper, *texts)):
            place = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            place.get_or_add_ilvl().val, place.get_or_add_numId().val = min(at, 1), list_id
    paper.add_heading("Answers")
    table(paper, ["题号", "1", "2"], ["答案", "B", "A"])
    bank = read()
    assert brief(bank) == [("Odd?", ("2", "3"), "B"), ("Even?", ("6", "7"), "A")]
    assert ([q.topic for q in bank.items], bank.skipped) == (["Odd", "Even"], ())


def test_equations_and_superscripts_survive(paper, read):
    """Known fault 17."""
    add(
        paper.add_paragraph("Simplify ", "List Number"),
        "<m:oMath><m:f><m:num><m:r><m:t>2</m:t></m:r></m:num>"
        "<m:den><m:r><m:t>4</m:t></m:r></m:den></m:f></m:oMath>",
    )
    paper.add_paragraph("Work out 10", "List Number").add_run("3").font.superscript = True
    assert [q.question for q in read().items] == [r"Simplify $\frac{2}{4}$", "Work out 10³"]


@pytest.mark.parametrize(
    ("xml", "reason"),
    [
        ("<w:drawing/>", "picture"),
        ("<w:object/>", "equation"),
        ('<w:sym w:font="Symbol" w:char="F070"/>', "symbol"),
        (r"<w:instrText>eq \f(1,2)</w:instrText>", "equation"),
        ("<w:rPr><w:strike/></w:rPr><w:t>not</w:t>", "crossed out"),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_damaged_question_is_listed(paper, read, xml, reason, place):
    lines = write(paper, "1. What?", "", "A. x", "B. y", "Answer: A", "2. Why?")
    add(lines[place], f"<w:r>{xml}</w:r>")
    bank = read()
    assert brief(bank) == [("Why?", (), None)]
    assert [(s.where, reason in s.reason) for s in bank.skipped] == [
        ("question 1, paragraph 1", True)
    ]


def test_only_a_lone_bold_or_highlighted_option_is_a_key(paper, read):
    write(paper, "1. Bold?", "A. x\t")[1].add_run("B. y").bold = True
    write(paper, "2. Lit?", "A. ", "B. y")[1].add_run(
        "x"
    ).font.highlight_color = WD_COLOR_INDEX.YELLOW
    for option in write(paper, "3. Both?", "A. ", "B. ")[1:]:
        option.add_run("z").bold = True
    write(paper, "4. One word?", "A. x", "B. it is ")[2].add_run("not").bold = True
    bank = read()
    assert brief(bank) == [("Bold?", ("x", "y"), "B"), ("Lit?", ("x", "y"), "A")]
    assert len(bank.skipped) == 2


def test_tracked_changes_are_accepted(paper, read):
    add(
        paper.add_paragraph("", "List Number"),
        "<w:del><w:r><w:delText>Gone?</w:delText></w:r></w:del>",
    )
    paper.paragraphs[-1]._p.pPr.append(parse_xml(f"<w:rPr {NAMES}><w:del/></w:rPr>"))
    add(
        paper.add_paragraph("Double ", "List Number"),
        "<w:del><w:r><w:delText>3</w:delText></w:r></w:del><w:ins><w:r><w:t>4</w:t></w:r></w:ins>",
    )
    write(paper, "Answers", "1. 8")
    assert brief(read()) == [("Double 4", (), "8")]


def test_tables_of_data_and_of_options(paper, read):
    write(paper, "1. Who is older?")
    table(paper, ["Name", "Age"], ["Al", "9"], ["Bo", "8"])
    table(paper, ["A.", "Al", "B. Bo"])
    write(paper, "Answer: A")
    assert brief(read()) == [("Who is older?\nName | Age\nAl | 9\nBo | 8", ("Al", "Bo"), "A")]


def test_a_table_of_questions_is_read_as_a_sheet(paper, read):
    made = table(
        paper, ["Question", "A", "B", "Answer"], ["Odd?", "2", "3", "B"], ["This?", "x", "y", "A"]
    )
    add(made.cell(2, 0).paragraphs[0], "<w:r><w:drawing/></w:r>")
    bank = read()
    assert brief(bank) == [("Odd?", ("2", "3"), "B")]
    assert ["picture" in skipped.reason for skipped in bank.skipped] == [True]


def test_a_key_in_a_table_is_not_a_table_of_questions(paper, read):
    write(paper, "1. Odd?", "A. 2", "B. 3", "Answer key")
    table(paper, ["Question", "Answer"], ["1", "B"])
    assert brief(read()) == [("Odd?", ("2", "3"), "B")]


def test_what_trails_a_question_stays_with_it(paper, read):
    write(paper, "1. Translate:", "")[1].add_run("Bonjour").bold = True
    add(write(paper, "2. Which?", "*A. x", "B. y", "")[3], "<w:r><w:drawing/></w:r>")
    bank = read()
    assert brief(bank) == [("Translate:\nBonjour", (), None)]
    assert ["picture" in skipped.reason for skipped in bank.skipped] == [True]
