"""The window by keyboard, by screen reader, in large text, and in light and dark."""

import asyncio
import re
from itertools import product

import pytest
from PySide6.QtGui import QColor, QFont, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QDialog, QListWidget, QMenu, QToolButton

from elbench_desktop.app.retrying import offer_retry
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.commands import going_on
from elbench_desktop.ui.commands.export_dialog import SavedDialog
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.editor.draft import Draft
from elbench_desktop.ui.editor.haystack import own_facts
from elbench_desktop.ui.editor.haystack.saved_texts import show_saved_texts
from elbench_desktop.ui.icons import Picture
from elbench_desktop.ui.models.model_dialog import edit_model
from elbench_desktop.ui.pasting.adding import ask_for_product
from elbench_desktop.ui.questions.editor import open_bank_editor
from elbench_desktop.ui.questions.importing import import_pasted, import_questions
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.theme import DARK, LIGHT, apply_theme
from elbench_desktop.ui.wizard import new_experiment_wizard
from tests.support.access import ROOM, faults
from tests.support.running import experiment, write_bank, write_experiment


@pytest.fixture
def large_text(qapp):
    usual = QFont(qapp.font())
    qapp.setFont(QFont(usual.family(), 15))
    apply_theme(qapp)
    yield
    qapp.setFont(usual)
    apply_theme(qapp)


class Walk:
    def __init__(self, user, loop):
        self.user, self._loop, self.faults = user, loop, []

    def settle(self):
        self._loop.run_until_complete(asyncio.sleep(0.05))

    def look(self, place):
        window = self.user.in_front()
        if window.width() >= window.screen().availableSize().width() * 0.9:
            window.resize(ROOM)  # the tests' screen may be smaller than the laptop's
        window.activateWindow()
        self.settle()
        self.faults += [f"{place}: {fault}" for fault in faults(window)]

    def unfold(self):
        for kind in (QCheckBox, QToolButton):
            for each in self.user.in_front().findChildren(kind):
                opens = each.property("fold") or each.property("look") == "strong"
                if opens and each.isVisible():
                    self.user.act(lambda opener=each: opener.setChecked(True))

    def into(self, place, opener):
        behind = self.user.in_front()
        if callable(opener):
            self.user.act(lambda: spawn(opener(), self.user.window))
        elif behind is self.user.window and opener in menu_entries(behind):
            self.user.menu(opener)
        else:
            self.user.click(opener)
        self.user.until(lambda: self.user.in_front() is not behind)
        self.look(place)

    def out(self):
        dialog = self.user.in_front()
        self.user.act(lambda: QDialog.done(dialog, 0))
        self.settle()

    def visit(self, place, opener):
        self.into(place, opener)
        self.out()


def press(user, keys):
    user.window.activateWindow()
    user.until(user.window.isActiveWindow)
    user.act(lambda: QTest.keySequence(user.window, QKeySequence(keys)))


def menus_of(window):
    return [window.menuBar(), *window.menuBar().findChildren(QMenu)]


def menu_entries(window):
    return [entry.text().replace("&", "") for menu in menus_of(window) for entry in menu.actions()]


def test_every_window_is_named_reachable_and_fits_in_large_text(large_text, user, loop, tmp_path):
    walk, window, bench = Walk(user, loop), user.window, user.bench
    workspace = bench.workspace
    walk.look("start page")
    walk.into("wizard", "New experiment…")
    walk.unfold()
    walk.look("wizard, unfolded")
    walk.out()
    bank = write_bank(tmp_path, 3)
    simulated = {"id": "sim", "provider": "mock", "model": "mock.strong"}
    draft = Draft(workspace, {"models": [simulated], "judge": [simulated | {"id": "judge"}]})
    walk.into("steps", lambda: accepted(new_experiment_wizard(window, draft, "suite")))
    for step in ("models", "judge", "review"):
        user.click("Next")
        user.control("Start" if step == "review" else "Next")
        walk.unfold()
        walk.look(f"wizard, {step}")
    walk.out()
    walk.visit("model", lambda: edit_model(window, workspace, simulated, ()))
    walk.visit("own fact", lambda: own_facts._written(window, workspace, None))
    walk.into("models and keys", "Models and keys…")
    sections = user.in_front().findChild(QListWidget)
    for place in range(sections.count()):
        user.act(lambda row=place: sections.setCurrentRow(row))
        walk.look(f"models and keys {place}")
    walk.out()
    for entry in ("My questions…", "My rubrics…", "Add benchmark data…", "Network settings…"):
        walk.visit(entry, entry)
    walk.into("scenarios", "My tutoring scenarios…")
    walk.visit("scenario editor", "New scenario…")
    walk.out()
    walk.visit("question preview", lambda: import_questions(window, workspace, bank))
    walk.visit("question editor", lambda: open_bank_editor(window, workspace, None))
    walk.visit("pasted questions", lambda: import_pasted(window, workspace))
    walk.visit("saved texts", lambda: show_saved_texts(window, workspace))
    walk.visit("product", lambda: ask_for_product(window, ()))
    walk.visit("saved", lambda: accepted(SavedDialog(window, bank)))

    user.menu("Try a demo")
    results = user.results(RunState.FINISHED)
    for place in range(bench.results.tabs.count() - 1):
        user.act(lambda tab=place: bench.results.tabs.setCurrentIndex(tab))
        walk.settle()
        walk.look(f"results {place}")
    user.act(lambda: bench.results.answer_chosen.emit(next(iter(results.outcomes))))
    user.act(lambda: bench.results.tabs.setCurrentWidget(bench.results.answers))
    walk.look("answers")
    walk.visit("side by side", "Read side by side…")
    walk.visit("change a mark", "Change the mark…")
    press(user, "Ctrl+4")
    walk.look("experiment")
    walk.unfold()
    walk.look("experiment, unfolded")
    bench.editor.edited = False
    for entry in ("Export…", "Check the judge…"):
        walk.visit(entry, entry)
    run_id = results.info.id
    walk.visit("marking again", lambda: bench.runs.mark_again(run_id))
    walk.visit("weights", bench.results._weigh)
    walk.visit("retry", lambda: going_on.agrees_to_retry(window, results, offer_retry(results)))
    walk.visit("budget", lambda: going_on.choose_higher_budget(window, results))
    real = ModelSpec(id="gpt", provider="openai", model="gpt")
    walk.visit("key", lambda: going_on.choose_new_key(window, [real]))
    user.open(write_experiment(tmp_path, experiment(bank, {"id": "Site", "provider": "answers"})))
    user.click("Run…", "Start")
    user.sees("Question 1 of 3")
    walk.look("pasting")
    walk.out()
    walk.look("waiting for replies")
    walk.visit("comparison", "Compare experiments…")
    assert not walk.faults, "\n".join(walk.faults)


@pytest.mark.parametrize("scheme", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks_for(scheme):
    def luminance(colour):
        shares = QColor(colour).getRgbF()[:3]
        linear = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return sum(w * s for w, s in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    inks = (scheme.text, scheme.muted, scheme.accent, scheme.problem, scheme.good)
    papers = (scheme.window, scheme.surface, scheme.stripe, scheme.tint)
    for pair in [*product(inks, papers), (scheme.on_accent, scheme.accent)]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_an_open_window_follows_a_change_of_theme(qapp, user):
    icon = user.window.findChildren(Picture)[-1]
    before = icon.pixmap().toImage()
    try:
        user.act(lambda: apply_theme(qapp, DARK))
        assert user.window.grab().toImage().pixelColor(2, 100) == QColor(DARK.window)
        assert icon.pixmap().toImage() != before
    finally:
        apply_theme(qapp)


def test_no_two_menu_entries_share_a_letter_or_a_shortcut(user):
    assert user.bench
    shortcuts = []
    for menu in menus_of(user.window):
        letters = [m.lower() for entry in menu.actions() for m in re.findall("&(.)", entry.text())]
        assert len(letters) == len(set(letters)), letters
        shortcuts += [key.toString() for entry in menu.actions() for key in entry.shortcuts()]
    assert "Ctrl+R" in shortcuts
    assert len(shortcuts) == len(set(shortcuts))


def test_a_recent_file_opens_from_the_menu_and_the_keyboard_runs_it(user, tmp_path):
    simulated = {"id": "sim", "provider": "mock", "model": "mock.strong"}
    path = write_experiment(tmp_path, experiment(write_bank(tmp_path, 2), simulated))
    user.window.preferences.keep_recent(path)
    recent = next(m for m in menus_of(user.window)[1:] if m.title() == "Open &recent")
    recent.aboutToShow.emit()
    user.act(recent.actions()[0].trigger)
    user.control("Run…")
    press(user, "Ctrl+R")
    user.click("Start")
    assert len(user.results(RunState.FINISHED).outcomes) == 2
    user.type("Search the library", "fractions")
    search = user.control("Search the library")
    user.window.activateWindow()
    search.setFocus()
    user.until(search.hasFocus)
    user.menu(next(text for text in menu_entries(user.window) if text.startswith("Undo\t")))
    assert search.text() == ""


def test_panels_open_and_close_by_keyboard_and_the_editor_waits_until_it_is_seen(user):
    user.menu("Results and panels")
    editor, dock = user.bench.editor, user.bench.docks.experiment
    user.control("Search the library")
    assert not editor.findChildren(QCheckBox)
    press(user, "Ctrl+4")
    user.control("The starter pack")
    assert dock.isAncestorOf(user.window.focusWidget())
    press(user, "Ctrl+W")
    assert dock.isHidden()
    user.menu("Reset the layout")
    user.until(dock.isVisible)
