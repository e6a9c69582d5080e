"""Times each feature in a new process, on seeded inputs, and prints Markdown.

The command line is timed as a whole process; the API and the window once they have started.
Models are simulated, so that only the app's own work counts.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import randrange

from tests.benchmarks.features import table
from tests.benchmarks.features.jobs import Job, command
from tests.benchmarks.measure import OFFLINE, ROOT, run_timed

COLUMNS = {"CPU s": 2, "wall s": 2, "times usual": 1, "peak MB": 0, "worst stall ms": 0}


def main(arguments):
    options = _options(arguments)
    print(f"Seed {options.seed}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    print(f"| Feature | Way | Size | {' | '.join(COLUMNS)} | Misses |")
    print(f"|---|---|{'---:|' * (len(COLUMNS) + 1)}---|")
    # Inputs are made elsewhere, since a process starts with its parent's peak memory.
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn")) as maker,
    ):
        made = {}

        def input_for(given, count):
            folder = Path(scratch, f"{given}-{count}")
            if folder not in made:
                made[folder] = maker.submit(_prepare, given, count, options.seed, folder).result()
            return folder / "home", made[folder]

        for feature in table.FEATURES:
            for way in options.ways:
                if way in feature.ways and _chosen(feature.name, options.names):
                    _print_rows(feature, way, _sizes(feature, options), input_for)


def _options(arguments):
    parser = argparse.ArgumentParser("python -m tests.benchmarks --features", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as import, or import-xlsx")
    parser.add_argument("--sizes", nargs="+", choices=table.SIZES)
    parser.add_argument("--ways", nargs="+", choices=table.WAYS)
    parser.add_argument("--seed", type=int, default=randrange(1, 10**6))
    parser.add_argument("--quick", action="store_true", help="the API; tenfold only where cheap")
    options = parser.parse_args(arguments)
    options.ways = options.ways or (["api"] if options.quick else table.WAYS)
    known = [feature.name for feature in table.FEATURES]
    for name in options.names:
        if not any(_chosen(one, [name]) for one in known):
            parser.error(f"{name} is not one of {', '.join(known)}")
    return options


def _chosen(name, names):
    return not names or name in names or name.partition("-")[0] in names


def _sizes(feature, options):
    if feature.given == "nothing":
        return ["usual"]
    cheap = not options.quick or feature.name in table.QUICK_TENFOLD
    wanted = options.sizes or (table.SIZES if cheap else ("small", "usual"))
    return [size for size in table.SIZES if size in wanted]


def _prepare(*arguments):
    from tests.benchmarks.features.inputs import prepare

    return prepare(*arguments)


def _environment(home):
    own = {"ELBENCH_HOME": str(home), "PYTHONPATH": str(ROOT)}
    return {"QT_QPA_PLATFORM": "offscreen", **os.environ, **OFFLINE, **own}


def _measure(job, way, home):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if not job.charts:  # the large stored run is only read
            home = shutil.copytree(home, folder / "home")
        figures = run_timed(command(job, way), folder, _environment(home))
        inside = folder / "figures.json"
        return figures | (json.loads(inside.read_text()) if inside.exists() else {})


def _print_rows(feature, way, sizes, input_for):
    taken = {}
    for size in sizes:
        count = feature.count(size)
        home, fields = input_for(feature.given, count)
        try:
            figures = _measure(Job(feature.action, feature.detail, count, **fields), way, home)
        except SystemExit as failure:
            print(failure, file=sys.stderr)
            figures, missed = {}, "failed"
        else:
            taken[size] = figures["wall s"]
            if size == "tenfold" and "usual" in taken:
                figures["times usual"] = taken[size] / taken["usual"]
            missed = ", ".join(_misses(feature, way, size, figures))
        cells = (f"{figures[key]:.{n}f}" if key in figures else "" for key, n in COLUMNS.items())
        print(f"| {feature.name} | {way} | {count} | {' | '.join(cells)} | {missed} |", flush=True)


def _misses(feature, way, size, figures):
    targets = {"times usual": table.MOST_RATIO}
    if size != "tenfold":
        targets |= {"wall s": feature.seconds, "worst stall ms": table.MOST_STALL_MS}
        targets["peak MB"] = table.MOST_WINDOW_MB if way == "window" else None
    for key, most in targets.items():
        if most and figures.get(key, 0) > most:
            yield f"**{key} over {most}**"
