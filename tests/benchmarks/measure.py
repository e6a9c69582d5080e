"""Times one whole process, from an empty home folder, against a fresh server."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.server import running_server
from tests.benchmarks.workloads import Workload

ROOT = Path(__file__).parents[2]
MB = 1e6
RSS_BYTES = 1 if sys.platform == "darwin" else 1024
OFFLINE = {
    "DO_NOT_TRACK": "1",
    "HF_DATASETS_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
    "WANDB_MODE": "disabled",
}
INHERITED = ("PATH", "LANG", "DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")


class Job(NamedTuple):
    workload: Workload
    base_url: str
    inputs: Path
    folder: Path  # the working folder; results go to `stored`, a probe's figures to figures.json

    @property
    def stored(self):
        return self.folder / "stored"


def measure(tool, workload, inputs):
    """`tool` takes a Job, and returns the command that does it and the variables it needs."""
    with tempfile.TemporaryDirectory() as scratch, running_server(workload.delay) as server:
        job = Job(workload, server.base_url, inputs, Path(scratch))
        job.stored.mkdir()
        command, variables = tool(job)
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        figures = run_timed(
            command, job.folder, inherited | OFFLINE | {"HOME": scratch} | variables
        )
        received = server.received()
        if received["calls"] != workload.calls:
            _fail(job.folder, f"made {received['calls']} calls instead of {workload.calls}")
        stored = sum(file.stat().st_size for file in job.stored.rglob("*") if file.is_file())
        probed = job.folder / "figures.json"
        return {
            **figures,
            "stored MB": stored / MB,
            "sent MB": received["bytes"] / MB,
            **(json.loads(probed.read_text()) if probed.exists() else {}),
        }


def run_timed(command, folder, environment):
    with (folder / "log").open("wb") as log:
        started = time.monotonic()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment | {"BENCHMARK_STARTED": str(time.time())},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        _fail(folder, f"ended with status {process.returncode}")
    return {
        "CPU s": usage.ru_utime + usage.ru_stime,
        "wall s": wall,
        "peak MB": usage.ru_maxrss * RSS_BYTES / MB,
    }


def _fail(folder, what):
    sys.exit(f"{(folder / 'log').read_text(errors='replace')[-3000:]}\nThe tool {what}.")
