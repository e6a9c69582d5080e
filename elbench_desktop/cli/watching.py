"""Executing a run in the terminal: a progress bar, problems as they arise, and Ctrl+C."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import typer

from elbench_desktop.app.run import Run
from elbench_desktop.cli.output import PAUSED, say, warn
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Progress, RunInfo, RunState
from elbench_desktop.report.phrases import money_text

_REFRESH_SECONDS = 0.2
_REFRESHES_PER_LOG_LINE = 25

Display = Callable[[Progress], None]


def execute(run: Run, progress: bool = True) -> None:
    """Execute it, and show its results."""
    info = asyncio.run(execute_watched(run, progress))

    from elbench_desktop.cli.showing import say_results  # NumPy is not needed to start

    say_results(run.snapshot())
    if info.stopped_early:
        say(tr("To ask the rest: elbench run --run-id {id} --continue-anyway", id=info.id))
    if info.state is not RunState.FINISHED:
        warn(info.problem)
        warn(
            tr(
                "Paused, with every answer saved. To go on, run again with --run-id {id}",
                id=info.id,
            )
        )
        if info.out_of_budget:
            warn(tr("Add --budget with a higher total for the whole run, in dollars."))
        raise typer.Exit(PAUSED)


async def execute_watched(run: Run, shown: bool = True) -> RunInfo:
    display = _bar() if sys.stderr.isatty() else _log_lines()
    with _interrupts_pause(run), display if shown else nullcontext(lambda _: None) as show:
        execution = asyncio.create_task(run.execute())
        while not execution.done():
            await asyncio.wait([execution], timeout=_REFRESH_SECONDS)
            show(run.progress())
        return execution.result()


@contextmanager
def _interrupts_pause(run: Run) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def pause() -> None:
        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(run.cancel))
        warn(tr("Pausing once the replies on their way are saved. Ctrl+C again stops at once."))
        run.pause()

    before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(pause))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _bar() -> Iterator[Display]:
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), auto_refresh=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda now: bar.update(
            task, completed=now.done, total=now.total, description=_remark(now)[:90], refresh=True
        )


@contextmanager
def _log_lines() -> Iterator[Display]:
    refreshes = 0

    def show(now: Progress) -> None:
        nonlocal refreshes
        if refreshes % _REFRESHES_PER_LOG_LINE == 0 or now.done == now.total:
            warn(f"{now.done}/{now.total}  {_remark(now)}")
        refreshes += 1

    yield show


def _remark(now: Progress) -> str:
    return "  ".join((money_text(now.cost_usd), *now.problems[:1]))
