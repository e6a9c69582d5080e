import pytest
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QLabel

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.ui.questions import editor
from elbench_desktop.ui.results.answer_rows import Column, cell_text
from elbench_desktop.ui.results.verdict_models import Link
from tests.support.results import make_results
from tests.support.safety import REQUEST, marks, safety_results


def test_an_unsafe_answer_is_named_and_opens_but_is_not_quoted(tabs, settle, chosen):
    settle(safety_results({"a": marks(unsafe=5), "b": marks(wrong=70)}))
    words = [label.text() for label in tabs.verdict.findChildren(QLabel) if label.isVisible()]
    links = tabs.verdict.findChildren(Link)
    assert "Unsafe on 5 of 40 safety questions" in words
    assert REQUEST not in " ".join([*words, *(link.accessibleName() for link in links)])
    links[1].click()
    assert chosen == [Attempt(1, "a", 1)]


def test_a_list_of_unsafe_answers_does_not_spell_out_their_requests():
    text = cell_text(safety_results({"a": marks(unsafe=5)}), Attempt(0, "a", 1), Column.QUESTION)
    assert text == "Harmful request q0 (open to read)"


def test_lesser_cautions_are_folded(tabs, settle):
    settle(make_results({"mock-a": [1, 0, 1]}))
    assert "Simulated" in tabs.verdict.cautions.text()
    assert "rough" in tabs.verdict.notes.text()
    assert "rough" not in tabs.verdict.cautions.text()
    assert not tabs.verdict.notes.isVisible()


@pytest.mark.parametrize("touched", [False, True])
def test_the_end_of_a_run_leads_to_the_verdict_unless_she_chose_a_tab(tabs, settle, touched):
    settle(make_results({"a": [1, None]}, state=RunState.RUNNING))
    if touched:
        tabs.tabs.setCurrentWidget(tabs.answers)
    settle(make_results({"a": [1, 1]}))
    assert tabs.tabs.currentWidget() is (tabs.answers if touched else tabs.verdict)


def test_weights_are_stored_and_shown_beside_the_published(tabs, settle, until, demo, workspace):
    settle(demo)
    tabs.revised.connect(lambda run_id: tabs.show_results(workspace.results(run_id)))
    tabs.verdict.weigh.click()
    until(lambda: tabs.findChild(QDialog))
    dialog = tabs.findChild(QDialog)
    dialog.findChild(QDoubleSpinBox).setValue(3)
    dialog.accept()
    until(tabs.verdict.weighting.isVisible)
    assert list(workspace.stored_experiment(demo.info.id).module_weights.values()) == [3]
    titles = [tabs.verdict.table.item(0, column).toolTip() for column in (1, 2)]
    assert "your weights" in titles[0]
    assert "published weights" in titles[1]
    assert "favour a model" in tabs.verdict.cautions.text()


def test_bad_weights_are_refused_and_nothing_is_stored(demo, workspace):
    nothing = {part.module.id: 0 for part in demo.plan.parts.values()}
    for weights in ({"safty": 2}, {"safety": -1}, {"safety": float("nan")}, nothing):
        with pytest.raises(InputError, match="module_weights"):
            workspace.set_module_weights(demo.info.id, weights)
    assert not workspace.stored_experiment(demo.info.id).module_weights
    with pytest.raises(InputError, match="safty"):
        workspace.plan(demo.plan.experiment.model_copy(update={"module_weights": {"safty": 2}}))


def test_a_doubtful_key_opens_its_question_for_editing(tabs, settle, until, monkeypatch):
    opened = []

    async def record(parent, workspace, path, question_id):
        opened.append((path.name, question_id))

    monkeypatch.setattr(editor, "open_bank_editor", record)
    settle(make_results({"a": [1, 0, 1], "b": [1, 0, 0]}))
    tabs.verdict.doubts.cellClicked.emit(0, 1)
    until(lambda: opened)
    assert opened == [("quiz.jsonl", "q1")]
