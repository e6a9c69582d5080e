"""Colours that read alike with any colour vision and in grey: the higher, the darker."""

import re

INK = "#1b2430"
MUTED = "#566170"
RULE = "#d9dee5"
PAPER = "#ffffff"
UNMARKED = "#e6e3e3"
WAITING = "#f7f8fa"
ACCENT = "#1f5fbf"
LEADER = "#8a94a3"

# ColorBrewer's YlGnBu, by Cynthia Brewer (Apache 2.0).
_SCALE = ("#ffffcc", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#0c2c84")
# ColorBrewer's PuOr, which stays two-sided with any colour vision.
_GAPS = ("#b35806", "#f1a340", "#fee0b6", "#f7f7f7", "#d8daeb", "#998ec3", "#542788")
# After Okabe and Ito's colours for any colour vision. Dashes tell lines apart in grey too.
_LINES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#1b2430", "#e69f00", "#56b4e9")
_DASHES = ("", "8,4", "2,4", "10,4,2,4")
# The scales, and the black or white figures on them, mean the same in both themes.
_AT_NIGHT = {
    INK: "#e8ecf2",
    MUTED: "#a3aebd",
    RULE: "#414b59",
    PAPER: "#252b34",
    UNMARKED: "#414b59",
    WAITING: "#2a313b",
    ACCENT: "#7fb0ff",
    _LINES[0]: "#7fb0ff",
    _LINES[1]: "#ff8a3d",
    _LINES[2]: "#2fd0a2",
}
_WHITE_INK = "#fff"  # spelt unlike PAPER, which `darkened` replaces


def darkened(svg: str) -> str:
    """For the screen's dark theme. Quotes in a chart's text are escaped, so it cannot match."""
    return re.sub(r'(?<==")#\w{6}(?=")', lambda found: _AT_NIGHT.get(found[0], found[0]), svg)


def series_style(number: int) -> tuple[str, str]:
    return _LINES[number % len(_LINES)], _DASHES[number % len(_DASHES)]


def score_colour(score: float) -> str:
    """The colour of a score from 0 to 100."""
    return _along(_SCALE, score / 100)


def gap_colour(gap: float) -> str:
    """The colour of a difference from -100 to 100."""
    return _along(_GAPS, (gap + 100) / 200)


def _along(scale: tuple[str, ...], share: float) -> str:
    place = min(max(share, 0), 1) * (len(scale) - 1)
    step = min(int(place), len(scale) - 2)
    pairs = zip(_channels(scale[step]), _channels(scale[step + 1]), strict=True)
    return "#" + bytes(round(low + (high - low) * (place - step)) for low, high in pairs).hex()


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast (WCAG 2)."""
    red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in _channels(colour))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else _WHITE_INK


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
