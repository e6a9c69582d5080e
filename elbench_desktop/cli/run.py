"""`elbench run`, `demo` and `preflight`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.choosing import Choice, takes_choice
from elbench_desktop.cli.consent import Yes, confirm_keys, confirms_personal_data
from elbench_desktop.cli.estimate import FitBudget, fitted, say_estimate, with_asked_prices
from elbench_desktop.cli.output import BAD_INPUT, AsJson, say, say_json, say_table
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.run import Run
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import Experiment
    from elbench_desktop.core.runs import Plan

NewOrStoredId = Annotated[str | None, typer.Option(metavar="ID", help="An existing id resumes.")]


@takes_choice
def run(
    choice: Choice,
    run_id: NewOrStoredId = None,
    resume: Annotated[bool, typer.Option(help="--no-resume starts afresh.")] = True,
    yes: Yes = False,
    fit_budget: FitBudget = False,
    stop_when_clear: Annotated[
        bool, typer.Option("--stop-when-clear", help="Stop once one model clearly leads.")
    ] = False,
    continue_anyway: Annotated[
        bool, typer.Option("--continue-anyway", help="Ask the rest of a run that stopped early.")
    ] = False,
    progress: Annotated[bool, typer.Option(help="Show how far it is.")] = True,
    output: Annotated[Path | None, typer.Option(help="A file or folder for the results.")] = None,
    # The original's flag. The checks before a run send nothing, so none is worth skipping.
    skip_preflight: Annotated[bool, typer.Option("--skip-preflight", hidden=True)] = False,
) -> None:
    """Run an experiment file, a long-document task, or ELBench. Flags override the file."""
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.cli.watching import execute

    to_file = output is not None and _is_export_file(output)
    with Workspace() as workspace:
        if continue_anyway and not (run_id and resume and workspace.has_run(run_id)):
            raise InputError(tr("--continue-anyway: give the --run-id of the run that stopped."))
        if run_id and resume and (workspace.has_run(run_id) or not choice.made):
            prepared = _resumed(workspace, run_id, choice, fit_budget, yes)
            if continue_anyway:
                prepared = workspace.continue_anyway(run_id)
        else:
            experiment = choice.experiment(workspace)
            if stop_when_clear:
                experiment = experiment.model_copy(update={"stop_when_clear": True})
            if not resume:
                experiment = experiment.afresh()
            plan = _agreed_plan(workspace, experiment, fit_budget, yes)
            prepared = workspace.start(plan, run_id, confirmed=yes or confirms_personal_data(plan))
        execute(prepared, progress)
        if output:
            _write_results(workspace, prepared.id, output, to_file)


def demo(run_id: NewOrStoredId = None) -> None:
    """Try it with simulated models. No key, network or download is needed."""
    from elbench_desktop.app.experiments import demo_experiment
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.cli.watching import execute

    with Workspace() as workspace:
        execute(workspace.prepare(demo_experiment(), run_id))


@takes_choice
def preflight(choice: Choice, as_json: AsJson = False, yes: Yes = False) -> None:
    """Check that a run would work: read its tests, and ask each model for a few words."""
    import asyncio

    from elbench_desktop.app import preflight as checking
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        experiment = choice.experiment(workspace)
        confirm_keys(workspace, experiment, yes)
        checks = asyncio.run(checking.preflight(workspace, experiment))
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


def _agreed_plan(workspace: "Workspace", experiment: "Experiment", fit: bool, yes: bool) -> "Plan":
    from elbench_desktop.app.consent import real_models
    from elbench_desktop.engine.plan import check_cast

    if not yes:
        experiment = with_asked_prices(workspace, experiment)
    plan = workspace.plan(fitted(workspace, experiment) if fit else experiment)
    real = real_models(plan.experiment)
    if real and not yes and sys.stdin.isatty():
        check_cast(plan)
        say_estimate(workspace.estimate(plan))
        addresses = {workspace.accounts.address(spec.provider, spec.base_url) for spec in real}
        names = ", ".join(sorted(addresses))
        typer.confirm(tr("Send questions to {addresses}?", addresses=names), abort=True)
    confirm_keys(workspace, plan.experiment, yes)
    return plan


def _resumed(workspace: "Workspace", run_id: str, choice: Choice, fit: bool, yes: bool) -> "Run":
    from elbench_desktop.app.experiments import parse_experiment
    from elbench_desktop.app.revision import carried_over

    stored = workspace.stored_experiment(run_id)
    given = choice.experiment(workspace) if choice.made else stored
    fields = dict(given)
    # What a flag set is not lifted by leaving the flag out.
    if "stop_when_clear" not in given.model_fields_set:
        fields["stop_when_clear"] = stored.stop_when_clear
    budget = carried_over(stored, given).budget_usd
    fields["budget_usd"] = budget if choice.budget is None else choice.budget
    if fit:  # it was fitted when it started
        fields |= {"tests": stored.tests, "trials": stored.trials}
    experiment = parse_experiment(fields)
    if not yes:
        experiment = with_asked_prices(workspace, experiment)
    confirm_keys(workspace, experiment, yes)
    return workspace.resume(run_id, experiment)
