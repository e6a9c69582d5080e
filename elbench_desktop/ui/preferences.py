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
        self._keep(name, layout)

    def language(self) -> str:
        return str(self._settings.value("language", ""))

    def keep_language(self, code: str) -> None:
        self._keep("language", code)

    def recent_files(self) -> list[Path]:
        return [Path(line) for line in str(self._settings.value("recent", "")).splitlines()]

    def keep_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent_files()]))
        self._keep("recent", "\n".join(map(str, paths[:_RECENT_FILES])))

    def _keep(self, name: str, value: QByteArray | str) -> None:
        self._settings.setValue(name, value)
        self._settings.sync()
