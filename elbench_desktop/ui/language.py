"""The window's language: the system's, unless the user has chosen one."""

import os
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from elbench_desktop.core.language import LANGUAGE, language, language_of, tr, use_language
from elbench_desktop.ui.preferences import Preferences
from elbench_desktop.ui.tasks import spawn

# These stand in both languages, so that someone who cannot read the window finds the way back.
_MENU = "Lan&guage / 语言"
_CHOICES = {"": "As the system / 跟随系统", "en": "English", "zh": "简体中文"}
_CHANGED = (
    "The language changes the next time you start the app. "
    "The Chinese translation is model-written, and no translator has checked it.\n\n"
    "语言将在下次启动应用时切换。中文译文由模型撰写，未经译者审校。"
)


def apply_language(app: QCoreApplication, home: Path) -> None:
    """Call it before any widget is built."""
    chosen = os.environ.get(LANGUAGE) or _chosen(Preferences(home))
    use_language(language_of(chosen or _of_the_system()))
    if language() == "zh":
        QLocale.setDefault(QLocale("zh_CN"))
        qt_words = QTranslator(app)
        qt_words.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        app.installTranslator(qt_words)
    elif QLocale().language() == QLocale.Language.Chinese:
        QLocale.setDefault(QLocale("en_GB"))  # or dates would have Chinese months


def add_language_menu(parent: QMenu, window: QWidget, preferences: Preferences) -> None:
    def choose(code: str) -> None:
        from elbench_desktop.ui.dialogs import show_news

        preferences.keep_language(code)
        spawn(show_news(window, _CHANGED), window)

    menu, chosen = parent.addMenu(_MENU), _chosen(preferences)
    group = QActionGroup(menu)
    for code, name in _CHOICES.items():
        action = group.addAction(menu.addAction(name))
        action.setCheckable(True)
        action.setChecked(code == chosen)
        action.triggered.connect(lambda _=False, code=code: choose(code))
    menu.addSeparator()
    menu.addAction(tr("The Chinese translation is model-written")).setEnabled(False)


def _chosen(preferences: Preferences) -> str:
    return code if (code := preferences.language()) in _CHOICES else ""


def _of_the_system() -> str:
    """The first of the user's preferred languages that the app speaks."""
    names = QLocale.system().uiLanguages()
    return next((name for name in names if name.startswith(("en", "zh"))), "en")
