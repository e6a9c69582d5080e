"""Finding English that has been left in a Chinese text."""

import re

_NAMES = re.compile(r"ELBench Desktop|As the system|\S*[/\\_]\S*")
_SENTENCE = re.compile(r"[A-Za-z']+(?:,? [a-z']+){2,}")


def english_in(texts):
    """Three words in a row. Names, paths and settings have fewer."""
    return sorted({text for text in texts if _SENTENCE.search(_NAMES.sub("·", text))})
