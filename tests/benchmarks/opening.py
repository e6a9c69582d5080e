"""Times opening a stored experiment in the window: `python -m tests.benchmarks.opening 30000`."""

import asyncio
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication

from elbench_desktop.store.library import Library
from elbench_desktop.ui.collector import collect_on_gui_thread
from elbench_desktop.ui.loop import WindowLoop
from elbench_desktop.ui.tasks import cancel_all
from elbench_desktop.ui.theme import apply_theme
from elbench_desktop.ui.window import MainWindow
from tests.support.results import make_items, random_results

MODELS = {f"model-{n}": 0.5 + n / 20 for n in range(6)}


async def store(home, answers):
    items = make_items(answers // len(MODELS), prompt="A question of some length. " * 22)
    results = random_results(MODELS, items=items)
    with closing(Library(home)) as library:
        library.create(results.plan, "large")
        recorder = library.recorder("large")
        for done, (attempt, outcome) in enumerate(results.outcomes.items(), 1):
            recorder.add_outcome(attempt, outcome, done)
        recorder.set_state(results.info)
        await recorder.saved()


async def watch(stalls):
    while True:
        before, cpu = time.perf_counter(), time.thread_time()
        await asyncio.sleep(0.005)
        stalls.append((time.perf_counter() - before - 0.005, time.thread_time() - cpu))


def worst(stalls):
    late, busy = (1000 * max(column) for column in zip(*stalls, strict=True))
    return f"worst stall {late:.0f} ms, longest work on the window's thread {busy:.0f} ms"


async def measure(home):
    window = MainWindow(home)
    window.show()
    while not window.workbench:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await asyncio.sleep(3)
    bench, stalls = window.workbench, []
    watching = asyncio.create_task(watch(stalls))
    for _ in range(3):
        stalls.clear()
        start, cpu = time.perf_counter(), time.process_time()
        await bench.open_run("large")
        await asyncio.sleep(0.005)
        while bench.results.verdict.work.busy:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        wall, cpu = time.perf_counter() - start, time.process_time() - cpu
        await asyncio.sleep(1)
        print(f"opening: wall {wall:.2f} s, CPU {cpu:.2f} s, {worst(stalls)}", flush=True)
        stalls.clear()
        bench.docks.bring_forward(bench.docks.experiment)
        await asyncio.sleep(1)
        print(f"showing the Experiment panel: {worst(stalls)}", flush=True)
        bench.docks.bring_forward(bench.docks.library)
        bench.close_run("large")
        await asyncio.sleep(0.5)
    watching.cancel()
    await window.shut_down()
    await cancel_all()
    bench.workspace.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(store(Path(folder), int(sys.argv[1])))
        app = QApplication([])
        app.setQuitOnLastWindowClosed(False)
        apply_theme(app)
        collect_on_gui_thread(app)
        with WindowLoop(app) as loop:
            asyncio.set_event_loop(loop)
            loop.run_until_complete(measure(Path(folder)))
