"""What the window remembers between sessions."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

_RECENT_FILES = 5


class Preferences:
    def __init__(self, home: Path) -> None:
        self._settings = QSettings(str(home / "window.ini"), QSettings.Format.IniFormat)

    def layout(self, name: str) -> QByteArray:
        stored = self._settings.value(name)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep_layout(self, name: str, layout: QByteArray) -> None:
        self._settings.setValue(name, layout)
        self._settings.sync()

    def recent_files(self) -> list[Path]:
        return [Path(line) for line in str(self._settings.value("recent", "")).splitlines()]

    def keep_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent_files()]))
        self._settings.setValue("recent", "\n".join(map(str, paths[:_RECENT_FILES])))
        self._settings.sync()
