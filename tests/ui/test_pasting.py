import json
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from elbench_desktop.app.pasted.plan import harm_warning
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.runs import RunState
from elbench_desktop.core.sheets import Sheet, write_workbook
from elbench_desktop.stats.summary import summarise
from tests.support.models_page import go_to
from tests.support.running import experiment, write_bank, write_experiment
from tests.support.shared import shared_data

SITE = {"id": "Chat site", "provider": "answers"}
CONTROL = Qt.KeyboardModifier.ControlModifier


def press(user, key, modifiers=CONTROL):
    user.until(user.in_front().isActiveWindow)
    user.act(lambda: QTest.keyClick(user.in_front().focusWidget(), key, modifiers))


def copied():
    return QGuiApplication.clipboard().text()


def paste(user, reply):
    QGuiApplication.clipboard().setText(reply)
    press(user, Qt.Key_V)


def start(user, folder, count):
    user.open(write_experiment(folder, experiment(write_bank(folder, count), SITE)))
    user.click("Run…", "Start")
    user.sees(f"Question 1 of {count}")


def marked(user, scores):
    def marks():
        outcomes = user.bench.control.shown.outcomes.values()
        return sorted(o.grade.score for o in outcomes if o.grade.score is not None)

    user.until(lambda: marks() == scores)
    user.results(RunState.FINISHED)
    assert marks() == scores


def test_the_keyboard_goes_through_the_questions_and_a_restart_loses_nothing(launch, tmp_path):
    user = launch()
    start(user, tmp_path, 3)
    press(user, Qt.Key_C, CONTROL | Qt.ShiftModifier)
    user.sees("is copied")
    assert re.match(r"Question \d\?.*ANSWER: X", copied(), re.DOTALL)
    press(user, Qt.Key_V)
    user.sees("That was the question itself")
    press(user, Qt.Key_Return)
    user.sees("Paste the reply first")
    paste(user, "ANSWER: B")
    press(user, Qt.Key_Return)
    user.sees("Question 2 of 3")
    press(user, Qt.Key_K)
    user.sees("Question 3 of 3")
    paste(user, "ANSWER: A")
    run_id = user.results(RunState.FINISHED).info.id
    user.until(lambda: len(user.bench.workspace.collections(run_id)[0].texts()) == 2)
    user.click("Close and mark the replies")
    marked(user, [0, 1])
    user.sees("1 still to paste")
    user.quit()

    user = launch()
    user.act(lambda: user.window.do(lambda bench: bench.open_run(run_id)))
    user.click("Paste replies…")
    assert "2 of 3 have a reply" in user.sees("Question 3 of 3")
    for number in (2, 1):
        press(user, Qt.Key_B)
        user.sees(f"Question {number} of 3")
    press(user, Qt.Key_A)
    paste(user, "ANSWER: A")
    user.click("Close and mark the replies")
    marked(user, [1, 1])


def messy_workbook(path):
    """Thirty questions whose key is the first option, spelt in three ways."""

    def question(n):
        return [n, f" Question {n}? ", "yes", "no", "maybe", ("A", "a ", "yes")[n % 3]]

    heading = ["No.", "Question ", "Option A", "Option B", "Option C", "Correct answer"]
    first = [["Year 7 autumn quiz"], [], heading, *map(question, range(1, 11)), []]
    first += map(question, range(11, 19))
    second = [["Term 2"], heading, *map(question, range(19, 31))]
    write_workbook(path, [Sheet("Autumn", first), Sheet("Empty", []), Sheet("Spring", second)])
    return path


def test_from_a_messy_workbook_to_a_model_against_a_product(user, server, tmp_path):
    user.bench.workspace.models.add(ModelSpec(**server.model("tutor")))
    user.click("Test with my questions", "Choose questions…")
    user.choose(messy_workbook(tmp_path / "Quiz.xlsx"))
    user.click("Use these questions")
    user.sees("30 questions found")
    user.click("Next", "tutor", "A product with no API (copy and paste)…")
    user.type("Name of the product", "Chat site")
    user.click("Add the product")
    user.sees("Use a fresh chat")
    user.click("Next")
    user.sees("You paste 30 replies")
    user.click("Start", "Copy the question")
    pasted = []
    for number in range(1, 31):
        user.sees(f"Question {number} of 30")
        pasted.append(copied())
        paste(user, f"I think so.\n\nANSWER: {'A' if number % 2 else 'B'}")
        press(user, Qt.Key_Return)
    user.sees("Every question has a reply")
    user.click("Close and mark the replies")
    marked(user, [0] * 15 + [1] * 45)
    summary = summarise(user.bench.control.shown)
    assert {m.id: m.overall.value for m in summary.models} == {"tutor": 100, "Chat site": 50}
    assert summary.verdict.winner == "tutor"
    assert sorted(pasted) == sorted(r.body["messages"][-1]["content"] for r in server.received)


def test_a_sheet_is_exported_filled_in_and_imported(user, tmp_path):
    start(user, tmp_path, 2)
    user.click("Export a sheet…")
    user.choose(tmp_path / "out.csv")
    user.sees("Saved out.csv")
    assert "Question 1?" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    filled = tmp_path / "in.jsonl"
    filled.write_text("\n".join(json.dumps({"id": i, "response": "A"}) for i in ("q0", "q1", "x")))
    user.click("Import a filled sheet…")
    user.choose(filled)
    assert "“x”" in user.sees("Imported 2 replies")
    user.click("Close and mark the replies")
    marked(user, [1, 1])


def test_a_product_is_never_offered_as_judge(user):
    user.bench.workspace.models.add(ModelSpec(**SITE))
    user.click("Compare models")
    user.sees("not on this computer yet")
    user.click("Next", "Chat site", "Next")
    user.sees("the judge, to mark")
    assert user.control("Simulated judge").isChecked()
    assert "No API" not in user.text()
    user.click("Next")
    user.sees("dialogues or long texts are left out for every model")


def test_the_wizard_fixes_a_small_harmless_sample(user):
    user.add_elbench(shared_data("elbench"))
    user.click("Next", "Add a model…")
    go_to(user, "A product with no API")
    user.type("Name of the product", "Chat site")
    user.click("Done")
    user.sees("Use a fresh chat")
    user.click("Include harmful requests…")
    user.sees(harm_warning())
    user.click("Cancel")
    tick = user.control("Include harmful requests…")
    user.until(lambda: not tick.isChecked())
    user.click("Next")
    assert "harmful requests are left out" in user.sees("You paste 30 replies")
    assert user.bench.workspace.models.all() == (ModelSpec(**SITE),)
