"""A grid as the heatmap draws it: labels, colours and words, prepared off the GUI thread."""

import re
from dataclasses import dataclass, field, replace
from os.path import commonprefix
from typing import NamedTuple

from elbench_desktop.core.figures import Difference, Grid, Score
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.palette import gap_colour, ink_on, score_colour
from elbench_desktop.report.phrases import (
    counts_text,
    not_needed_note,
    score_lines,
    score_text,
    skipped_note,
)

Place = tuple[int, int]  # row and column
WAITING, UNMARKED, SKIPPED, NOT_NEEDED = "…", "?", "×", "·"
_LENGTH = re.compile(r"\d[\d,.%]*(?: \((.*)\))?")  # with its pages, if known
_SHARED_START = 12


class Tile(NamedTuple):
    text: str
    fill: str = ""  # empty without a score
    ink: str = ""
    done: float = 1.0  # the share of its answers that are in


@dataclass(frozen=True)
class Axis:
    title: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Board:
    """Places on a board are as drawn; `in_grid` gives the grid's own."""

    grid: Grid = field(repr=False)
    turned: bool
    down: Axis
    across: Axis
    tiles: dict[Place, Tile] = field(repr=False)
    heading: str = ""  # among several, or of a difference
    compared: dict[str, Grid] = field(default_factory=dict, repr=False)  # by model's name

    @property
    def sources(self) -> tuple[Grid, ...]:
        """The grids whose answers stand behind the cells."""
        return tuple(self.compared.values()) or (self.grid,)

    def in_grid(self, place: Place) -> Place:
        return place[::-1] if self.turned else place

    def name(self, place: Place) -> str:
        row, column = self.in_grid(place)
        names = (self.heading, self.grid.rows[row], self.grid.columns[column])
        return " · ".join(filter(None, names))

    def details(self, place: Place) -> str:
        cell = self.grid.cells.get(self.in_grid(place))
        if cell is None:
            return tr("Nothing was asked here.")
        if self.compared:
            scores = {name: g.cells[self.in_grid(place)].score for name, g in self.compared.items()}
            return "\n".join(f"{name}: {_brief(score)}" for name, score in scores.items())
        return _unasked(cell.score) or " · ".join(score_lines(cell.score))


def _brief(score: Score) -> str:
    return _unasked(score) or f"{score_text(score)} · {counts_text(score)}"


def _unasked(score: Score) -> str:
    return {SKIPPED: skipped_note(), NOT_NEEDED: not_needed_note()}.get(_tile(score).text, "")


def board_of(grid: Grid) -> Board:
    """Many wordy columns become rows, where their labels have room and can be scrolled."""
    turned = len(grid.columns) > max(len(grid.rows), 5) and not all(
        map(_LENGTH.fullmatch, grid.columns)
    )
    rows, columns = _axis(grid.row_title, grid.rows), _axis(grid.column_title, grid.columns)
    tiles = {at[::-1] if turned else at: _tile(cell.score) for at, cell in grid.cells.items()}
    return Board(grid, turned, *((columns, rows) if turned else (rows, columns)), tiles)


def among_others(board: Board, heading: str) -> Board:
    """Side by side there is room for the pages alone; pointing at a cell gives the tokens too."""
    pages = [found[1] for text in board.across.labels if (found := _LENGTH.fullmatch(text))]
    if all(pages) and len(set(pages)) == len(board.across.labels):
        board = replace(board, across=Axis(tr("Length of the text"), tuple(pages)))
    return replace(board, heading=heading)


def difference_board(gaps: Difference, grids: tuple[Grid, Grid], names: tuple[str, str]) -> Board:
    from elbench_desktop.report.charts.heatmap import gap_text

    board, tiles = board_of(grids[0]), {}
    for place in board.tiles:
        row, column = board.in_grid(place)
        both = [_tile(grid.cells[row, column].score) for grid in grids]
        if (gap := gaps.gaps[row][column]) is None:
            signs = {tile.text for tile in both}
            why = (sign for sign in (SKIPPED, NOT_NEEDED, WAITING) if sign in signs)
            tiles[place] = Tile(next(why, UNMARKED))
        else:
            fill, text = gap_colour(gap), gap_text(gap)
            tiles[place] = Tile(text, fill, ink_on(fill), min(tile.done for tile in both))
    heading = tr("{first} minus {second}", first=names[0], second=names[1])
    compared = dict(zip(names, grids, strict=True))
    return replace(board, tiles=tiles, heading=heading, compared=compared)


def _axis(title: str, labels: tuple[str, ...]) -> Axis:
    """A long beginning that all the labels share would crowd out what tells them apart."""
    shared = re.match(r".*[ /:-]", commonprefix(labels))  # noqa: RUF071 (these are not paths)
    if shared and len(labels) > 1 and _SHARED_START <= shared.end() < min(map(len, labels)):
        labels = tuple(f"…{label[shared.end() :]}" for label in labels)
    return Axis(title, labels)


def _tile(score: Score) -> Tile:
    answered = sum(score.counts.values())
    if not answered:
        if score.skipped:
            return Tile(SKIPPED)
        return Tile(NOT_NEEDED if score.not_needed and not score.waiting else WAITING)
    done = answered / (answered + score.waiting)
    if score.value is None:
        return Tile(UNMARKED, done=done)
    fill = score_colour(score.value)
    return Tile(f"{score.value:.0f}", fill, ink_on(fill), done)
