"""What to test: a card for each test, in any combination."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.editor.draft import Draft, Section
from elbench_desktop.ui.editor.elbench_card import ElbenchCard
from elbench_desktop.ui.editor.haystack.card import HaystackCard
from elbench_desktop.ui.editor.questions_card import QuestionsCard
from elbench_desktop.ui.editor.scenario_card import ScenarioCard
from elbench_desktop.ui.editor.suite_card import StarterCard, reads_chinese
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import column

SomeCard = TypeVar("SomeCard", bound=Card)

# By an entry's suite, or the field that tells its kind. An empty entry gives a card's defaults.
CARDS: dict[str, type[Card]] = {
    "starter": StarterCard,
    "elbench": ElbenchCard,
    "questions": QuestionsCard,
    "scenario": ScenarioCard,
    "haystack": HaystackCard,
}


class TestsSection(Section):
    """Made `empty`, it is ready for use once its owner has gone through `add_cards`."""

    def __init__(self, draft: Draft, on_top: str = "", *, empty: bool = False) -> None:
        super().__init__(draft)
        self._cards: list[Card] = []
        self._suggesting = False
        self._layout = column(spacing=10)
        self.setLayout(self._layout)
        if not empty:
            list(self.add_cards(on_top))

    def add_cards(self, on_top: str = "") -> Iterator[Card]:
        """The draft's tests, then an unticked card of each other kind."""
        for entry in self.draft.get("tests", ()):
            if not (self._cards and self._cards[-1].absorb(entry)):
                kind = entry.get("suite") or next(kind for kind in CARDS if kind in entry)
                card = self._add(kind, entry)
                card.included.setChecked(True)
                yield card
        for kind in sorted(CARDS, key=lambda kind: kind != on_top):
            if not any(isinstance(card, CARDS[kind]) for card in self._cards):
                yield self._add(kind, {})
        for card in self._cards:
            self._follow(card)

    def _follow(self, card: Card) -> None:
        card.included.toggled.connect(self._write)
        card.fields.changed.connect(self._write)
        if isinstance(card, QuestionsCard):
            card.another_wanted.connect(lambda: self._add_questions_after(card))

    def _add_questions_after(self, card: Card) -> None:
        another, place = QuestionsCard(self.draft.workspace, {}), self._cards.index(card) + 1
        self._cards.insert(place, another)
        self._layout.insertWidget(place, another)
        self._follow(another)
        another.included.setChecked(True)
        another.included.setFocus()

    def _add(self, kind: str, entry: dict[str, Any]) -> Card:
        card = CARDS[kind](self.draft.workspace, entry)
        self._cards.append(card)
        self._layout.addWidget(card)
        return card

    def include(self, kind: str) -> None:
        """The kind "suite" stands for the ready-made tests that suit this user."""
        if kind == "suite":
            self._suggesting = True
        else:
            self._first(CARDS[kind]).included.setChecked(True)

    def use_questions(self, bank: Path) -> None:
        self._first(QuestionsCard).use(bank)

    def import_questions(self, path: Path) -> None:
        self._first(QuestionsCard).take_dropped(path)

    def use_document(self, path: Path) -> None:
        self._first(HaystackCard).use_document(path)

    def use_scenario(self, path: Path) -> None:
        self._first(ScenarioCard).use(path)

    def _first(self, kind: type[SomeCard]) -> SomeCard:
        return next(card for card in self._cards if isinstance(card, kind))

    async def enter(self) -> None:
        if not self._suggesting:
            return
        self._suggesting = False
        if not reads_chinese():
            self.include("starter")
        elbench = self._first(ElbenchCard)
        await elbench.refresh()
        self.include("elbench" if elbench.survey and elbench.survey.installed else "starter")

    def follow_data(self) -> None:
        """Catch up with data that was added elsewhere."""
        for card in self._cards:
            if isinstance(card, ScenarioCard | QuestionsCard):
                card.reload()
            if isinstance(card, ElbenchCard) and card.survey:
                spawn(card.data.refresh(), card)
                spawn(card.refresh(data_changed=True), card)

    def _included(self) -> list[Card]:
        return [card for card in self._cards if card.included.isChecked()]

    def _write(self) -> None:
        self.draft.set("tests", [entry for card in self._included() for entry in card.entries()])

    def check(self) -> None:
        if not self._included():
            raise InputError(tr("Tick at least one test."))
        for card in self._included():
            card.check()

    def check_ready(self) -> None:
        for card in self._cards:
            card.check_idle()
        for card in self._included():
            card.check_installed()
        self.check()
