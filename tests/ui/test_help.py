import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from elbench_desktop import __version__
from elbench_desktop.core.paths import shipped
from elbench_desktop.ui.help import menu as help_menu
from elbench_desktop.ui.help.viewer import HelpViewer

pytestmark = pytest.mark.qt_log_ignore("does not support raise", extend=True)  # when off screen


@pytest.fixture
def viewer(qtbot):
    shown = HelpViewer()
    qtbot.addWidget(shown)
    shown.show()
    shown.open(shipped("docs", "guide.md"))
    return shown


def text_of_help(user):
    def shown():
        windows = QApplication.topLevelWidgets()
        return next((w for w in windows if isinstance(w, HelpViewer) and w.isVisible()), None)

    viewer = user.until(shown)
    viewer.close()
    return viewer.pages.toPlainText()


def test_help_opens_the_guide(user):
    user.menu("Teacher's guide")
    assert text_of_help(user).startswith("Teacher's guide")


def test_f1_opens_the_chinese_guide_in_chinese(chinese, launch):
    user = launch()
    actions = user.window.findChildren(QAction)
    user.act(next(a for a in actions if a.shortcut().toString() == "F1").trigger)
    assert "由模型撰写" in text_of_help(user)


def test_links_lead_to_pages_sections_and_examples_and_back(viewer):
    pages = viewer.pages
    pages.anchorClicked.emit(QUrl("scores.md#methods"))
    assert "Wilson" in pages.toPlainText()
    assert pages.verticalScrollBar().value() > 0
    pages.anchorClicked.emit(QUrl("../configs/sources.yaml"))
    assert "pause: 6.1" in pages.toPlainText()
    pages.anchorClicked.emit(QUrl("nowhere.py"))
    assert "is not installed" in pages.toPlainText()
    for _ in range(3):
        pages.backward()
    assert pages.toPlainText().startswith("Teacher's guide")


def test_pictures_load_and_fit(viewer):
    kind = QTextDocument.ResourceType.ImageResource
    picture = viewer.pages.document().resource(kind, QUrl("images/start.png"))
    assert 600 < picture.width() < viewer.pages.width()
    assert viewer.pages.horizontalScrollBar().maximum() == 0


def test_a_web_link_goes_to_the_browser(viewer, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    viewer.pages.anchorClicked.emit(QUrl("https://school.example/"))
    assert opened == [QUrl("https://school.example/")]
    assert viewer.pages.source().fileName() == "guide.md"


def test_find_goes_round_the_page(viewer):
    viewer.search.setText("teacher's GUIDE")
    for _ in range(2):
        QTest.keyClick(viewer.search, Qt.Key_Return)
        assert viewer.pages.textCursor().selectedText() == "Teacher's guide"


def test_about_gives_the_version_and_the_bundled_licences(user, monkeypatch, tmp_path):
    (tmp_path / help_menu.LICENCES).write_text("Terms of <a library>", "utf-8")
    monkeypatch.setattr(help_menu, "shipped", tmp_path.joinpath)
    user.menu("About ELBench Desktop")
    assert "ZeroLoss-Lab" in user.sees(__version__)
    user.click("Third-party licences")
    assert text_of_help(user) == "Terms of <a library>"


def test_the_manual_names_menu_entries_that_exist(user):
    def plain(action):
        return action.text().replace("&", "").rstrip("…")

    entries = {
        f"{plain(menu)} > {plain(entry)}"
        for menu in user.window.menuBar().actions()
        for entry in menu.menu().actions()
    }
    manual = "".join(page.read_text("utf-8") for page in shipped("docs").glob("*.md"))
    named = re.findall(r"\*\*((?:File|Edit|View|Run|Help) > [^*>…]+?)(?:…| >|\*\*)", manual)
    assert named
    assert [name for name in named if not any(e.startswith(name) for e in entries)] == []
