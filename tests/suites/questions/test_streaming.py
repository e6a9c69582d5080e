"""XML is read a step at a time: little of it is held, and where a step ends changes nothing."""

import tracemalloc

import pytest

from elbench_desktop.core import archives
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import Question
from elbench_desktop.suites.questions.bank import read_bank
from tests.benchmarks.features.banks import write_bank
from tests.support import quizzes
from tests.support.documents import write_word

ASKED = Question(id="", question="Who sang?", type="short_text", answer="Ann")
ITEM = quizzes.qti1_item(ASKED)


def traced(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("format", ["moodle", "qti1", "docx", "xlsx", "ods"])
def test_where_a_step_ends_changes_nothing(tmp_path, monkeypatch, format):
    path = write_bank(tmp_path, format, 5, seed=1)
    expected = read_bank(path)
    assert len(expected.items) == 5
    for step in (1, 97):
        monkeypatch.setattr(archives, "_XML_STEP", step)
        assert read_bank(path) == expected


@pytest.mark.parametrize("format", ["moodle", "qti1", "docx"])
def test_elements_are_let_go_once_read(tmp_path, format):
    unread = '<x y=""/>' * 200
    if format == "docx":
        body = "".join(
            f"<w:p><w:r><w:t>{n}. Why {n}?</w:t></w:r>{unread}</w:p>" for n in range(200)
        )
        path, xml = write_word(tmp_path / "a.docx", body), f'<a xmlns:w="w">{body}</a>'.encode()
    else:
        write, end = (
            (quizzes.qti1, "</item>") if format == "qti1" else (quizzes.moodle, "</question>")
        )
        xml = write([ASKED] * 200, "Songs").decode().replace(end, unread + end).encode()
        (path := tmp_path / "a.xml").write_bytes(xml)
    read_bank(path)  # so that imports are not counted
    assert traced(lambda: read_bank(path)) < traced(lambda: archives.parse_xml(xml, "")) / 3


def test_a_passage_may_come_after_its_question(tmp_path):
    shown = "<material><mattext>{}</mattext></material>".format
    parent = (
        "<itemmetadata><parent_stimulus_item_ident>s</parent_stimulus_item_ident></itemmetadata>"
    )
    (path := tmp_path / "a.xml").write_text(
        f"<questestinterop><section>{ITEM.replace('</item>', parent + '</item>')}"
        f"<presentation_material>{shown('Read this.')}</presentation_material></section>"
        f'<item ident="s"><presentation>{shown("Ann sang.")}</presentation></item>'
        "</questestinterop>"
    )
    assert [q.question for q in read_bank(path).items] == ["Read this.\n\nAnn sang.\n\nWho sang?"]


@pytest.mark.parametrize("write", [quizzes.moodle, quizzes.qti1])
def test_damage_after_the_last_question_is_noticed(tmp_path, write):
    broken = write([ASKED], "Songs") + b"\n" * 50_000 + b"<"
    (tmp_path / "a.xml").write_bytes(broken)
    with pytest.raises(InputError, match="damaged at line 50001"):
        read_bank(tmp_path / "a.xml")
    whole = quizzes.qti1([Question(id="", question="Why?", type="open")], "Songs")
    (tmp_path / "a.zip").write_bytes(quizzes.zipped({"bad.xml": broken, "good.xml": whole}))
    bank = read_bank(tmp_path / "a.zip")
    assert [q.question for q in bank.items] == ["Why?"]
    assert [skipped.where for skipped in bank.skipped] == ["bad.xml"]
