"""Which font draws each character: the app's own, then the computer's."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from unicodedata import east_asian_width

import uharfbuzz
from font_roboto import font_files

# Chinese on Windows, macOS and Linux, then other scripts and symbols.
_SYSTEM_FONTS = (
    *("msyh.ttc", "msyh.ttf", "deng.ttf", "simhei.ttf", "simsun.ttc"),
    *("hiragino sans gb.ttc", "stheiti light.ttc", "songti.ttc"),
    *("notosanscjk-regular.ttc", "notosanscjksc-regular.otf", "sourcehansans-regular.ttc"),
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "droidsansfallbackfull.ttf"),
    *("dejavusans.ttf", "segoeui.ttf", "seguisym.ttf", "malgun.ttf", "arial unicode.ttf"),
)
STAND_IN = "?"


def font_folders() -> tuple[Path, ...]:
    return (
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        Path.home() / ".local/share/fonts",
    )


class FileFont:
    """A font that is embedded, with only the glyphs in `used`."""

    def __init__(self, path: Path) -> None:
        blob = uharfbuzz.Blob.from_file_path(str(path))
        faces = [uharfbuzz.Face(blob, n) for n in range(max(1, uharfbuzz.Face(blob).count))]
        # A collection holds a face for each region; the app's Chinese is Simplified.
        self.face = next((face for face in faces if "sc-" in _name(face).lower()), faces[0])
        self.name = _name(self.face)
        self.used: dict[int, str] = {}
        self._font = uharfbuzz.Font(self.face)

    def has(self, character: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(character)))

    def ems(self, character: str) -> float:
        glyph = self._font.get_nominal_glyph(ord(character))
        return float(self._font.get_glyph_h_advance(glyph) / self.face.upem)

    def encode(self, text: str) -> str:
        glyphs = [self._font.get_nominal_glyph(ord(character)) for character in text]
        self.used.update(zip(glyphs, text, strict=True))
        return "".join(f"{glyph:04x}" for glyph in glyphs)


class ReaderFont:
    """The PDF standard's Chinese font, which the reader's program supplies."""

    name = "STSong-Light"

    def has(self, character: str) -> bool:
        return east_asian_width(character) in "WF" and bool(character.encode("gbk", "ignore"))

    def ems(self, character: str) -> float:
        return 1

    def encode(self, text: str) -> str:
        return text.encode("utf-16-be").hex()


Font = FileFont | ReaderFont


class Fonts:
    """The fonts of one document."""

    def __init__(self) -> None:
        self.regular = FileFont(Path(font_files["Roboto"]))
        self.bold = FileFont(Path(font_files["RobotoBold"]))
        self.borrows_chinese = self.lacks_characters = False
        self._chosen: dict[tuple[str, bool], tuple[Font, str, float]] = {}

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(self._choose(character, bold)[2] for character in text)

    def runs(self, text: str, bold: bool) -> Iterator[tuple[Font, str]]:
        chosen = (self._choose(character, bold) for character in text)
        for font, run in groupby(chosen, lambda choice: choice[0]):
            yield font, "".join(character for _, character, _ in run)

    def _choose(self, character: str, bold: bool) -> tuple[Font, str, float]:
        if (character, bold) not in self._chosen:
            own = self.bold if bold else self.regular
            font: Font | None = own
            if not own.has(character):
                font = next((other for other in self._others if other.has(character)), None)
            self.borrows_chinese |= isinstance(font, ReaderFont)
            self.lacks_characters |= font is None
            font, drawn = (font, character) if font else (own, STAND_IN)
            self._chosen[character, bold] = font, drawn, font.ems(drawn)
        return self._chosen[character, bold]

    @cached_property
    def _others(self) -> list[Font]:
        found = {path.name.lower(): path for folder in font_folders() for path in folder.rglob("*")}
        paths = [found[name] for name in _SYSTEM_FONTS if name in found]
        return [*(FileFont(path) for path in paths if os.access(path, os.R_OK)), ReaderFont()]


def _name(face: uharfbuzz.Face) -> str:
    name = face.get_name(uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
    return "".join(c for c in name if c.isascii() and (c.isalnum() or c == "-"))
