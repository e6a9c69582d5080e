"""`elbench results`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.choosing import ConfigRoot, Names, RunId
from elbench_desktop.cli.comparing import compare
from elbench_desktop.cli.consent import Yes, confirm_keys
from elbench_desktop.cli.exporting import export, plot
from elbench_desktop.cli.output import AsJson, say, say_json, say_table
from elbench_desktop.core.language import tr, tr_count

commands = typer.Typer(help="List, show and export stored results.", no_args_is_help=True)
commands.command()(compare)


@commands.command("list")
def list_all(
    search: Annotated[str, typer.Option(help="Words in the name, tags, models or date.")] = "",
    deleted: Annotated[bool, typer.Option("--deleted", help="Those recently deleted.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the stored runs, newest first."""
    from elbench_desktop.app.api import list_results

    runs = list_results(search, deleted=deleted)
    if as_json:
        return say_json(runs)
    if not runs and (search or deleted):
        return say(tr("No such run was found."))
    if not runs:
        return say(tr("There are no results yet. Try: elbench demo"))
    return say_table(
        (tr("Id"), tr("Name"), tr("Started"), tr("State"), tr("Answers"), tr("Models"), tr("Tags")),
        (
            (
                run.id,
                run.name,
                run.started,
                run.state.label,
                f"{run.done:,}/{run.total:,}",
                ", ".join(run.model_ids),
                ", ".join(run.tags),
            )
            for run in runs
        ),
    )


@commands.command()
def show(
    run_id: RunId,
    detail: Annotated[
        bool, typer.Option("--detail", help="Also list every answer's mark.")
    ] = False,
) -> None:
    """Show a run's scores and verdict."""
    from elbench_desktop.app.api import results
    from elbench_desktop.cli.showing import say_answers, say_results

    stored = results(run_id)
    say_results(stored, in_full=True)
    if detail:
        say_answers(stored)


commands.command()(export)
commands.command()(plot)


@commands.command()
def regrade(
    run_id: RunId,
    file: Annotated[Path | None, typer.Argument(help="An experiment whose judge marks.")] = None,
    judge_id: Annotated[Names, typer.Option(help="By default, the same judge.")] = None,
    rubric: Annotated[
        str | None, typer.Option(help="A rubric's name or file, for your own open questions.")
    ] = None,
    config_root: ConfigRoot = None,
    yes: Yes = False,
) -> None:
    """Mark a run's answers again. The tested models are asked nothing."""
    from elbench_desktop.app.experiments import load_experiment
    from elbench_desktop.app.flags import named
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.cli.watching import execute

    with Workspace() as workspace:
        known = load_experiment(file) if file else workspace.stored_experiment(run_id)
        judges = named(judge_id, known, workspace.models) if judge_id else known.judge
        confirm_keys(workspace, judges or workspace.stored_experiment(run_id).judge, yes)
        execute(workspace.regrade(run_id, judges, rubric))


@commands.command()
def retry(
    run_id: RunId,
    max_tokens: Annotated[
        int | None, typer.Option(min=1, help="Room for a reply; by default four times the last.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Ask again for the answers that were cut off or never came, and for no others."""
    from elbench_desktop.app.retrying import offer_retry
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.cli.watching import execute
    from elbench_desktop.report.phrases import money_text

    with Workspace() as workspace:
        results = workspace.results(run_id)
        offer = offer_retry(results, max_tokens)
        if not offer.attempts:
            return say(tr("No answer failed, and none that was cut off can be given more room."))
        say(
            tr_count(
                "{count} answer will be asked again. The most it can cost, before marking: {cost}.",
                "{count} answers will be asked again. The most they can cost, before marking: "
                "{cost}.",
                len(offer.attempts),
                cost=money_text(offer.most_usd),
            )
        )
        for model, room in sorted(offer.rooms.items()):
            say(tr("{model} gets room for {room:,} tokens.", model=model, room=room))
        if not yes and sys.stdin.isatty():
            typer.confirm(tr("Ask again?"), abort=True)
        confirm_keys(workspace, results.plan.experiment, yes)
        return execute(workspace.retry(run_id, max_tokens))
