"""Short answers in words, compared with a list of accepted ones."""

import re
import unicodedata
from collections.abc import Sequence

from elbench_desktop.core.items import Item
from elbench_desktop.core.marks import Grade
from elbench_desktop.graders.maths.reading import read_value
from elbench_desktop.graders.quantities import (
    SMALL_NUMBERS,
    allows_rounding,
    read_quantity,
    same_quantity,
)
from elbench_desktop.graders.replies import evened, sentences, set_apart
from elbench_desktop.graders.verdicts import marked, unanswered

_CUE = re.compile(r"\banswer(?: is\b ?:?| ?:)|答案(?:[是为]:?|:)", re.IGNORECASE)
_WORD = re.compile(
    r"[一-鿿]|(?:(?<![\w-])-)?\d+(?:[./]\d+)?|[a-z]{4,}|[^\W\d_一-鿿][^\W_一-鿿]*(?:\+\+?|#)?"
)
_IGNORED = re.compile(
    r"\\(?:text|math)[a-z]{0,4}|'s\b|(?<=\d),(?=\d{3})|(?<=\d)(?:st|nd|rd|th)\b|(?<=\d)\.0+\b"
    r"|(?<=\b[a-z])\.(?=[a-z]\b)|[\u0300-\u036f'_{}]"
)
_FILLERS = frozenset({"the", "a", "an", "of", "and", "in", "on", "at", "to", "by", "for"})
_DENIALS = frozenset({"not", "isnt", "wasnt", "arent", "never", "nor", "neither", "不", "非"})
_ALTERNATIVES = frozenset({"or", "或"})
_LINKS = frozenset({"is", "was", "are", "were", "是"})
_SPELLINGS = {
    "st": "saint",
    "mt": "mount",
    "jnr": "jr",
    "junior": "jr",
    "snr": "sr",
    "senior": "sr",
}
_LIST_JOINER = re.compile(r",(?!\d{3})|;| and |&|[和、]")
_PART_LABEL = re.compile(r"^\(?[a-d]\) |^[^=]{1,20}= ?")
_MOST_INSERTED = 3  # words that may stand among those of a long key
_BRIEF = 6  # words: a reply this short is all answer


def mark_short_text(item: Item, reply: str) -> Grade:
    accepted = item.grader.params.get("accepted") or [item.reference]
    text = evened(reply).replace("**", "").strip()
    stated = stated_answer(text)
    parts = [stated] if stated else sentences(text)
    if not parts:
        return unanswered()
    question = words_of(item.prompt[-2_000:])
    readings = [(part, words_of(part)) for part in parts]
    in_doubt = False
    for answer in map(str, accepted):
        key = words_of(answer)
        if (same := _same_number(answer, stated or text, item.prompt)) is not None:
            if same:
                return marked(True, stated or text)
            continue
        for part, words in readings:
            if key and key[-1] in _FILLERS:
                words = words_of(part, keep=key[-1])
            if not key and part.rstrip(".") == evened(answer).strip():
                return marked(True, part)
            for start, end in _places(key, words, answer, part) or _scattered(key, words, answer):
                if _is_denied(words, start):
                    continue
                if _is_put_forward(words, start, end, key, question):
                    return marked(True, part)
                in_doubt = True
    return unanswered() if in_doubt else marked(False, stated or text)


def stated_answer(text: str) -> str:
    """The answer that the reply itself sets apart or announces last."""
    spans = set_apart(text)
    cues = list(_CUE.finditer(text, spans[-1].end if spans else 0))
    announced = sentences(text[cues[-1].end() :]) if cues else []
    # A colon leads on to a list, which the first line alone would cut short.
    if announced and not announced[0].endswith(":"):
        return announced[0]
    return spans[-1].text if spans else ""


def _same_number(answer: str, text: str, question: str) -> bool | None:
    """None unless the key and the whole answer are both numbers."""
    if not (key := read_quantity(answer)):
        return _same_numbers(answer, text, question)
    given = read_quantity(text) or (read_quantity(read_value(text)) if "=" in text[:200] else None)
    return same_quantity(key, given, allows_rounding(question)) if given else None


def _same_numbers(answer: str, text: str, question: str) -> bool | None:
    keys, given = (
        [
            read_quantity(_PART_LABEL.sub("", part.strip()))
            for part in _LIST_JOINER.split(side[:300])
        ]
        for side in (answer, text)
    )
    if len(keys) != len(given) or len(keys) < 2:
        return None
    rounding = allows_rounding(question)
    pairs = zip(keys, given, strict=True)
    return all(key and own and same_quantity(key, own, rounding) for key, own in pairs) or None


def words_of(text: str, keep: str = "") -> list[str]:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", evened(text)).casefold())
    words = [_singular(word) for word in _WORD.findall(plain)]
    # In "vitamin A" the last word is no article.
    return [w for w in words[:-1] if w not in _FILLERS or w == keep] + words[-1:]


def _singular(word: str) -> str:
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if word in SMALL_NUMBERS:
        return str(SMALL_NUMBERS[word])
    if len(word) < 4 or word in _LINKS or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return (
        word[:-2]
        if word.endswith(("ches", "shes", "xes", "sses", "oes"))
        else word.removesuffix("s")
    )


def _places(
    key: Sequence[str], words: Sequence[str], answer: str, part: str
) -> list[tuple[int, int]]:
    """Where the key's words stand together."""
    if not key:
        return []
    size, joined = len(key), "".join(key)
    is_name = 1 < size <= 4 and answer.istitle() and all(word.isalpha() for word in key)
    is_name = is_name and answer.split()[-1] in part  # with its capital, as a surname has
    # Only a list or a date may come in another order: "dog bites man" may not.
    any_order = bool(_LIST_JOINER.search(answer)) or (size == 3 and key[-1].isdigit())
    places = []
    for start, word in enumerate(words):
        if word not in key and not joined.startswith(word):
            continue
        near = list(words[start : start + size + 1])
        if near[:size] == key or (any_order and sorted(near[:size]) == sorted(key)):
            places.append((start, start + size))
        elif joined.isalpha() and joined in (word, "".join(near[:2]), "".join(near)):
            places.append((start, start + 1))  # spelt with or without a space
        elif is_name and word == key[0] and key[-1] in near[1:3]:
            between = near[1 : near.index(key[-1], 1)]
            if size == 2 or not between:  # with or without a middle name
                places.append((start, start + len(between) + 2))
    return places


def _scattered(key: Sequence[str], words: Sequence[str], answer: str) -> list[tuple[int, int]]:
    """A long key with a few words put in, or every entry of a list of names somewhere."""
    if len(key) < 3 or not set(key) <= set(words):
        return []
    entries = [words_of(entry) for entry in _LIST_JOINER.split(answer)]
    if len(entries) > 1 and not any(map(str.isdigit, key)):
        found = [_places(entry, words, "", "")[:1] for entry in entries if entry]
        is_whole = all(place and not _is_denied(words, place[0][0]) for place in found)
        return min(found) if is_whole else []
    for start in (index for index, word in enumerate(words) if word == key[0]):
        near = words[start : start + len(key) + _MOST_INSERTED]
        ahead = iter(near)
        if all(word in ahead for word in key) and not (set(near) - set(key)) & _DENIALS:
            return [(start, start + len(near))]
    return []


def _is_denied(words: Sequence[str], start: int) -> bool:
    before = words[max(start - 2, 0) : start]
    return bool(before) and (
        before[-1] in _DENIALS or list(before) in (["不", "是"], ["rather", "than"])
    )


def _is_put_forward(
    words: Sequence[str], start: int, end: int, key: Sequence[str], question: Sequence[str]
) -> bool:
    """Neither one guess among several, nor a mere echo of the question."""
    neighbours = {*words[max(start - 1, 0) : start], *words[end : end + 1]}
    if neighbours & _ALTERNATIVES and len(words) <= _BRIEF + len(key):
        return False
    is_echo = f" {' '.join(key)} " in f" {' '.join(question)} "
    if not is_echo or not _ALTERNATIVES.intersection(question):
        return True
    return start == 0 or (words[start - 1] in _LINKS and not neighbours & _ALTERNATIVES)
