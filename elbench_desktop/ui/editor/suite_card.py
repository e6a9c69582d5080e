"""A ready-made test: its scope, its size and its modules."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from elbench_desktop.app.fields import validated
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.core.language import language, tr, tr_count, tr_title
from elbench_desktop.ui.controls import explained, folded, form, replace_widgets, tick_box
from elbench_desktop.ui.editor.card import Card
from elbench_desktop.ui.editor.suite_words import (
    filter_line,
    language_line,
    missing_line,
    module_gloss,
    size_titles,
    tests_by_language,
)
from elbench_desktop.ui.fields import choice_box, number_box
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import column, label, panel, say

if TYPE_CHECKING:
    from elbench_desktop.app.survey import Survey


def reads_chinese() -> bool:
    return language() == "zh"


def first_entry(suite: str) -> dict[str, Any]:
    return {"suite": suite, "scope": "full" if reads_chinese() else "english", "size": "quick"}


class SuiteCard(Card):
    def __init__(
        self, workspace: Workspace, entry: dict[str, Any], scopes: Mapping[str, str]
    ) -> None:
        super().__init__(workspace, entry)
        self.survey: Survey | None = None
        self._surveying = asyncio.Lock()
        self._surveyed: dict[str, Any] | None = None
        self._ticks: dict[str, QCheckBox] = {}
        self._modules = panel(column(spacing=6))
        self._size = choice_box(self.fields, "size", size_titles({}), default="full")
        self._languages, self._gaps, filters = label(), label(), label()
        self._gaps.hide()
        most = number_box(self.fields, "max_samples", 1, 1_000_000, default=tr("No limit"))
        details = column(self._modules, form((tr("Most questions to ask"), most)))
        scope = choice_box(self.fields, "scope", scopes, default="full")
        self.settings = panel(
            column(
                form((tr("Scope"), scope), (tr("Size"), self._size)),
                self._languages,
                self._gaps,
                filters,
                folded(tr("Modules, and each test's language"), panel(details)),
                spacing=6,
            )
        )
        say(filters, filter_line(entry), "muted")

    def lay_out(
        self, title: str, purpose: str, settings: QLayout, always: QWidget | None = None
    ) -> None:
        super().lay_out(title, purpose, settings, always)
        self.included.toggled.connect(self._follow)
        self.fields.changed.connect(self._follow)

    def _follow(self) -> None:
        if self.included.isChecked():
            spawn(self.refresh(), self)

    async def refresh(self, *, data_changed: bool = False) -> None:
        async with self._surveying:  # in order, so that an older survey never replaces a newer
            entry = self.entry()
            if data_changed or entry != self._surveyed:
                survey = await asyncio.to_thread(self.workspace.survey, validated(SuiteTest, entry))
                self._surveyed = entry
                self._show(survey)

    def _show(self, survey: "Survey") -> None:
        before, self.survey = self.survey, survey
        for index, title in enumerate(size_titles(survey.counts).values()):
            self._size.setItemText(index, title)
        say(self._languages, language_line(survey.chosen), "muted")
        say(self._gaps, survey.problem or missing_line(survey.chosen), "problem")
        if before and before.in_scope == survey.in_scope:
            return  # rebuilding would take the keyboard's focus
        modules: dict[str, list[InstalledFile]] = {}
        for file in survey.in_scope:
            modules.setdefault(file.part.module.id, []).append(file)
        chosen = set() if self._none_ticked() else {f.part.module.id for f in survey.chosen}
        self._ticks = {}
        rows = [self._module_row(files, key in chosen) for key, files in modules.items()]
        replace_widgets(self._modules, rows)

    def _module_row(self, files: list[InstalledFile], ticked: bool) -> QWidget:
        module, count = files[0].part.module, sum(file.count for file in files)
        text = tr_count(
            "{title} ({count} question)",
            "{title} ({count} questions)",
            count,
            title=tr_title(module.title),
        )
        text = text if count else tr("{title} (not installed)", title=tr_title(module.title))
        tick = self._ticks[module.id] = tick_box(text, ticked, self._choose)
        tick.setAccessibleName(tr_title(module.title))
        tests = f"{module_gloss(module.id)}\n{tests_by_language(files)}".strip()
        return panel(explained(tick, tests))

    def _ticked(self) -> list[str]:
        return [module for module, tick in self._ticks.items() if tick.isChecked()]

    def _choose(self, _: bool) -> None:
        ticked = self._ticked()
        self.fields.set("modules", None if len(ticked) == len(self._ticks) else ticked)

    def _none_ticked(self) -> bool:
        """A file's empty list, which means all modules, arrives as a tuple."""
        return bool(self.fields.get("modules") == [])

    def check(self) -> None:
        if self._none_ticked():
            raise InputError(tr("Tick at least one module of “{test}”.", test=self.included.text()))

    def check_installed(self) -> None:
        if self.survey and self.survey.problem and self._surveyed == self.entry():
            raise InputError(self.survey.problem)


class StarterCard(SuiteCard):
    def __init__(self, workspace: Workspace, entry: dict[str, Any]) -> None:
        # The pack holds no national tests, so its international scope is the full one.
        both = "international" if entry.get("scope") == "international" else "full"
        scopes = {"english": tr("English only"), both: tr("English and Chinese")}
        super().__init__(workspace, entry or first_entry("starter"), scopes)
        self.lay_out(
            tr("The starter pack"),
            tr("School questions and tutoring dialogues, written by a model. No download needed."),
            column(self.settings),
        )
