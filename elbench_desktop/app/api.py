"""The Python API: each function is one whole use case. See docs/python.md."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from elbench_desktop.app import preflight as checking
from elbench_desktop.app.comparing import compare_runs
from elbench_desktop.app.experiments import (
    demo_experiment,
    inspect_questions,
    load_experiment,
    parse_experiment,
)
from elbench_desktop.app.fields import validated
from elbench_desktop.app.pasted.sheets import write_sheet
from elbench_desktop.app.transfer import backup as backups
from elbench_desktop.app.transfer import sharing
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.changes import RunChanges
from elbench_desktop.core.costs import CostEstimate
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.core.figures import Summary
from elbench_desktop.core.inventory import InstalledFile, QuestionBank
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Attempt, Results, RunInfo
from elbench_desktop.stats.summary import summarise

__all__ = [
    "PupilUse",
    "UserError",
    "Workspace",
    "add_data",
    "answers_sheet",
    "backup",
    "compare",
    "continue_anyway",
    "delete",
    "demo_experiment",
    "download_data",
    "duplicate",
    "estimate",
    "export",
    "fit_to_budget",
    "import_shared",
    "inspect_benchmark",
    "inspect_file",
    "list_results",
    "override",
    "plot",
    "preflight",
    "regrade",
    "rename",
    "restore",
    "results",
    "retry",
    "run",
    "run_again",
    "share",
    "summary",
    "tag",
    "undelete",
    "undo_override",
]

AnyPath = str | PathLike[str]
AnyExperiment = AnyPath | Mapping[str, Any] | Experiment  # a file, or its fields


def run(
    experiment: AnyExperiment, run_id: str | None = None, *, resume: bool = True, yes: bool = False
) -> RunInfo:
    """Run an experiment file, or its fields, until it finishes or pauses.

    `yes` lets a file send environment variables, as keys, to the addresses that it names, and
    lets questions be sent from a sheet that looks like personal data.
    """
    with Workspace() as workspace:
        called = _to_call(workspace, experiment, yes)
        prepared = workspace.prepare(called, run_id, resume=resume, confirmed=yes)
        return asyncio.run(prepared.execute())


def preflight(experiment: AnyExperiment, *, yes: bool = False) -> list[checking.Check]:
    """Read the tests and ask each model for a few words."""
    with Workspace() as workspace:
        return asyncio.run(checking.preflight(workspace, _to_call(workspace, experiment, yes)))


def regrade(
    run_id: str,
    *judges: Mapping[str, Any] | ModelSpec,
    rubric: str | Path | None = None,
    yes: bool = False,
) -> RunInfo:
    """Mark a run again, with these judges or with its own. The tested models are asked nothing."""
    specs = [validated(ModelSpec, judge) for judge in judges]
    with Workspace() as workspace:
        if specs or yes:
            workspace.accounts.trust(specs or workspace.stored_experiment(run_id).judge)
        return asyncio.run(workspace.regrade(run_id, specs, rubric).execute())


def estimate(experiment: AnyExperiment) -> CostEstimate:
    """Its cost and time, as ranges. No model is asked."""
    with Workspace() as workspace:
        return workspace.estimate(workspace.plan(_experiment(experiment)))


def fit_to_budget(experiment: AnyExperiment, usd: float) -> Experiment:
    """The largest balanced part of it that the money buys, with that budget."""
    with Workspace() as workspace:
        return workspace.fit_to_budget(_experiment(experiment), usd)


def retry(run_id: str, max_tokens: int | None = None, *, yes: bool = False) -> RunInfo:
    """Ask again, with more room, for the answers that were cut off or never came."""
    with Workspace() as workspace:
        if yes:
            workspace.accounts.trust(workspace.stored_experiment(run_id))
        return asyncio.run(workspace.retry(run_id, max_tokens).execute())


def continue_anyway(run_id: str, *, yes: bool = False) -> RunInfo:
    """Ask the rest of the questions of a run that stopped because the result was clear."""
    with Workspace() as workspace:
        if yes:
            workspace.accounts.trust(workspace.stored_experiment(run_id))
        return asyncio.run(workspace.continue_anyway(run_id).execute())


def answers_sheet(experiment: AnyExperiment, path: AnyPath) -> tuple[str, ...]:
    """Write the questions for a product with no API. Returns the notes on what is asked."""
    with Workspace() as workspace:
        plan = workspace.plan(_experiment(experiment))
    write_sheet(plan, Path(path))
    return plan.notes


def list_results(search: str = "", *, deleted: bool = False) -> list[RunInfo]:
    with Workspace() as workspace:
        return workspace.library.find(search, deleted=deleted)


def rename(run_id: str, name: str) -> RunInfo:
    with Workspace() as workspace:
        return workspace.library.rename(run_id, name)


def tag(run_id: str, *tags: str, remove: str | Sequence[str] = ()) -> RunInfo:
    with Workspace() as workspace:
        return workspace.library.tag(run_id, tags, [remove] if isinstance(remove, str) else remove)


def duplicate(run_id: str) -> Experiment:
    """A run's settings, to change and run."""
    with Workspace() as workspace:
        return workspace.library.duplicate(run_id)


def run_again(run_id: str, *, yes: bool = False) -> RunInfo:
    """A new run with the same settings, which reuses no earlier answer."""
    with Workspace() as workspace:
        experiment = workspace.library.settings(run_id)
        if yes:
            workspace.accounts.trust(experiment)
        return asyncio.run(
            workspace.prepare(experiment, None, resume=False, confirmed=yes).execute()
        )


def delete(run_id: str) -> RunInfo:
    """For some days `undelete` brings it back."""
    with Workspace() as workspace:
        return workspace.library.delete(run_id)


def undelete(run_id: str) -> RunInfo:
    """If its id has been taken since, it comes back with a number added."""
    with Workspace() as workspace:
        return workspace.library.undelete(run_id)


def backup(path: AnyPath) -> int:
    """Write one zip file, with no keys in it. Returns how many runs it holds."""
    return backups.back_up(default_home(), Path(path))


def restore(path: AnyPath) -> backups.Restored:
    """Add what a backup holds. Nothing is overwritten."""
    return backups.restore(default_home(), Path(path))


def share(what: AnyExperiment, path: AnyPath) -> tuple[str, ...]:
    """Save a run (by its id) or an experiment as one .elbench file, with its documents.

    Returns the names of the run's files that no longer exist.
    """
    with Workspace() as workspace:
        is_run = isinstance(what, str) and (workspace.has_run(what) or not Path(what).is_file())
    return sharing.share(default_home(), str(what) if is_run else _experiment(what), Path(path))


def import_shared(path: AnyPath) -> sharing.Received:
    """Add what an .elbench file holds. Nothing is overwritten or sent."""
    return sharing.receive(default_home(), Path(path))


def results(run_id: str) -> Results:
    """The frozen plan and the outcome of each attempt."""
    with Workspace() as workspace:
        return workspace.results(run_id)


def summary(run_id: str) -> Summary:
    """Scores, intervals and the verdict."""
    return summarise(results(run_id))


def compare(before: str, after: str, models: Mapping[str, str] | None = None) -> RunChanges:
    """What changed between two runs. `models` maps names in the first to names in the second."""
    with Workspace() as workspace:
        return compare_runs(workspace.results(before), workspace.results(after), models)


def override(run_id: str, attempt: Attempt, score: float, note: str = "") -> None:
    """Put your own score, from 0 to 1, in place of an answer's mark. The original is kept."""
    with Workspace() as workspace:
        workspace.reviewing(run_id).override(attempt, score, note)


def undo_override(run_id: str, attempt: Attempt) -> None:
    with Workspace() as workspace:
        workspace.reviewing(run_id).undo_override(attempt)


def export(
    run_id: str,
    format: str,
    path: AnyPath,
    *,
    chart: str | None = None,
    memo: PupilUse | None = None,
) -> None:
    """With `memo=PupilUse()`, "pdf" and "html" give the memo in place of the full report."""
    if format == "elbench":
        share(run_id, path)
        return
    with Workspace() as workspace:
        workspace.export(run_id, format, Path(path), chart, memo=memo)


def plot(run_id: str, path: AnyPath, *, chart: str | None = None, model: str | None = None) -> None:
    """Save a chart as PNG or SVG, as the name ends. With `model`, that model's heatmap."""
    format = Path(path).suffix[1:].lower()
    if format not in ("png", "svg"):
        raise InputError(tr("A chart is saved as a picture. End its name with .png or .svg."))
    with Workspace() as workspace:
        workspace.export(run_id, format, Path(path), chart, model=model)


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


def inspect_file(path: AnyPath, **corrections: object) -> QuestionBank:
    """`corrections` are those of a `questions` test, such as `keys_are="numbers"`."""
    return inspect_questions(Path(path), **corrections)


def _to_call(workspace: Workspace, given: AnyExperiment, yes: bool) -> Experiment:
    """Fields are the caller's own words, and count as consent. A file may be anyone's."""
    experiment = _experiment(given)
    if yes or isinstance(given, Experiment | Mapping):
        workspace.accounts.trust(experiment)
    return experiment


def _experiment(given: AnyExperiment) -> Experiment:
    if isinstance(given, Experiment):
        return given
    if isinstance(given, Mapping):
        return parse_experiment(dict(given))
    return load_experiment(Path(given))
