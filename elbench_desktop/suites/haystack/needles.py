"""Invented facts that no model can know or guess."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

_ONSETS = ("b", "d", "dr", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "th", "v", "z")
_NAME_CHARACTERS = "岚珂澜霁岫渚翎砚岑沅骊璟蘅芷崧荻泠墨栖梧漪琮"


@dataclass(frozen=True)
class _Wording:
    fact: str
    question: str
    places: tuple[str, ...]
    attributes: tuple[str, ...]


_WORDINGS = {
    "en": _Wording(
        fact="The {attribute} of the {name} {place} is {value}.",
        question="What is the {attribute} of the {name} {place}? Give only the number.",
        places=("Library", "Observatory", "Museum", "Orchard", "Ferry", "Theatre", "Workshop"),
        attributes=("catalogue number", "registry number", "charter number", "permit number"),
    ),
    "zh": _Wording(
        fact="{name}{place}的{attribute}是{value}。",
        question="{name}{place}的{attribute}是多少？只回答数字。",
        places=("图书馆", "天文台", "博物馆", "果园", "渡口", "剧院", "工坊"),
        attributes=("目录编号", "登记编号", "档案编号", "许可编号"),
    ),
}


@dataclass(frozen=True)
class Needle:
    text: str
    question: str
    answer: str


def invent_needles(random: Random, language: str, source: str) -> Iterator[Needle]:
    """Endless needles whose names and values are in no other needle, nor in `source`."""
    wording = _WORDINGS[language]
    used: set[str] = set()
    while True:
        name, value = _name(random, language), str(random.randrange(100_000, 1_000_000))
        words = {
            "name": name,
            "value": value,
            "place": random.choice(wording.places),
            "attribute": random.choice(wording.attributes),
        }
        if any(word in used or word in source for word in (name, value, f"{int(value):,}")):
            continue
        used |= {name, value}
        yield Needle(wording.fact.format(**words), wording.question.format(**words), value)


def _name(random: Random, language: str) -> str:
    if language == "zh":
        return "".join(random.sample(_NAME_CHARACTERS, 3))
    syllables = (random.choice(_ONSETS) + random.choice("aeiou") for _ in range(3))
    return "".join(syllables).capitalize() + random.choice("lnrx")
