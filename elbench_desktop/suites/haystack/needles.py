"""Invented names, numbers and facts that no model can know or guess."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

_ONSETS = ("b", "d", "dr", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "th", "v", "z")
_NAME_CHARACTERS = "岚珂澜霁岫渚翎砚岑沅骊璟蘅芷崧荻泠墨栖梧漪琮"
_CODE_LETTERS, _CODE_DIGITS = "ACDEFHJKMNPRTWXY", "2345679"  # none looks like another
_SIX_DIGITS = (100_000, 999_999)
_DRAWS = 30

PLACES = {
    "en": ("Library", "Observatory", "Museum", "Orchard", "Ferry", "Theatre", "Workshop"),
    "zh": ("图书馆", "天文台", "博物馆", "果园", "渡口", "剧院", "工坊"),
}
ATTRIBUTES = {
    "en": ("catalogue number", "registry number", "charter number", "permit number"),
    "zh": ("目录编号", "登记编号", "档案编号", "许可编号"),
}
_TOPIC = {"en": "{attribute} of the {name} {place}", "zh": "{name}{place}的{attribute}"}
_STATEMENT = {"en": "The {topic} is {value}.", "zh": "{topic}是{value}。"}
_QUESTION = {
    "en": "What is the {topic}? Give only the number.",
    "zh": "{topic}是多少？只回答数字。",
}


@dataclass(frozen=True)
class Fact:
    language: str
    name: str
    place: str
    attribute: str
    value: str

    @property
    def topic(self) -> str:
        return _TOPIC[self.language].format_map(vars(self))

    @property
    def text(self) -> str:
        return _STATEMENT[self.language].format(topic=self.topic, value=self.value)

    @property
    def question(self) -> str:
        return _QUESTION[self.language].format(topic=self.topic)


@dataclass(frozen=True, repr=False)
class Inventor:
    """The makings of one trial. It never gives the same word or number twice."""

    random: Random
    language: str
    texts: Sequence[str]  # what the needles will be hidden in
    value_range: tuple[int, int] | None = None
    _given: set[str] = field(default_factory=set)

    def fact(self) -> Fact:
        place = self.random.choice(PLACES[self.language])
        attribute = self.random.choice(ATTRIBUTES[self.language])
        return Fact(self.language, self.name(), place, attribute, str(self.number()))

    def name(self, start: str = "") -> str:
        return self._unheard_of(lambda: start + self._any_name()[len(start) :])

    def code(self) -> str:
        pick = self.random.choice
        return self._unheard_of(
            lambda: "".join(pick(_CODE_LETTERS) + pick(_CODE_DIGITS) for _ in range(3))
        )

    def number(self, usual: tuple[int, int] = _SIX_DIGITS) -> int:
        """One that is not in the text, unless the range is so narrow that nearly all are."""
        low, high = self.value_range or usual
        for _ in range(_DRAWS):
            value = self.random.randint(low, high)
            if str(value) not in self._given and not self.in_text(str(value), f"{value:,}"):
                break
        else:
            unused = (n for n in range(low, high + 1) if str(n) not in self._given)
            if str(value) in self._given and (value := next(unused, high + 1)) > high:
                raise InputError(
                    tr(
                        "value_range: {low} to {high} has too few numbers for every hidden fact "
                        "to have its own. Choose a wider range or fewer facts.",
                        low=low,
                        high=high,
                    )
                )
        self._given.add(str(value))
        return value

    def in_text(self, *words: str) -> bool:
        return any(word in text for word in set(words) for text in self.texts)

    def _unheard_of(self, draw: Callable[[], str]) -> str:
        while (word := draw()) in self._given or self.in_text(word, word.lower(), word.upper()):
            pass
        self._given.add(word)
        return word

    def _any_name(self) -> str:
        pick = self.random.choice
        if self.language == "zh":
            return "".join(self.random.sample(_NAME_CHARACTERS, 3))
        return "".join(pick(_ONSETS) + pick("aeiou") for _ in range(3)).capitalize() + pick("lnrx")
