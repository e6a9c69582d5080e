"""A long run in the real app, with faults: `python -m tests.benchmarks.soak [COUNT]`. Linux only.

It fails unless every answer is bought and marked once, nothing is left behind and memory stays
within its limit. Stalls depend on what else the computer is doing, so they are only reported.
"""

import asyncio
import dataclasses
import json
import os
import random
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from elbench_desktop.app.experiments import load_experiment
from elbench_desktop.core.marks import Status
from elbench_desktop.store.database import FILE_NAME
from tests.benchmarks.driving import Stalls, in_the_window
from tests.benchmarks.faulty_server import faulty_server
from tests.benchmarks.workloads import question, write_yaml

MODELS = 10
CONCURRENCY = 100
SAMPLES = 10
PEAK_MB = 500
SETTLE_SECONDS = 3
LASTING_THREADS = ("worker", "sqlite_0", "autosave_0")  # the loop's bounded pool, and two writers


class Sample(NamedTuple):
    done: int
    megabytes: float
    tasks: int
    timers: int
    sockets: int
    threads: int
    children: int


def megabytes(field):
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def sample(done):
    sockets = children = 0
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(FileNotFoundError):
            sockets += descriptor.readlink().name.startswith("socket:")
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            children += f"PPid:\t{os.getpid()}\n" in status.read_text()
    threads = sum(not one.name.startswith(LASTING_THREADS) for one in threading.enumerate())
    tasks, timers = len(asyncio.all_tasks()), len(asyncio.get_running_loop().timers.waits)
    return Sample(done, megabytes("VmRSS"), tasks, timers, sockets, threads, children)


def write_experiment(folder, base_url, count):
    draw, bank = random.Random(1), folder / "questions.jsonl"
    with bank.open("w") as file:
        for number in range(count // MODELS):
            print(json.dumps(question(draw, number)), file=file)
    address = {"provider": "openai_compatible", "base_url": base_url}
    experiment = {
        "name": "Soak",
        "models": [address | {"model": f"model-{n}"} for n in range(MODELS)],
        "tests": [{"questions": str(bank)}],
        "max_concurrency": CONCURRENCY,
    }
    return write_yaml(folder / "experiment.yaml", experiment)


async def watch(control, total, stalls):
    """Samples at even steps of the run."""
    samples, began, seen = [], time.perf_counter(), 0
    while run := control.live:
        await asyncio.sleep(0.05)
        seconds = time.perf_counter() - began
        if (done := run.progress().done) >= (len(samples) + 1) * total / SAMPLES:
            samples.append(sample(done))
            print(
                f"{seconds:4.0f} s, CPU {time.process_time():4.0f} s: {describe(samples[-1])}"
                f", worst stall {max(stalls.late[seen:], default=0):.0f} ms",
                flush=True,
            )
            seen = len(stalls.late)
        if seconds > 60 + total / 100:
            control.stop()
    await asyncio.sleep(SETTLE_SECONDS)  # the last results are drawn after the run ends
    return samples


def describe(taken):
    return ", ".join(f"{value:.0f} {name}" for name, value in taken._asdict().items())


async def soak(bench, file, total):
    """The faults that it finds."""
    await bench.open_experiment(file)
    plan = await asyncio.to_thread(lambda: bench.workspace.plan(load_experiment(file)))
    await asyncio.sleep(SETTLE_SECONDS)
    before = sample(0)
    print("before:", describe(before))
    await bench.control.start(dataclasses.replace(plan, to_the_end=True))
    with Stalls() as stalls:
        samples = await watch(bench.control, total, stalls)
    outcomes = bench.control.shown.outcomes
    after = sample(len(outcomes))
    print("after:", describe(after))
    print(f"stalls: p99 {stalls.p99:.0f} ms, worst {stalls.worst:.0f} ms")
    print(f"peak: {megabytes('VmHWM'):.0f} MB of {PEAK_MB} MB")
    if len(samples) > 2:  # the first is taken while caches are still filling
        early, late = samples[1], samples[-1]
        growth = 1e6 * (late.megabytes - early.megabytes) / (late.done - early.done)
        print(f"growth: {growth:.0f} bytes an answer")
    marked = sum(outcome.grade.status is Status.GRADED for outcome in outcomes.values())
    checks = {
        f"{marked} of {total} answers are marked": marked == total,
        "too much memory": megabytes("VmHWM") <= PEAK_MB,
        **{
            f"{name} are left behind": getattr(after, name) <= getattr(before, name)
            for name in ("tasks", "timers", "sockets", "threads", "children")
        },
    }
    return [fault for fault, holds in checks.items() if not holds]


def run_in_window(file, total):
    faults = ["the soak did not end"]

    async def use(bench):
        faults[:] = await soak(bench, file, total)

    in_the_window(use)
    return faults


def stored_faults(home, total):
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        for table in ("calls", "answers", "grades"):
            attempts = f"SELECT count(*) AS n FROM {table} GROUP BY position, model_id, trial"
            counts = database.execute(f"SELECT count(*), sum(n) FROM ({attempts})").fetchone()
            if counts != (total, total):
                yield f"{counts[1]} {table} are stored, for {counts[0]} of {total} attempts"


def soak_and_report(total):
    if not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
    with tempfile.TemporaryDirectory() as scratch, faulty_server() as (base_url, sent):
        home = Path(scratch, "home")
        os.environ["ELBENCH_HOME"] = str(home)
        faults = run_in_window(write_experiment(Path(scratch), base_url, total), total)
        faults += stored_faults(home, total)
    print("the server sent:", sent)
    if sent["good"] != total:
        faults.append(f"{sent['good']} replies were bought for {total} answers")
    if faults:
        sys.exit("Failed: " + "; ".join(faults))
    print("Every answer was bought, stored and marked once, and nothing was left behind.")


if __name__ == "__main__":
    soak_and_report(int(sys.argv[1] if sys.argv[1:] else 100_000) // MODELS * MODELS)
