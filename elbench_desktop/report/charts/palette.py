"""Colours that read alike with any colour vision and in grey: the higher, the darker."""

INK = "#1b2430"
MUTED = "#566170"
RULE = "#d9dee5"
PAPER = "#ffffff"
UNMARKED = "#e6e3e3"
WAITING = "#f7f8fa"
ACCENT = "#225ea8"

# ColorBrewer's YlGnBu, by Cynthia Brewer (Apache 2.0).
_SCALE = ("#ffffcc", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#0c2c84")


def score_colour(score: float) -> str:
    """The colour of a score from 0 to 100."""
    place = min(max(score, 0), 100) / 100 * (len(_SCALE) - 1)
    step = min(int(place), len(_SCALE) - 2)
    pairs = zip(_channels(_SCALE[step]), _channels(_SCALE[step + 1]), strict=True)
    return "#" + bytes(round(low + (high - low) * (place - step)) for low, high in pairs).hex()


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast (WCAG 2)."""
    red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in _channels(colour))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else PAPER


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
