"""Times the Answers tab on 30,000 stored answers: python -m tests.benchmarks.finding_answers"""

import asyncio
import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import qasync
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from elbench_desktop.app.comparing import compare_runs
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.journal import Answer
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.store.library import Library
from elbench_desktop.ui.results.answer_rows import Column
from elbench_desktop.ui.results.answers import AnswersTab
from elbench_desktop.ui.results.figures import Figures
from tests.support.results import random_results

WORDS = ("The", "pupil", "should", "first", "add", "both", "sides,", "because", "学生", "方程")


async def store(home, run_id, results):
    draw, library = random.Random(1), Library(home)
    replies = [" ".join(draw.choices(WORDS, k=200))[:1000] for _ in range(500)]
    library.create(results.plan, run_id)
    recorder = library.recorder(run_id)
    for done, (attempt, outcome) in enumerate(results.outcomes.items(), 1):
        transcript = Transcript((Turn("tested", draw.choice(replies)),))
        recorder.add_answer(attempt, Answer(transcript, outcome.usage))
        recorder.add_outcome(attempt, outcome, done)
    await recorder.saved()
    library.close()


async def timed(action, work):
    """Milliseconds until it is shown, of processor time, and of the window's longest pause."""
    start = last = time.perf_counter()
    used, pause = time.process_time(), 0
    action()
    while work.busy:
        await asyncio.sleep(0.002)
        pause, last = max(pause, time.perf_counter() - last), time.perf_counter()
    return 1000 * (last - start), 1000 * (time.process_time() - used), 1000 * pause


def report(name, *runs):
    figures = (round(statistics.median(column)) for column in zip(*runs, strict=True))
    print("{:32} {:5} ms, processor {:5} ms, pause {:4} ms".format(name, *figures))


async def main(home):
    await store(home, "big", random_results({f"model-{n}": 0.7 for n in range(10)}, 3000))
    with Workspace(home) as workspace:
        results, tab = workspace.results("big"), AnswersTab(workspace)
        tab.show()
        await timed(partial(tab.show_figures, Figures(results)), tab.work)
        report("reading the replies, once", await timed(lambda: None, tab.preparing))

        async def measure(name):
            report(name, *[await timed(tab.redo, tab.work) for _ in range(3)])

        for words in ("photosynthesis", "光合", "PUPIL 方程", ""):
            tab.search.setText(words)
            await timed(lambda: None, tab.work)
            await measure(f"search {words}")
        for index in (2, 4, 5, 0):
            tab.marks.setCurrentIndex(index)
            await measure(tab.marks.currentText())
        for column in (Column.QUESTION, Column.MODEL, Column.MARK):
            tab.table.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)
            await timed(lambda: None, tab.work)
            await measure(f"sort by {column.title}")
    earlier, used = (
        random_results({f"model-{n}": 0.6 for n in range(10)}, 3000),
        time.process_time(),
    )
    compare_runs(earlier, results)
    print(f"comparing two such runs: processor {time.process_time() - used:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, qasync.QEventLoop(QApplication()) as loop:
        asyncio.set_event_loop(loop)
        loop.run_until_complete(main(Path(folder)))
