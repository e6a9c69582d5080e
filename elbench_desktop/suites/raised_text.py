"""Raised and lowered text in plain characters, so that 10² does not become 102."""

_PLAIN = "0123456789+-−=()"
_SCRIPTS = {
    "superscript": ("^", str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")),
    "subscript": ("_", str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")),
}


def shifted(text: str, place: str) -> str:
    """Any `place` but superscript and subscript leaves the text as it is."""
    if place not in _SCRIPTS:
        return text
    sign, characters = _SCRIPTS[place]
    return f"{sign}{{{text}}}" if text.strip(_PLAIN + " ") else text.translate(characters)
