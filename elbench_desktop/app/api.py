"""The Python API: each function is one whole use case. See docs/python.md."""

import asyncio
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from elbench_desktop.app import preflight as checking
from elbench_desktop.app.experiments import (
    demo_experiment,
    inspect_questions,
    load_experiment,
    parse_experiment,
    validated,
)
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.core.figures import Summary
from elbench_desktop.core.inventory import InstalledFile, QuestionBank
from elbench_desktop.core.runs import Results, RunInfo
from elbench_desktop.stats.summary import summarise

__all__ = [
    "UserError",
    "Workspace",
    "add_data",
    "demo_experiment",
    "download_data",
    "export",
    "inspect_benchmark",
    "inspect_file",
    "list_results",
    "preflight",
    "regrade",
    "results",
    "run",
    "summary",
]

AnyPath = str | PathLike[str]


def run(
    experiment: AnyPath | Mapping[str, Any] | Experiment,
    run_id: str | None = None,
    *,
    resume: bool = True,
) -> RunInfo:
    """Run an experiment file, or its fields, until it finishes or pauses."""
    with Workspace() as workspace:
        prepared = workspace.prepare(_experiment(experiment), run_id, resume=resume)
        return asyncio.run(prepared.execute())


def preflight(experiment: AnyPath | Mapping[str, Any] | Experiment) -> list[checking.Check]:
    """Read the tests and ask each model for a few words."""
    with Workspace() as workspace:
        return asyncio.run(checking.preflight(workspace, _experiment(experiment)))


def regrade(run_id: str, *judges: Mapping[str, Any] | ModelSpec) -> RunInfo:
    """Mark a run again, with these judges or with its own. The tested models are asked nothing."""
    specs = [validated(ModelSpec, judge) for judge in judges]
    with Workspace() as workspace:
        return asyncio.run(workspace.regrade(run_id, specs).execute())


def list_results() -> list[RunInfo]:
    with Workspace() as workspace:
        return workspace.list_runs()


def results(run_id: str) -> Results:
    """The frozen plan and the outcome of each attempt."""
    with Workspace() as workspace:
        return workspace.results(run_id)


def summary(run_id: str) -> Summary:
    """Scores, intervals and the verdict."""
    return summarise(results(run_id))


def export(run_id: str, format: str, path: AnyPath, *, chart: str | None = None) -> None:
    with Workspace() as workspace:
        workspace.export(run_id, format, Path(path), chart)


def add_data(folder_or_zip: AnyPath) -> tuple[InstalledFile, ...]:
    """Install ELBench's files, and return those that were found."""
    with Workspace() as workspace:
        return workspace.benchmark.add(Path(folder_or_zip))


def download_data(
    mirror: str | None = None, on_progress: Callable[[int, int], None] = lambda done, total: None
) -> tuple[InstalledFile, ...]:
    """Download and install ELBench's files. Progress is in bytes."""
    with Workspace() as workspace:
        return asyncio.run(workspace.benchmark.download(mirror, on_progress))


def inspect_benchmark() -> tuple[InstalledFile, ...]:
    with Workspace() as workspace:
        return workspace.benchmark.inventory()


def inspect_file(path: AnyPath) -> QuestionBank:
    return inspect_questions(Path(path))


def _experiment(given: AnyPath | Mapping[str, Any] | Experiment) -> Experiment:
    if isinstance(given, Experiment):
        return given
    if isinstance(given, Mapping):
        return parse_experiment(dict(given))
    return load_experiment(Path(given))
