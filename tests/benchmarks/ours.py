"""How ELBench Desktop does each workload."""

import os
import sys
import sysconfig
from pathlib import Path

from tests.benchmarks.measure import ROOT
from tests.benchmarks.workloads import DEPTHS, LENGTHS, questions_file, text_file, write_yaml

PROBE = Path(__file__).with_name("window_probe.py")


def _experiment_file(job):
    grid = {"context_lengths": LENGTHS, "depth_percents": DEPTHS}
    tests = {
        "Q": {"questions": str(questions_file(job.inputs))},
        "N": {"haystack": {"task": "s-rt", "source": str(text_file(job.inputs)), **grid}},
    }
    experiment = {
        "name": job.workload.name,
        "models": [
            {"provider": "openai_compatible", "base_url": job.base_url, "model": "loopback"}
        ],
        "tests": [tests[job.workload.kind]],
        "max_concurrency": job.workload.concurrency,
    }
    return write_yaml(job.folder / "experiment.yaml", experiment)


def command_line(job):
    elbench = Path(sysconfig.get_path("scripts"), "elbench")
    return [elbench, "run", _experiment_file(job), "--yes"], {"ELBENCH_HOME": str(job.stored)}


def _probe(job, *arguments):
    variables = {"ELBENCH_HOME": str(job.stored), "PYTHONPATH": str(ROOT)}
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        variables["QT_QPA_PLATFORM"] = "offscreen"
    return [sys.executable, "-P", PROBE, *arguments], variables


def window(job):
    return _probe(job, "run", _experiment_file(job))


def first_paint(job):
    return _probe(job, "open")


def empty_window(job):
    return _probe(job, "empty")
