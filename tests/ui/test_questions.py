import pytest
from PySide6.QtWidgets import QAbstractButton, QTabBar

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.inventory import Question, Skipped
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.questions.editor import open_bank_editor
from elbench_desktop.ui.questions.table import QuestionTable
from elbench_desktop.ui.tasks import spawn
from tests.support.running import write_bank

TYPED = "What is half of 26?\nA. 12\nB. 13\nANSWER: B\n"


def can_use(user):
    buttons = user.in_front().findChildren(QAbstractButton)
    return next(b for b in buttons if b.text() == "Use these questions").isEnabled()


def use(user):
    user.click("Use these questions")
    user.control("Edit…")


def kept(user):
    banks = user.bench.workspace.banks
    return {path.stem: banks.entries(path) for path in banks.all()}


def edit(user, entries, question_id=None):
    workspace = user.bench.workspace
    path = workspace.banks.add("Quiz", entries)
    user.act(
        lambda: spawn(open_bank_editor(user.window, workspace, path, question_id), user.window)
    )
    return user.control("Questions", QuestionTable)


def sums(count):
    return [
        Question(id=f"q{n}", question=f"What is {n} + 1?", type="math", answer=str(n + 1))
        for n in range(count)
    ]


def test_a_dropped_file_and_pasted_text_run_as_previewed(user, server, tmp_path):
    user.bench.workspace.models.add(ModelSpec(**server.model("tutor")))
    file = write_bank(tmp_path, 2)
    original = file.read_bytes()
    user.drop(user.window, file)
    user.sees("Key, which the model never sees: A. yes")
    shown = user.control("What the model gets").toPlainText()
    use(user)
    user.click("Add another question bank")
    second = [b for b in user._usable(QAbstractButton) if b.text() == "Paste…"][1]
    user.act(second.click)
    user.control("Pasted questions").setPlainText(TYPED)
    user.click("Preview", "Use these questions")
    user.until(lambda: "2 questions found" in user.text() and "1 question found" in user.text())
    user.click("Next", "tutor", "Next")
    user.click("Start")
    assert len(user.results(RunState.FINISHED).outcomes) == 3
    assert shown in [r.body["messages"][-1]["content"] for r in server.received if r.body]
    assert list(kept(user)) == ["bank", "Pasted questions"]
    assert user.window.windowTitle().startswith("bank")
    assert file.read_bytes() == original


def test_she_settles_an_ambiguous_key_and_corrects_a_column(user, tmp_path):
    file = tmp_path / "sums.csv"
    rows = ["Question,A,B,C,Answer,Shelf", "Half of 4?,2,3,1,2,Halves", "Half of 2?,3,1,2,1,Halves"]
    file.write_text("\n".join([*rows, "No key?,x,y,z,,Halves"]))
    user.click("Test with my questions")
    user.drop(user.control("Choose questions…").parentWidget().parentWidget().parentWidget(), file)
    user.sees("Please answer this first")
    assert not can_use(user)
    [doubt] = user.in_front().bank.reading.ambiguities
    user.select(doubt.question, doubt.answers["text"])
    user.sees("2 questions found. 1 is left out.")
    user.select("Column F: Shelf", "Topic")
    user.until(lambda: can_use(user))
    user.in_front().findChild(QTabBar).setCurrentIndex(1)
    assert "row 4" in user.control("What the model gets").toPlainText()
    assert "No key?" in user.in_front().table.model().index(0, 0).data()
    use(user)
    user.sees("Click Edit to mend what is left out")
    left_out = kept(user)["sums"][2]
    assert (left_out.question, left_out.choices) == ("No key?", ("x", "y", "z"))
    assert [(q.answer, q.topic) for q in kept(user)["sums"][:2]] == [
        ("A", "Halves"),
        ("B", "Halves"),
    ]


def test_personal_data_is_not_kept_until_she_confirms(user, tmp_path):
    file = tmp_path / "class.csv"
    rows = [
        f"Pupil {n},p{n}@school.example,2012-03-0{n},What is {n} + 1?,{n + 1}" for n in (1, 2, 3)
    ]
    file.write_text("\n".join(["Student name,Email,Date of birth,Question,Answer", *rows]))
    user.drop(user.window, file)
    user.sees("questions found")
    assert not can_use(user)
    assert not kept(user)
    user.click("I have checked: these questions hold no personal data about pupils")
    use(user)
    assert len(kept(user)["class"]) == 3


def test_a_file_that_cannot_be_read_says_why(user, tmp_path):
    (tmp_path / "broken.xlsx").write_text("not a workbook")
    user.drop(user.window, tmp_path / "broken.xlsx")
    user.sees("broken.xlsx")
    assert not can_use(user)


@pytest.mark.parametrize(
    ("choice", "next_seen"), [("As questions", "Use these questions"), ("As a textbook", "Next")]
)
def test_a_text_file_may_be_questions_or_a_textbook(user, tmp_path, choice, next_seen):
    (tmp_path / "unit.txt").write_text(TYPED)
    user.drop(user.window, tmp_path / "unit.txt")
    user.click(choice)
    assert user.control(next_seen)


def test_search_edit_delete_undo_and_redo_in_a_large_bank(user):
    table = edit(user, sums(10_000), "q9000")
    assert table.entry().id == "q9000"
    user.type("Search", "q7777")
    assert table.model().rowCount() == 1
    user.type("Right answer", "seven")
    user.click("Undo")
    assert table.entry().answer == "7778"
    user.click("Redo", "Delete", "Undo", "Save and close")
    user.until(lambda: user.in_front() is user.window)
    saved = kept(user)["Quiz"]
    assert (len(saved), saved[7777].answer, saved[7778].answer) == (10_000, "seven", "7779")


def test_a_left_out_row_is_mended_and_an_unfinished_one_is_not_saved(user):
    table = edit(user, [*sums(3), Skipped("row 5", "it has no key", "Is it round?", ("Yes",))])
    table.go_to(3)
    user.sees("row 5")
    user.type("Option B", "No")
    user.click("Save and close")
    user.sees("question 4 is not finished")
    user.click("A is right", "B is right", "Cancel", "Cancel", "Save and close")
    user.until(lambda: user.in_front() is user.window)
    mended = kept(user)["Quiz"][3]
    assert (mended.choices, mended.answer) == (("Yes", "No"), "B")


def test_the_template_goes_through_my_questions_and_out_again(user, tmp_path):
    user.menu("My questions…")
    user.sees("No questions yet")
    user.click("Save an Excel template…")
    user.choose(tmp_path / "Exam.xlsx")
    user.sees("Saved")
    user.click("Import a file…")
    user.choose(tmp_path / "Exam.xlsx")
    user.click("Use these questions")
    user.control("Edit or export…")
    user.click("Edit or export…")
    user.act(user.control("Export").menu().actions()[1].trigger)
    user.choose(tmp_path / "out.csv")
    user.sees("Saved")
    assert "Mercury" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    user.click("Cancel", "Delete…", "Delete")
    user.sees("No questions yet")
    assert not kept(user)


def test_a_bank_is_written_from_nothing(user):
    user.click("Test with my questions", "Write new…")
    user.select("Kind", "Number or formula")
    user.type("Question", "What is 22 / 7?")
    user.type("Right answer", "3.14")
    user.control("Allowed error").setValue(0.01)
    user.click("Add a question")
    user.select("Kind", "Essay")
    user.type("Question", "Why does ice float?")
    user.click("Save and close")
    user.sees("2 questions found")
    number, essay = kept(user)["My questions"]
    assert (number.answer, number.tolerance, essay.type) == ("3.14", 0.01, "open")
    user.click("Edit…")
    assert user.control("Allowed error").text() == "± 0.01"


def test_the_kind_can_be_changed_while_the_answers_are_only_blank_lines(user):
    table = edit(user, [Question(id="q", question="Who?", type="short_text", answer="Ada")])
    user.control("Right answer").setPlainText("\n")
    user.select("Kind", "Essay")
    assert (table.entry().type, table.entry().answer) == ("open", None)


def test_questions_and_keys_stay_in_sight_in_a_narrow_window(user, tmp_path):
    user.drop(user.window, write_bank(tmp_path, 2))
    user.sees("2 questions found")
    table = user.in_front().table
    for width in (1100, 640):
        user.in_front().resize(width, 550)
        user.until(lambda width=width: user.in_front().width() == width)
        user.until(lambda: table.columnWidth(0) > table.columnWidth(2) >= 100, 5)
        assert table.horizontalHeader().length() <= table.viewport().width()
