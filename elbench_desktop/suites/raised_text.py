"""Raised and lowered text in plain characters, so that 10² does not become 102."""

_PLAIN = "0123456789+-−=()"
_RAISED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")


def superscript(text: str) -> str:
    return f"^{{{text}}}" if text.strip(_PLAIN + " ") else text.translate(_RAISED)


def subscript(text: str) -> str:
    return f"_{{{text}}}" if text.strip(_PLAIN + " ") else text.translate(_LOWERED)
