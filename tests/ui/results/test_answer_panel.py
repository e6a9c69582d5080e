import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QGuiApplication, QImage, QTextDocument

from elbench_desktop.core.calls import Finish
from elbench_desktop.core.marks import CriterionMark, Grade, Status, Transcript, Turn
from elbench_desktop.core.runs import Attempt
from elbench_desktop.ui.results.answer_page import answer_page
from elbench_desktop.ui.results.answer_panel import AnswerPanel
from elbench_desktop.ui.results.markup import Look, Typesetter
from tests.support.results import haystack_items, make_part, make_results

LOOK = Look("#000000", "#555555", *["#eeeeee"] * 5, font_pixels=14, scale=1.0)


@pytest.fixture
def panel(qtbot, loop, workspace):
    widget = AnswerPanel(workspace)
    qtbot.addWidget(widget)
    widget.resize(340, 560)
    widget.show()
    return widget


def words(html):
    document = QTextDocument()
    document.setHtml(html)
    return document.toPlainText()


def page_of(mark, transcript):
    results = make_results({"a": [mark]}, judge=["mock.judge"])
    return answer_page(results, Attempt(0, "a", 1), transcript, LOOK)


def test_a_stored_answer_is_shown_copied_and_cleared(panel, demo, workspace, until):
    first, last = min(demo.outcomes), max(demo.outcomes)
    assert not panel.reader.isVisible()
    panel.show_answer(demo, first)
    panel.show_answer(demo, last)
    until(lambda: not panel.work.busy)
    assert demo.plan.items[last.position].sample_id in panel.reader.toPlainText()
    assert "(simulated)" in panel.reader.toPlainText()
    panel.copy_button.click()
    assert workspace.transcript(demo.info.id, last).response in QGuiApplication.clipboard().text()
    panel.clear()
    assert not panel.reader.isVisible()


def test_the_reader_loads_no_file(panel, tmp_path):
    path = tmp_path / "picture.png"
    QImage(4, 4, QImage.Format.Format_RGB32).save(str(path))
    kind = QTextDocument.ResourceType.ImageResource
    assert panel.reader.document().resource(kind, QUrl.fromLocalFile(path)).isNull()


def test_reasoning_is_folded_until_asked_for(panel, workspace, monkeypatch, until, qtbot):
    transcript = Transcript((Turn("tested", "It is $x^2$.", "private musing"),))
    monkeypatch.setattr(workspace, "transcript", lambda *_: transcript)
    panel.show_answer(make_results({"a": [1]}), Attempt(0, "a", 1))
    until(lambda: not panel.work.busy)
    assert "private musing" not in panel.reader.toPlainText()
    assert "<img" in panel.reader.toHtml()
    panel.reader.focusNextPrevChild(True)
    qtbot.keyClick(panel.reader, Qt.Key.Key_Return)
    until(lambda: not panel.work.busy)
    assert "private musing" in panel.reader.toPlainText()


def test_a_judged_answer_shows_each_criterion_and_the_reasons():
    grade = Grade(
        status=Status.GRADED,
        score=0.75,
        passed=True,
        reason="Kind, but vague.",
        judges=("mock.judge",),
        criteria=(CriterionMark("Clarity", 3.5, 5),),
    )
    text = words(page_of(grade, None).html)
    for expected in ("75 of 100", "mock.judge (simulated)", "Clarity", "3.5 of 5", "but vague"):
        assert expected in text
    assert "0.8 seconds · under $0.01" in text


def test_a_malfunction_shows_its_cause_and_no_mark():
    transcript = Transcript((Turn("tested", "First,"),), Finish.CUT_OFF, "It ran out of room.")
    text = words(page_of(Grade(status=Status.CUT_OFF), transcript).html)
    assert "No mark: cut off" in text
    assert "It ran out of room." in text
    assert "Wrong" not in text


def test_the_needle_is_highlighted_in_its_text():
    excerpt = {"before": "Rain <fell>. ", "needle": "The word is heron.", "after": " It cleared."}
    html = page_of(1, Transcript((), facts={"excerpts": [excerpt]})).html
    assert 'Rain &lt;fell&gt;. <span class="needle">The word is heron.</span> It cleared.' in html


def test_each_needle_has_its_real_depth_and_the_chosen_value_is_named():
    item = haystack_items()[3]
    item = replace(item, metadata=item.metadata | {"actual_depths": [0.248, 0.751]})
    grade = Grade(status=Status.GRADED, score=1, details={"chose": "last"})
    part = make_part("haystack", suite="haystack", tokens_per_page=500)
    results = make_results({"a": [grade]}, items=[item], parts=[part])
    excerpts = [{"before": "", "needle": f"It is {n}.", "after": ""} for n in (7, 9)]
    transcript = Transcript((), facts={"excerpts": excerpts})
    text = words(answer_page(results, Attempt(0, "a", 1), transcript, LOOK).html)
    assert re.search(r"1 of 2, 24.8% of the way in.*It is 7.*75.1%.*It is 9", text, re.DOTALL)
    assert "chose the value that comes last" in text
    assert "4,000 tokens, about 8 pages" in text


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"So $x^2$ and \(\frac{1}{2}\)", 2),
        ("Then:\n\\[\na\n=\nb\n\\]\nand $$\\boxed{4}$$", 2),
        ("It costs $5, or $10 for two.", 0),
        ("`$x$` and\n```\n$y$\n```", 0),
        (r"$\text{答案}$", 0),
        (r"$\hspace{99999em}x$", 0),
        (r"$\def\a{\a\a}\a$", 0),
        ("$" + r"\left(" * 20 + "x" + r"\right)" * 20 + "$", 0),
        ("$" + r"\frac{1}{" * 60 + "2" + "}" * 60 + "$", 0),
    ],
)
def test_formulas_are_drawn_or_left_as_written(text, formulas):
    setter = Typesetter(LOOK)
    html = setter.markdown(text)
    assert len(setter.page([html]).images) == html.count("<img") == formulas
    assert formulas or html.count("$") == text.count("$")


def test_bold_closes_after_chinese_punctuation():
    assert "<strong>答案：</strong>是" in Typesetter(LOOK).markdown("**答案：**是")


@pytest.mark.parametrize("piece", ["word ", "x", "> ", "- a\n", "|a", "\\(", "\n", "*a", "a\n"])
def test_a_huge_reply_is_bounded_and_keeps_its_end(piece):
    html = Typesetter(LOOK).markdown(piece * 1_000_000 + "\n\nThe end.")
    assert len(html) < 100_000
    assert html.count("<") < 4_100
    assert "not shown" in html
    assert "The end." in html


PIECES = [
    *("<script>", "<img src=a.png>", "![a](a.png)", "[a](javascript:b)", "<http://a.invalid>"),
    *("[a]: b", "```", "~~~", "$", "$$", "\\(", "\\)", "\n", " ", "**", '"', "&", "x", "1"),
    *("\ufdd0", "&#xfdd0;", "\x00"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_text_becomes_a_link_a_picture_or_a_script(text):
    html = Typesetter(LOOK, draw_formulas=False).markdown(text)
    assert not {"a", "img", "script"} & set(re.findall(r"<(\w+)", html))
