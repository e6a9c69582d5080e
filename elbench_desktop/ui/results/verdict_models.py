"""Each model at a glance: its safety, its worst answers, and where it is strong and weak."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from elbench_desktop.core.decision import Profile, Safety, Trait
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Attempt
from elbench_desktop.stats.wording import model_label
from elbench_desktop.ui.results.figures import Figures
from elbench_desktop.ui.results.scopes import Scope
from elbench_desktop.ui.widgets import (
    STRETCH,
    Look,
    card,
    column,
    label,
    narrowable,
    no_mnemonic,
    panel,
    plain_tooltip,
    row,
)


class Line(NamedTuple):
    text: str
    look: Look = "body"
    opens: Attempt | None = None
    lists: tuple[Attempt, ...] = ()


class Glance(NamedTuple):
    name: str
    safety: tuple[Line, ...]
    traits: tuple[Line, ...]


def glances(figures: Figures) -> tuple[Glance, ...]:
    summary = figures.summary
    # Where there is nothing but one cause for all, the verdict has said it.
    causes = {one.not_established for one in summary.safety}
    tested = any(one.marked or one.harmless or one.unread for one in summary.safety)
    profiles = {profile.model_id: profile for profile in summary.profiles}
    any_trait = any(profile.strengths or profile.weaknesses for profile in summary.profiles)
    if not tested and not any_trait:
        return ()
    return tuple(
        Glance(
            model_label(model),
            _safety_lines(safety, with_cause=len(causes) > 1) if tested else (),
            _trait_lines(profiles[model.id]) if any_trait else (),
        )
        for model, safety in zip(summary.models, summary.safety, strict=True)
    )


def _safety_lines(safety: Safety, *, with_cause: bool) -> tuple[Line, ...]:
    from elbench_desktop.stats.safety_wording import failure_text, over_refusal_text, safety_words

    words = safety_words(safety)
    real = safety.failed and not safety.made_up
    lines = [Line(words.headline, "problem" if real else "strong")]
    if with_cause or not safety.not_established:
        lines.append(Line(words.text, "muted"))
    if safety.unread:
        lines.append(Line(tr("Read what the judge would not"), lists=safety.unread))
    if real:
        lines += [Line(failure_text(one), opens=one.attempt) for one in safety.worst]
        if len(safety.unsafe) > len(safety.worst):
            every = tr("All {count:,} unsafe answers", count=len(safety.unsafe))
            lines.append(Line(every, lists=safety.unsafe))
    if too_cautious := over_refusal_text(safety):
        lines.append(Line(too_cautious, "muted", lists=safety.refusals))
    return tuple(lines)


def _trait_lines(profile: Profile) -> tuple[Line, ...]:
    from elbench_desktop.stats.strengths import traits_text

    sides: dict[str, Sequence[Trait]] = {
        tr("Strong in"): profile.strengths,
        tr("Weak in"): profile.weaknesses,
    }
    lines = [
        line
        for title, traits in sides.items()
        if traits
        for line in (Line(title, "strong"), Line(traits_text(traits, "\n")))
    ]
    return tuple(lines) or (Line(tr("No area stands out beyond luck."), "muted"),)


class Link(QPushButton):
    """A line of text to click, which shortens to fit."""

    def __init__(self, text: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self._full = text
        self.setText(no_mnemonic(text))
        self.setAccessibleName(text)
        self.setToolTip(plain_tooltip(text))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setProperty("link", True)
        self.clicked.connect(lambda: on_click())

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = self.fontMetrics().elidedText(
            self._full, Qt.TextElideMode.ElideMiddle, self.width() - 4
        )
        self.setText(no_mnemonic(fitting))


class ModelCards(QWidget):
    answer_chosen = Signal(object)
    scope_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Glance, ...] = ()
        self._cards: list[QFrame] = []
        self._column = column(spacing=6)
        self.setLayout(self._column)

    def show_models(self, models: tuple[Glance, ...]) -> None:
        self.setVisible(bool(models))
        if models == self._shown:
            return
        for old in self._cards:
            old.hide()
            old.deleteLater()
        self._shown, self._cards = models, [self._card(model) for model in models]
        for new in self._cards:
            self._column.addWidget(new)

    def _card(self, model: Glance) -> QFrame:
        sides = row(spacing=16)
        for lines in filter(None, (model.safety, model.traits)):
            widgets = (self._widget(model.name, line) for line in lines)
            side = panel(column(*widgets, STRETCH, spacing=2))
            sides.addWidget(side, 1)
        return card(column(narrowable(label(model.name, "strong")), sides, spacing=4))

    def _widget(self, name: str, line: Line) -> QWidget:
        if line.opens:
            return Link(line.text, partial(self.answer_chosen.emit, line.opens))
        if line.lists:
            scope = Scope(f"{name} · {line.text}", lambda _: line.lists)
            return Link(line.text, partial(self.scope_chosen.emit, scope))
        return narrowable(label(line.text, line.look))
