"""`elbench run` and `elbench demo`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from elbench_desktop.cli.output import PAUSED, warn
from elbench_desktop.cli.results import say_results
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.run import Run
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import Experiment

RunId = Annotated[str | None, typer.Option(metavar="ID", help="An existing id resumes.")]
Names = list[str] | None


def run(
    file: Annotated[Path | None, typer.Argument(help="An experiment file.")] = None,
    run_id: RunId = None,
    resume: Annotated[bool, typer.Option(help="--no-resume starts afresh.")] = True,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    model_id: Annotated[Names, typer.Option(help="A saved or simulated model.")] = None,
    judge_id: Annotated[Names, typer.Option(help="The model that marks.")] = None,
    module: Annotated[Names, typer.Option(help="An ELBench module.")] = None,
    max_samples: Annotated[int | None, typer.Option(help="Ask a sample of this size.")] = None,
    max_concurrency: Annotated[int | None, typer.Option(help="Calls at once.")] = None,
) -> None:
    """Run an experiment file, or ELBench on the models given. Flags override the file."""
    from elbench_desktop.app.experiments import load_experiment
    from elbench_desktop.app.flags import with_flags
    from elbench_desktop.app.workspace import Workspace

    flags: dict[str, Any] = {
        "model_ids": model_id or (),
        "judge_ids": judge_id or (),
        "filters": {"modules": module, "max_samples": max_samples},
        "settings": {"max_concurrency": max_concurrency},
    }
    written = load_experiment(file) if file else None
    with Workspace() as workspace:
        if written or model_id:
            experiment = with_flags(written, workspace.models, **flags)
            _execute(_prepare(workspace, experiment, run_id, resume, yes))
        elif run_id and resume:
            _execute(workspace.resume(run_id))
        else:
            raise InputError(tr("Give an experiment file or --model-id, or try: elbench demo"))


def demo(run_id: RunId = None) -> None:
    """Try it with simulated models. No key, network or download is needed."""
    from elbench_desktop.app.experiments import demo_experiment
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        _execute(workspace.prepare(demo_experiment(), run_id))


def _prepare(
    workspace: "Workspace", experiment: "Experiment", run_id: str | None, resume: bool, yes: bool
) -> "Run":
    addresses = {spec.base_url for spec in (*experiment.models, *experiment.judge)} - {None}
    if addresses and not yes and sys.stdin.isatty():
        names = ", ".join(sorted(map(str, addresses)))
        typer.confirm(tr("Send questions to {addresses}?", addresses=names), abort=True)
    return workspace.prepare(experiment, run_id, resume=resume)


def _execute(run: "Run") -> None:
    import asyncio

    from elbench_desktop.cli.watching import execute_watched
    from elbench_desktop.core.runs import RunState

    info = asyncio.run(execute_watched(run))
    say_results(run.snapshot())
    if info.state is not RunState.FINISHED:
        warn(info.problem)
        warn(
            tr(
                "Paused, with every answer saved. To go on, run again with --run-id {id}",
                id=info.id,
            )
        )
        raise typer.Exit(PAUSED)
