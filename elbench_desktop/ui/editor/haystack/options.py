"""The settings of a long-document test that most users leave alone."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QWidget

from elbench_desktop.app.presets import presets
from elbench_desktop.core.haystack import Haystack, Scoring
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, form, replace_widgets, tick_grid
from elbench_desktop.ui.editor.haystack.lengths import BASELINE
from elbench_desktop.ui.editor.haystack.words import language_names
from elbench_desktop.ui.fields import Fields, choice_box, number_box
from elbench_desktop.ui.widgets import column, label, panel

_DEPTHS = (0, 0.25, 0.5, 0.75, 1)
_NEEDLE_COUNTS = (2, 3, 5, 10, 20, 50)


def _default(name: str) -> float:
    return float((Haystack.model_fields | Scoring.model_fields)[name].default)


def search_choice(fields: Fields) -> QComboBox:
    ways = {
        True: tr("Find the limit (asks less, costs less)"),
        False: tr("Try every length and place (full heatmap)"),
    }
    return choice_box(fields, "find_limit", ways, default=False)


class GridOptions(QWidget):
    """Presets, places and trials."""

    def __init__(self, fields: Fields) -> None:
        super().__init__()
        self._fields = fields
        self._presets = list(presets().values())
        self._preset = drop_down()
        self._preset.setPlaceholderText(tr("Choose a ready-made grid"))
        self._preset.addItems([preset.title for preset in self._presets])
        self._preset.activated.connect(self._apply)
        self._grid = panel(column())
        placements = {
            None: tr("As suits the task"),
            "uniform": tr("Spread evenly"),
            "centered": tr("Close together, around each place"),
            "random": tr("At random"),
            "bookends": tr("At both ends, the rest between"),
        }
        counts = fields.get("num_needles", ())
        offered = {count: str(count) for count in sorted({*_NEEDLE_COUNTS, *counts})}
        needles, _ = tick_grid(offered, counts, lambda n: fields.set("num_needles", n or None))
        placement = choice_box(fields, "depth_distribution", placements, default=None)
        self.setLayout(
            column(
                form((tr("Preset"), self._preset)),
                self._grid,
                label(tr("Facts in one text (with none ticked, as suits the task)")),
                needles,
                form((tr("Several facts lie"), placement)),
            )
        )
        self._show_grid()

    def _show_grid(self) -> None:
        fields = self._fields
        chosen = fields.get("depth_percents", Haystack.model_fields["depth_percents"].default)
        titles = {depth: f"{depth * 100:.4g}%" for depth in sorted({*_DEPTHS, *chosen})}
        depths, _ = tick_grid(titles, chosen, lambda ticked: fields.set("depth_percents", ticked))
        trials = number_box(fields, "trials_per_cell", 1, 100, default=_default("trials_per_cell"))
        replace_widgets(
            self._grid,
            [
                label(tr("How far into the text the fact is hidden")),
                depths,
                panel(form((tr("Different facts to hide"), trials))),
            ],
        )

    def _apply(self, index: int) -> None:
        preset = self._presets[index]
        self._fields.set("context_lengths", sorted({BASELINE, *preset.context_lengths}))
        self._fields.set("depth_percents", list(preset.depth_percents))
        self._fields.set("trials_per_cell", preset.trials_per_cell)
        self._show_grid()
        self._preset.setCurrentIndex(-1)  # it only fills in the ticks, which may then change


def text_options(fields: Fields) -> QWidget:
    languages = {None: tr("That of the text")} | language_names()
    paddings = {
        None: tr("Stop and tell me"),
        "repeat": tr("Repeat the text"),
        "generated": tr("Go on with made-up text"),
    }
    return panel(
        form(
            (tr("Language of the facts"), choice_box(fields, "language", languages, default=None)),
            (tr("If the text is too short"), choice_box(fields, "padding", paddings, default=None)),
        )
    )


def task_options(fields: Fields) -> tuple[QWidget, Callable[[list[str]], None]]:
    """The settings of single tasks, and what shows only those of the ticked ones."""
    sums = {
        None: tr("In varied ways"),
        "sum": tr("Add them up"),
        "mean": tr("Take the average"),
        "max": tr("Find the largest"),
        "min": tr("Find the smallest"),
        "chain": tr("Follow one to the next"),
    }
    families = {"chain": tr("One line"), "tree": tr("A tree"), "dag": tr("Lines that join")}
    hops = number_box(fields, "atc_hop_depth", 2, 20, default=_default("atc_hop_depth"))
    rows = form(
        (tr("How to combine facts"), choice_box(fields, "reasoning_type", sums, default=None)),
        (tr("Shape of the family"), choice_box(fields, "atc_structure", families, default="chain")),
        (tr("Generations to trace"), hops),
    )

    def show_for(tasks: list[str]) -> None:
        for place, task in enumerate(("m-rs", "atc", "atc")):
            rows.setRowVisible(place, task in tasks)

    return panel(rows), show_for


def marking_options(fields: Fields) -> QWidget:
    scoring = Fields(fields.get("scoring", {}))
    methods = {
        "auto": tr("As suits the task (recommended)"),
        "exact": tr("Exactly the answer"),
        "numeric": tr("The same number"),
        "judge": tr("A second model decides"),
        "semantic": tr("Similar meaning (cannot tell numbers apart)"),
    }

    def share(name: str, least: float, most: float) -> QWidget:
        box = number_box(scoring, name, least, most, default=_default(name), decimals=3)
        box.setSingleStep(0.01)
        return box

    rows = form(
        (tr("Marked by"), choice_box(scoring, "method", methods, default="auto")),
        (tr("A number may be off by (0.01 is 1%)"), share("numeric_tolerance", 0, 0.999)),
        (tr("Least similarity"), share("semantic_threshold", 0.001, 1)),
    )
    holder = panel(rows)
    rows.setRowVisible(2, scoring.get("method") == "semantic")

    def write() -> None:
        rows.setRowVisible(2, scoring.get("method") == "semantic")
        fields.set("scoring", dict(scoring.values))

    scoring.setParent(holder)
    scoring.changed.connect(write)
    return holder
