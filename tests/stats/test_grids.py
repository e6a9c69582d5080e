from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Attempt, RunState
from elbench_desktop.stats.grids import grids
from tests.support.results import haystack_items, make_items, make_results, random_results


def test_cells_hold_their_score_and_the_answers_behind_it():
    marks = {"mock.a": [1, Status.FAILED, None, 0, 0, 1, None, 0]}
    (grid,) = grids(make_results(marks, state=RunState.PAUSED))
    assert grid.rows == ("mock.a (simulated)",)
    assert [grid.cells[0, column].score.value for column in range(4)] == [50, None, None, 0]
    assert grid.cells[0, 0].attempts == (Attempt(0, "mock.a", 1), Attempt(4, "mock.a", 1))
    assert grid.cells[0, 2].score.waiting == 2


def test_many_topics_get_an_overview_and_then_a_grid_per_part():
    units = [f"Unit {n}" for n in range(1, 13)]
    items = make_items(24, "one", units) + make_items(24, "two", units) + haystack_items()
    found = grids(random_results({"a": 0.5}, items=items))
    ids = ["modules", "parts:general", "topics:one", "topics:two", "depths:haystack:a"]
    assert [grid.id for grid in found] == ids
    assert (found[0].columns, found[0].deeper) == (("General", "Haystack"), {0: "parts:general"})
    assert (found[1].columns, found[1].deeper) == (("One", "Two"), dict(enumerate(ids[2:4])))
    assert found[2].columns == tuple(units)


def test_countless_topics_share_a_column_and_lose_no_answer():
    items = make_items(500, topics=[str(n) for n in range(500)])
    (grid,) = grids(random_results({"a": 0.5}, items=items))
    assert (len(grid.columns), grid.columns[-1]) == (61, "Other topics")
    assert sum(len(cell.attempts) for cell in grid.cells.values()) == 500


def test_a_haystack_alone_leads_with_depth_by_length():
    items = haystack_items(lengths=(16000, 4000), depths=(1, 0))
    grid = grids(make_results({"a": [0, 1, 1, 1]}, items=items))[0]
    assert (grid.rows, grid.columns) == (("0%", "100%"), ("4,000", "16,000"))
    assert [place for place, cell in grid.cells.items() if cell.score.value == 0] == [(1, 1)]
