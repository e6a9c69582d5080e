"""The whole job, in the window, against a real model."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from tests.support.models_page import go_to, redirect_vendors, tick

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.timeout(400)  # half a minute on a quiet machine, but ten times that on a busy one
def test_from_an_empty_library_to_a_heatmap_and_a_report(user, real_model, serve, home, tmp_path):
    redirect_vendors(home, serve, ollama=real_model.base_url.removesuffix("/v1"))
    user.add_elbench(FIXTURES / "elbench")
    user.select("Scope", "Full")
    user.click("Modules, and each test's language")
    user.type("Most questions to ask", "4")
    user.click("A long document", "4 pages", "8 pages", "32 pages")
    user.click("More options", "25%", "50%", "75%")
    user.type("Different facts to hide", "1")
    user.click("Next", "Add a model…")
    go_to(user, "On this computer")
    user.click("Find models on this computer")
    user.sees("Found 1 model")
    tick(user, real_model.model)
    user.click("Add ticked models", f"Change {real_model.model}", "Price, size and limits")
    user.type("Longest answer, in tokens", "64")
    user.click("Save", "Done")
    user.sees("On this computer (")
    draft = user.in_front().draft
    user.until(lambda: draft.get("models")[0].get("max_tokens") == 64, 10)
    user.click("Next", "Next", "Start")

    control = user.bench.control
    user.until(lambda: control.shown and control.shown.info.state is RunState.FINISHED, 300)
    outcomes = user.results(RunState.FINISHED).outcomes.values()
    assert len(outcomes) == 8
    assert all(o.usage.served_by == real_model.model and o.usage.output_tokens for o in outcomes)
    assert Status.FAILED not in {outcome.grade.status for outcome in outcomes}

    tabs = user.bench.results
    user.until(lambda: tabs.tabs.currentWidget() is tabs.verdict)
    user.act(lambda: tabs.tabs.setCurrentWidget(tabs.heatmap))
    view = user.until(lambda: user.bench.results.heatmap.view)
    user.until(lambda: not any(cell.score.waiting for cell in view.board.grid.cells.values()))
    spot = view.viewport().mapTo(user.window, view.cell_centre(next(iter(view.board.tiles))))
    user.act(lambda: QTest.mouseClick(user.window.windowHandle(), Qt.LeftButton, pos=spot))
    user.until(lambda: real_model.model in user.bench.answer.reader.toPlainText())

    report = ("Export…", "Full report", "Save…")
    for buttons, name in ((["Save chart as PNG…"], "chart.png"), (report, "report.html")):
        user.click(*buttons)
        user.choose(tmp_path / name)
        user.until((tmp_path / name).exists, 30)
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert real_model.model in (tmp_path / "report.html").read_text(encoding="utf-8")
