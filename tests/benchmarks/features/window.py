"""One job in the real app, from the user's last click until the window has shown its result."""

import asyncio
import json
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from elbench_desktop.app.experiments import load_experiment
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.ui.results.answer_rows import Column
from elbench_desktop.ui.results.answer_words import Mark
from tests.benchmarks.driving import Stalls, in_the_window
from tests.benchmarks.features.jobs import RUN, Job, check_finished, stopwatch

POLL_SECONDS = 0.005
SETTLE_SECONDS = 1


async def until(condition):
    await asyncio.sleep(POLL_SECONDS)
    while not condition():  # noqa: ASYNC110 - watched from outside, as a user does
        await asyncio.sleep(POLL_SECONDS)


async def drawn(bench):
    await until(lambda: not bench.results.tabs.currentWidget().work.busy)


async def finished(bench, starting):
    await starting
    await until(lambda: not bench.control.live)
    check_finished(bench.control.shown.info)


def find(answers, way):
    if way == "filter":
        answers.marks.setCurrentIndex(answers.marks.findData(Mark.WRONG))
        answers.redo()
    elif way == "sort":
        header = answers.table.horizontalHeader()
        header.setSortIndicator(Column.QUESTION, Qt.SortOrder.DescendingOrder)
    else:
        answers.search.setText("photosynthesis")


async def act(bench, job):
    workspace, tabs, file = bench.workspace, bench.results, Path(job.file)

    def plan():
        return workspace.plan(load_experiment(file))

    match job.action:
        case "estimate":
            await asyncio.to_thread(lambda: workspace.estimate(plan()))
        case "import":
            from elbench_desktop.ui.questions.preview import Preview

            dialog = Preview(tabs, file)
            dialog.show()
            await dialog._reading
            assert len(dialog.bank.items) == job.count
        case "textbook":
            await asyncio.to_thread(workspace.sources.describe, file, lambda done, total: None)
        case "run":
            await finished(bench, bench.control.start(await asyncio.to_thread(plan)))
        case "resume":
            await finished(bench, bench.control.resume(RUN))
        case "regrade":
            await finished(bench, bench.control.regrade(RUN, load_experiment(file).judge, None))
        case "open":
            await bench.open_run(RUN)
        case "tab":
            tabs.tabs.setCurrentWidget(getattr(tabs, job.detail))
        case "panel":
            bench.docks.bring_forward(bench.docks.experiment)
            await until(lambda: bench.docks.experiment.widget()._sections)
        case "answers":
            find(tabs.answers, job.detail)
        case "redraw":
            tab = getattr(tabs, job.detail)
            tab.chooser.setCurrentIndex(1)
            tab.redo()
        case "chart" | "export" | "memo":
            chart = job.chart if job.action == "chart" else None
            memo = PupilUse() if job.action == "memo" else None
            path = Path(job.output)
            await asyncio.to_thread(workspace.export, RUN, job.format, path, chart, memo=memo)
    await drawn(bench)


async def measure(bench, job):
    await bench.show_panels()
    if job.charts and job.action != "open":
        await bench.open_run(RUN)
    if tab := {"answers": "answers", "redraw": job.detail}.get(job.action):
        bench.results.tabs.setCurrentWidget(getattr(bench.results, tab))
    await drawn(bench)
    await until(lambda: not bench.results.answers.preparing.busy)
    await asyncio.sleep(SETTLE_SECONDS)
    with stopwatch() as figures:
        with Stalls() as stalls:
            await act(bench, job)
        figures["worst stall ms"] = stalls.worst


if __name__ == "__main__":
    in_the_window(partial(measure, job=Job(*json.loads(sys.argv[1]))))
