"""Unfinished work comes back at the next start."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.app.drafts import Drafts, Unsaved, packed, unpacked
from elbench_desktop.providers.keys import clean_key
from elbench_desktop.ui.tasks import spawn
from tests.support.running import experiment, write_bank, write_experiment


def drafts(home):
    return list((home / "drafts").glob("*.json"))


def interrupt(user):
    """As when the system logs her out, with a dialog still open."""
    user.act(lambda: spawn(user.window.shut_down(), user.window))
    user.until(user.window.closed.is_set)
    while user.in_front() is not user.window:
        user.in_front().hide()


def text_of(box):
    return box.toPlainText() if hasattr(box, "toPlainText") else box.text()


@pytest.mark.parametrize(
    ("menu", "clicks", "box", "leave"),
    [
        ("My rubrics…", ["New"], "Name of the rubric", ["Close", "Discard"]),
        ("My questions…", ["Write new…"], "Question", ["Cancel", "Discard"]),
        (
            "My tutoring scenarios…",
            ["New scenario…"],
            "The tutor's instructions",
            ["Cancel", "Discard"],
        ),
    ],
)
def test_an_editor_comes_back_as_it_was_until_it_is_discarded(
    launch, home, menu, clicks, box, leave
):
    user = launch()
    user.menu(menu)
    user.click(*clicks)
    user.type(box, "Half <b>done")
    interrupt(user)

    user = launch()
    user.click("Open the draft")
    assert text_of(user.control(box)) == "Half <b>done"
    assert len(drafts(home)) == 1
    user.click(*leave)
    user.until(lambda: not drafts(home))


@pytest.mark.parametrize(
    "way_in", ["Compare models", "Test with my questions", "Test with my textbook"]
)
def test_a_wizard_is_no_draft_until_something_is_changed(launch, way_in):
    user = launch()
    user.click(way_in)
    user.until(user.control("Next").isEnabled)
    wizard = user.in_front()
    assert wizard.unsaved() is None
    wizard.draft.set("trials", 2)
    assert wizard.unsaved().content["trials"] == 2
    user.click("Cancel")


def test_the_wizard_comes_back(launch, home):
    user = launch()
    user.click("Compare models", "Next")
    before = user.in_front().draft.values
    interrupt(user)

    user = launch()
    user.sees("You were setting up the experiment “Model comparison”")
    user.click("Open the draft")
    user.control("Next")
    assert user.in_front().draft.values == before
    assert user.control("The starter pack").isChecked()
    user.click("Cancel")
    user.until(lambda: not drafts(home))


def test_the_panel_is_kept_without_asking_and_never_with_a_key(launch, home, tmp_path, server):
    key = clean_key("0f3a9c1d77b24e55a0c1")
    user = launch()
    user.open(write_experiment(tmp_path, experiment(write_bank(tmp_path, 2), server.model())))
    user.type("Name", f"Year 8 {key}")
    user.until(lambda: drafts(home))
    before = user.bench.editor.experiment()
    user.quit()
    assert key not in drafts(home)[0].read_text()

    (home / "drafts" / "damaged.json").write_text('{"kind": "rub')
    user = launch()
    user.click("Open the draft")
    user.control("Run…")
    assert user.bench.editor.experiment() == before.model_copy(update={"name": "Year 8 [key]"})
    user.quit()

    user = launch()
    user.click("Discard…", "Discard")
    user.until(lambda: [file.name for file in drafts(home)] == ["damaged.json"])


def test_closing_asks_when_the_draft_cannot_be_written(user, home, tmp_path, server):
    user.open(write_experiment(tmp_path, experiment(write_bank(tmp_path, 2), server.model())))
    (home / "drafts").write_text("not a folder")
    user.type("Name", "Year 8")
    user.act(user.window.close)
    user.sees("are not saved")
    user.click("Cancel")
    assert not user.window.closed.is_set()


settings = st.recursive(
    st.none() | st.integers() | st.text() | st.just(Path("课本/a b.pdf")),
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(st.text("abc"), inner)
    ),
    max_leaves=8,
)


@given(settings)
def test_settings_come_back_exactly(home, value):
    shelf, file = Drafts(home), home / "drafts" / "one.json"
    shelf.write(file, Unsaved("wizard", "", packed(value)))
    assert unpacked(shelf.left_behind()[file].content) == value
