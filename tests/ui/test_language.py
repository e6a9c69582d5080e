import os
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

from elbench_desktop.app import api
from elbench_desktop.core.language import LANGUAGE, language, tr, use_language
from elbench_desktop.ui.language import apply_language
from tests.support.english import english_in


@pytest.fixture
def start(qapp, home, monkeypatch):
    """`start(languages)` gives the language that the app takes on a system that prefers them."""

    def started(preferred, forced=""):
        monkeypatch.setattr(QLocale, "system", lambda: SimpleNamespace(uiLanguages=preferred.split))
        os.environ[LANGUAGE] = forced
        apply_language(qapp, home)
        return language()

    before = QLocale()
    yield started
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)
    QLocale.setDefault(before)
    use_language("en")


def labels(root):
    for widget in [root, *root.findChildren(QWidget)]:
        yield from (widget.windowTitle(), widget.toolTip(), widget.accessibleName())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
    yield from (action.text() for action in root.findChildren(QAction))


@pytest.mark.parametrize(
    ("preferred", "forced", "expected"),
    [
        ("zh-Hans-CN en-US", "", "zh"),
        ("en-GB zh-CN", "", "en"),
        ("fr-FR zh-CN", "", "zh"),
        ("fr-FR", "", "en"),
        ("zh-CN", "en", "en"),
    ],
)
def test_the_language_follows_the_system(start, preferred, forced, expected):
    assert start(preferred, forced) == expected


def test_a_choice_is_remembered_and_reaches_qts_own_words(start, user):
    assert user.bench
    user.menu("简体中文")
    user.dismiss("下次启动")
    assert language() == "en"
    assert start("en-GB") == "zh"
    buttons = QDialogButtonBox(QDialogButtonBox.Cancel)
    assert "取消" in buttons.buttons()[0].text()
    assert QLocale().monthName(1) == "一月"
    assert start("en-GB", forced="en") == "en"


def test_no_english_sentence_is_left_in_the_window(start, launch):
    start("zh-CN")
    models = [{"provider": "mock", "model": f"mock.{name}"} for name in ("strong", "weak")]
    tests = [{"suite": "starter", "size": "quick"}, {"haystack": {"context_lengths": [1000, 2000]}}]
    judge = {"provider": "mock", "model": "mock.judge"}
    run = api.run({"name": "测验", "models": models, "judge": judge, "tests": tests})
    user, seen = launch(), set()
    assert user.bench

    def look():
        user.act(lambda: None)
        seen.update(labels(user.in_front()))

    def open_dialog(opening):
        user.act(opening)
        return user.until(lambda: user.in_front() is not user.window and user.in_front())

    def close(dialog):
        user.act(dialog.reject)
        user.until(lambda: user.in_front() is user.window)

    user.window.resize(1366, 768)
    look()
    user.act(lambda: user.window.do(lambda bench: bench.open_run(run.id)))
    user.results("finished")
    views = user.bench.results
    user.until(views.verdict.headline.text)
    for index in range(views.tabs.count()):
        user.act(lambda index=index: views.tabs.setCurrentIndex(index))
        look()

    wizard = open_dialog(
        lambda: user.window.do(lambda bench: bench.starting.new_experiment("suite"))
    )
    user.control(tr("Next"))
    look()  # every step is built with the wizard
    close(wizard)
    entries = {action.text(): action for action in user.window.findChildren(QAction)}
    for entry in (
        "&Export…",
        "&Models and keys…",
        "My &questions…",
        "My &rubrics…",
        "My tutoring &scenarios…",
        "Add &benchmark data…",
        "Net&work settings…",
        "Check the &judge…",
    ):
        dialog = open_dialog(entries[tr(entry)].trigger)
        look()
        close(dialog)
    assert "结论" in seen
    assert english_in(seen) == []
