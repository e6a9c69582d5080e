"""Choosing two runs and their models, and reading what changed."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from elbench_desktop.app.comparing import compare_runs, matched_models
from elbench_desktop.core.changes import Flip, RunChanges
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results, RunInfo
from elbench_desktop.ui.comparing.model_card import model_card
from elbench_desktop.ui.controls import drop_down, offer
from elbench_desktop.ui.dialogs import accepted
from elbench_desktop.ui.results.answer_words import model_name, place_of
from elbench_desktop.ui.results.latest import Latest
from elbench_desktop.ui.results.side_by_side import SideBySide, card_of
from elbench_desktop.ui.results.side_page import Spread
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import (
    STRETCH,
    button,
    card,
    column,
    hint,
    label,
    panel,
    row,
    scrolling,
)

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace

Compared = tuple[Results, Results, RunChanges]


async def show_comparison(parent: QWidget, workspace: "Workspace", run_ids: Sequence[str]) -> None:
    runs = await asyncio.to_thread(workspace.list_runs)
    if len(runs) < 2:
        raise InputError(
            tr("Comparing takes two runs. Run an experiment again, afresh, and then compare them.")
        )
    await accepted(ComparisonDialog(parent, workspace, runs, _first_choice(runs, run_ids)))


def _first_choice(runs: list[RunInfo], run_ids: Sequence[str]) -> list[RunInfo]:
    """Older first. A run that is not given is the newest with a model in common."""
    first, *others = sorted(runs, key=lambda run: run.id not in run_ids)
    second = min(others, key=lambda run: (run.id not in run_ids, not matched_models(first, run)))
    return sorted((first, second), key=lambda run: run.created)


def _title(run: RunInfo) -> str:
    return f"{run.name} · {run.started} ({run.id})"


class ComparisonDialog(QDialog):
    def __init__(
        self, parent: QWidget, workspace: "Workspace", runs: list[RunInfo], chosen: list[RunInfo]
    ) -> None:
        super().__init__(parent.window())
        self._workspace, self._runs = workspace, runs
        self._results = lru_cache(maxsize=3)(workspace.results)
        self.work = Latest(self)
        self.setWindowTitle(tr("Compare experiments"))
        self.resize(980, 660)
        self._run_boxes = drop_down(tr("Run before")), drop_down(tr("Run after"))
        self._model_boxes = drop_down(tr("Model before")), drop_down(tr("Model after"))
        choices = QGridLayout()
        for side, title in enumerate((tr("Before"), tr("After"))):
            run_box, model_box = self._run_boxes[side], self._model_boxes[side]
            run_box.addItems([_title(run) for run in runs])
            run_box.setCurrentIndex(runs.index(chosen[side]))
            run_box.activated.connect(self._offer_models)
            model_box.activated.connect(partial(self._choose_model, side))
            for at, widget in enumerate((label(title, "strong"), run_box, model_box)):
                choices.addWidget(widget, at, side)
        self._page = scrolling(QWidget())
        footer = row(STRETCH, button(tr("Close"), self.reject))
        self.setLayout(column(choices, self._page, footer, spacing=12, margin=16))
        self._offer_models()

    def _chosen_runs(self) -> list[RunInfo]:
        return [self._runs[box.currentIndex()] for box in self._run_boxes]

    def _offer_models(self) -> None:
        for box, run in zip(self._model_boxes, self._chosen_runs(), strict=True):
            names = [(name, name) for name in run.model_ids]
            offer(box, [(tr("All models, matched by name"), None), *names])
            box.setCurrentIndex(0)
        self._compare()

    def _choose_model(self, side: int, index: int) -> None:
        """One model needs a partner, by default its namesake; "all" holds for both sides."""
        box, other = self._model_boxes[side], self._model_boxes[1 - side]
        if not index:
            other.setCurrentIndex(0)
        elif not other.currentIndex():
            other.setCurrentIndex(max(other.findData(box.currentData()), 1))
        self._compare()

    def _compare(self) -> None:
        runs = self._chosen_runs()
        old, new = (box.currentData() for box in self._model_boxes)

        def compute() -> Compared | str:
            try:
                before, after = (self._results(run.id) for run in runs)
                return before, after, compare_runs(before, after, {old: new} if old else None)
            except InputError as problem:
                return str(problem)

        self._page.setWidget(hint(tr("Comparing…")))
        self.work.drop()
        self.work.request(compute, self._present)

    def _present(self, compared: Compared | str) -> None:
        if isinstance(compared, str):
            self._page.setWidget(hint(compared))
            return
        before, after, found = compared
        cards = [model_card(model, partial(self._read, before, after)) for model in found.models]
        if found.cautions:
            lines = (label(tr("Keep in mind"), "strong"), *map(label, found.cautions))
            cards.insert(0, card(column(*lines, spacing=4)))
        self._page.setWidget(panel(column(*cards, STRETCH)))

    def _read(self, before: Results, after: Results, title: str, flips: tuple[Flip, ...]) -> None:
        def spread_at(index: int) -> Spread:
            flip = flips[index]
            sides = ((tr("Before"), before, flip.before), (tr("After"), after, flip.after))
            cards = [
                card_of(
                    self._workspace,
                    results,
                    attempt,
                    f"{when}: {model_name(results.plan, attempt.model_id)}",
                )
                for when, results, attempt in sides
            ]
            item = after.plan.items[flip.after.position]
            return Spread(place_of(after.plan, flip.after), item, cards)

        spawn(SideBySide(self, title, len(flips), spread_at).read_from(0), self)
