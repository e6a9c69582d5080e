import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elbench_desktop.core.items import Step
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.core.rubrics import Criterion, Rubric
from elbench_desktop.ui.results.conversation import blind_page
from elbench_desktop.ui.results.reader import Reader
from elbench_desktop.ui.reviewing.form import RubricForm
from tests.support.results import make_items
from tests.support.reviewing import judged_run, refusing


@pytest.fixture
def judged(serve, tmp_path):
    judged_run(serve(lambda _: "An essay on <b>bees</b>."), serve(refusing(3)), tmp_path)


@pytest.fixture
def teacher(judged, user):
    user.act(lambda: user.window.do(lambda bench: bench.open_run("r")))
    user.results("finished")
    return user


def press(user, key):
    user.act(lambda: QTest.keyClick(user.in_front().focusWidget(), key))


def mark(user, place, end="high"):
    user.sees(place)
    for box in user.in_front().sheet.form.boxes:
        press(user, str(getattr(box.criterion, end)))
    press(user, Qt.Key_Return)


def test_she_marks_blind_by_keyboard_stops_and_goes_on(teacher):
    teacher.sees("no person has checked")
    teacher.click("Check the judge…")
    teacher.control("Mark 20 answers")
    teacher.click("Mark 20 answers")
    teacher.sees("Answer 1 of 20")
    seen = teacher.text() + teacher.in_front().sheet.reader.toPlainText()
    assert "An essay on" in seen
    assert not any(secret in seen for secret in ("alpha", "beta", "Fine.", "of 100"))
    press(teacher, Qt.Key_Return)
    teacher.sees("needs a mark from")
    mark(teacher, "Answer 1 of 20")
    mark(teacher, "Answer 2 of 20", "low")
    teacher.sees("Answer 3 of 20")
    teacher.click("Skip")
    teacher.sees("Answer 4 of 20")
    press(teacher, Qt.Key_Escape)
    assert "corrected to" not in teacher.sees("1 of 2 random answers")
    teacher.click("Close")
    teacher.until(lambda: teacher.in_front() is teacher.window)
    teacher.sees("1 of 2 random answers")
    teacher.menu("Check the judge…")
    teacher.control("Mark 17 more")
    teacher.click("Mark the skipped (1)")
    mark(teacher, "Answer 1 of 1")
    assert "skipped" not in teacher.sees("2 of 3 random answers")


def test_she_is_shown_what_the_judge_was_given():
    (item,) = make_items(
        1, grader=Step("rubric", {"guidance": "Must name pollen"}), reference="Key"
    )
    said = Transcript((Turn("tested", "<think>Hidden</think>Bees", reasoning="Private"),))
    html = blind_page(item, said, Reader("").look()).html
    assert all(words in html for words in ("Must name pollen", "Bees", "<p>Key"))
    assert not any(words in html for words in ("Hidden", "Private", "reasoning"))


def test_she_marks_what_the_judge_refused_to_read(teacher):
    teacher.menu("Check the judge…")
    teacher.click("Mark what the judge refused to read (2)")
    mark(teacher, "Answer 1 of 2", "low")
    mark(teacher, "Answer 2 of 2", "low")
    assert "refused" not in teacher.sees("set 2 marks by hand")
    teacher.click("Close")
    control = teacher.bench.control
    teacher.until(lambda: control.shown.reviews)
    assert sorted(o.grade.score for o in control.shown.outcomes.values()) == [0] * 2 + [1] * 22


def test_she_overrides_a_mark_and_undoes_it(teacher):
    bench = teacher.bench
    attempt = next(a for a, o in bench.control.shown.outcomes.items() if o.grade.score)
    teacher.act(lambda: bench.results.answer_chosen.emit(attempt))
    teacher.click("Change the mark…")
    teacher.type("Your mark", "40")
    teacher.type("Why", "<i>Too hard</i> for Year 4")
    teacher.click("Save my mark")
    page = bench.answer.reader.toPlainText
    teacher.until(lambda: "The original: ✓ 100 of 100" in page())
    assert all(w in page() for w in ("✗ 40 of 100", "<i>Too hard</i>", "Marked by kind"))
    teacher.sees("set 1 mark by hand")
    teacher.click("Undo my mark")
    teacher.until(lambda: page() and "The original" not in page())
    assert bench.control.shown.outcomes[attempt].grade.score == 1


def test_enter_after_each_mark_submits_once_and_names_read_as_words(qtbot):
    criteria = tuple(Criterion(name=name, description="") for name in ("next_step", "Uses SI"))
    form, sent = RubricForm(Rubric(title="Hints", brief="", criteria=criteria), None), []
    qtbot.addWidget(form)
    form.submitted.connect(lambda: sent.append([box.mark for box in form.boxes]))
    form.go_to(form.boxes[0])
    for key in ("2", Qt.Key_Return, "4", Qt.Key_Return):
        QTest.keyClick(form.focusWidget(), key)
    assert sent == [[2, 4]]
    assert [box.accessibleName() for box in form.boxes] == ["Next step", "Uses SI"]
