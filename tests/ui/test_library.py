import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from elbench_desktop.app import api
from tests.support.running import experiment, write_bank


@pytest.fixture
def stored(tmp_path):
    fields = experiment(write_bank(tmp_path, 4), {"provider": "mock", "model": "mock.default"})
    for name in ("Autumn", "Spring"):
        api.run(fields | {"name": name}, name.lower())


def listed(user):
    rows = user.bench.library.list
    return [rows.item(n).text() for n in range(rows.count()) if not rows.isRowHidden(n)]


def open_newest(user):
    user.menu("Results and panels")
    user.pick_row(user.control("Stored runs"), 0)
    user.click("Open")
    user.until(lambda: "Spring" in user.window.windowTitle())


def test_a_run_is_renamed_tagged_found_and_duplicated(stored, user):
    open_newest(user)
    user.menu("Rename…")
    user.type("Name", "<b>Year 9</b>")
    user.click("Rename")
    user.until(lambda: "<b>Year 9" in user.window.windowTitle() and "<b>" in listed(user)[0])
    user.menu("Tags…")
    user.type("Tags, with commas between them", "maths, term 2")
    user.click("Save")
    user.type("Search the library", "MATHS")
    user.until(lambda: len(listed(user)) == 1 and "Tags: maths, term 2" in listed(user)[0])
    user.menu("Duplicate")
    user.until(lambda: user.bench.editor.draft.values["name"] == "<b>Year 9</b> (copy)")


def test_deleting_closes_the_run_and_can_be_undone_now_or_later(stored, user):
    open_newest(user)
    user.menu("Delete")
    user.until(lambda: len(listed(user)) == 1)
    assert user.bench.control.shown is None
    assert "Spring" not in user.text()
    user.click("Undo")
    user.until(lambda: len(listed(user)) == 2)
    user.pick_row(user.control("Stored runs"), 1)
    user.menu("Delete")
    user.until(lambda: len(listed(user)) == 1)
    user.menu("Recently deleted…")
    assert "30 days left" in user.control("Deleted runs").item(0).text()
    user.click("Bring back")
    user.until(lambda: len(listed(user)) == 2)


def test_two_chosen_runs_are_compared(stored, user):
    open_newest(user)
    rows = user.control("Stored runs")
    user.act(lambda: QTest.keyClick(rows, Qt.Key_A, Qt.ControlModifier))
    user.click("Compare")
    user.until(lambda: user.in_front() is not user.window)
    chosen = [box.currentText() for box in user.in_front().findChildren(QComboBox)]
    assert [title.split()[0] for title in chosen if "·" in title] == ["Autumn", "Spring"]
    user.act(user.in_front().reject)


def test_a_backup_is_restored_from_the_error_about_a_damaged_library(
    stored, launch, home, tmp_path_factory
):
    path = tmp_path_factory.mktemp("backups") / "backup.zip"
    user = launch()
    user.menu("Back up…")
    user.choose(path)
    user.until(lambda: "Runs in it: 2" in user.window.statusBar().currentMessage())
    user.quit()
    user.bench.workspace.close()
    (home / "results.sqlite").write_bytes(b"damaged" * 999)
    user = launch()
    user.click("Restore from a backup…")
    user.choose(path)
    user.dismiss("2 runs were restored")
    user.until(lambda: user.window.workbench and len(listed(user)) == 2)
