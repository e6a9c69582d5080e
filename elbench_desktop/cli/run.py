"""`elbench run`, `demo` and `preflight`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.choosing import Choice, takes_choice
from elbench_desktop.cli.output import BAD_INPUT, AsJson, say, say_json, say_table
from elbench_desktop.cli.results import execute
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import Experiment

RunId = Annotated[str | None, typer.Option(metavar="ID", help="An existing id resumes.")]


@takes_choice
def run(
    choice: Choice,
    run_id: RunId = None,
    resume: Annotated[bool, typer.Option(help="--no-resume starts afresh.")] = True,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    progress: Annotated[bool, typer.Option(help="Show how far it is.")] = True,
    output: Annotated[Path | None, typer.Option(help="A file or folder for the results.")] = None,
    # The original's flag. The checks before a run send nothing, so none is worth skipping.
    skip_preflight: Annotated[bool, typer.Option("--skip-preflight", hidden=True)] = False,
) -> None:
    """Run an experiment file, a long-document task, or ELBench. Flags override the file."""
    from elbench_desktop.app.workspace import Workspace

    to_file = output is not None and _is_export_file(output)
    with Workspace() as workspace:
        if run_id and resume and not choice.made:
            prepared = workspace.resume(run_id)
        else:
            experiment = choice.experiment(workspace)
            if not yes:
                _confirm(experiment)
            prepared = workspace.prepare(experiment, run_id, resume=resume)
        execute(prepared, progress)
        if output:
            _write_results(workspace, prepared.snapshot().info.id, output, to_file)


def demo(run_id: RunId = None) -> None:
    """Try it with simulated models. No key, network or download is needed."""
    from elbench_desktop.app.experiments import demo_experiment
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        execute(workspace.prepare(demo_experiment(), run_id))


@takes_choice
def preflight(choice: Choice, as_json: AsJson = False) -> None:
    """Check that a run would work: read its tests, and ask each model for a few words."""
    from elbench_desktop.app import api
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        checks = api.preflight(choice.experiment(workspace))
    ok = all(check.ok for check in checks)
    if as_json:
        say_json({"ok": ok, "checks": checks})
    else:
        rows = ((c.name, tr("yes") if c.ok else tr("no"), c.detail) for c in checks)
        say_table((tr("Check"), tr("Ready"), ""), rows)
    raise typer.Exit(0 if ok else BAD_INPUT)


def _is_export_file(output: Path) -> bool:
    """Else it is a folder."""
    from elbench_desktop.report.export import FORMATS

    ending = output.suffix[1:].lower()
    if output.is_dir() or not (ending.isalpha() or output.exists()):
        return False
    if ending not in FORMATS:
        raise InputError(tr("--output: give a folder, or a file such as results.html or .json."))
    return True


def _write_results(workspace: "Workspace", run_id: str, output: Path, is_file: bool) -> None:
    paths = [output] if is_file else [output / f"{run_id}.{f}" for f in ("json", "jsonl", "html")]
    for path in paths:
        workspace.export(run_id, path.suffix[1:].lower(), path)
        say(tr("Written to {path}", path=path))


def _confirm(experiment: "Experiment") -> None:
    specs = (*experiment.models, *experiment.judge, *experiment.student)
    if (addresses := {spec.base_url for spec in specs} - {None}) and sys.stdin.isatty():
        names = ", ".join(sorted(map(str, addresses)))
        typer.confirm(tr("Send questions to {addresses}?", addresses=names), abort=True)
