"""Making text from outside safe to keep."""


def storable(text: str) -> str:
    """JSON and the clipboard may hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
