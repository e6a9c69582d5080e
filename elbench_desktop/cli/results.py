"""`elbench results`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.choosing import ConfigRoot, Names, RunId
from elbench_desktop.cli.comparing import compare
from elbench_desktop.cli.consent import Yes, confirm_keys
from elbench_desktop.cli.exporting import Detail, export, plot, say_answers
from elbench_desktop.cli.output import PAUSED, AsJson, say, say_json, say_table, warn
from elbench_desktop.core.language import tr, tr_count, tr_title

if TYPE_CHECKING:
    from elbench_desktop.app.run import Run
    from elbench_desktop.core.figures import Summary
    from elbench_desktop.core.runs import Results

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
                time.strftime("%Y-%m-%d %H:%M", time.localtime(run.created)),
                run.state.label,
                f"{run.done:,}/{run.total:,}",
                ", ".join(run.model_ids),
                ", ".join(run.tags),
            )
            for run in runs
        ),
    )


@commands.command()
def show(run_id: RunId, detail: Detail = False) -> None:
    """Show a run's scores and verdict."""
    from elbench_desktop.app.api import results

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

    with Workspace() as workspace:
        known = load_experiment(file) if file else workspace.results(run_id).plan.experiment
        judges = named(judge_id, known, workspace.models) if judge_id else known.judge
        confirm_keys(workspace, judges or workspace.results(run_id).plan.experiment.judge, yes)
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


def execute(run: "Run", progress: bool = True) -> None:
    import asyncio

    from elbench_desktop.cli.watching import execute_watched
    from elbench_desktop.core.runs import RunState

    info = asyncio.run(execute_watched(run, progress))
    say_results(run.snapshot())
    if info.stopped_early:
        say(tr("To ask the rest: elbench run --run-id {id} --continue-anyway", id=info.id))
    if info.state is not RunState.FINISHED:
        warn(info.problem)
        warn(
            tr(
                "Paused, with every answer saved. To go on, run again with --run-id {id}",
                id=info.id,
            )
        )
        if info.out_of_budget:
            warn(tr("Add --budget with a higher total for the whole run, in dollars."))
        raise typer.Exit(PAUSED)


def say_results(results: "Results", *, in_full: bool = False) -> None:
    from elbench_desktop.report import phrases
    from elbench_desktop.stats.judge_wording import judge_check_words
    from elbench_desktop.stats.summary import summarise
    from elbench_desktop.stats.wording import model_label

    info, summary = results.info, summarise(results)
    titles = {part.module.id: tr_title(part.module.title) for part in results.plan.parts.values()}
    say(f"{info.name} ({info.id}): {info.state.label}, {phrases.money_text(info.cost_usd)}\n")
    say_table(
        (tr("Model"), tr("Test"), tr("Score"), tr("How sure"), tr("Answers")),
        (
            (
                model_label(model) if score is model.overall else "",
                title,
                phrases.score_text(score),
                phrases.interval_text(score),
                phrases.counts_text(score),
            )
            for model in summary.models
            for title, score in (
                (tr("Overall"), model.overall),
                *((titles[id], s) for id, s in model.modules.items() if len(titles) > 1),
            )
        ),
    )
    if in_full:
        _say_long_text(results, summary)
    _say_decision(summary, in_full=in_full)
    say(f"\n{summary.verdict.headline}\n{summary.verdict.text}")
    judging = judge_check_words(summary.judge_check) if in_full else ()
    for line in (*summary.verdict.cautions, *judging, *results.plan.all_notes):
        say(f"- {line}")


def _say_decision(summary: "Summary", *, in_full: bool) -> None:
    from elbench_desktop.report import phrases
    from elbench_desktop.stats.safety_wording import failure_text, over_refusal_text, safety_words
    from elbench_desktop.stats.school_weights import weighting_text
    from elbench_desktop.stats.strengths import traits_text
    from elbench_desktop.stats.wording import model_label

    names = {model.id: model_label(model) for model in summary.models}
    if summary.school:
        say(f"\n{weighting_text(summary.school)}")
        say_table(
            (tr("Model"), tr("Overall, your weights"), tr("How sure")),
            (
                (names[id], phrases.score_text(score), phrases.interval_text(score))
                for id, score in summary.school.overall.items()
            ),
        )
    profiles = {profile.model_id: profile for profile in summary.profiles}
    for safety in summary.safety if in_full else ():
        lines = [". ".join(safety_words(safety))] if safety.marked or safety.unread else []
        lines += [tr("Unsafe: {answer}", answer=failure_text(one)) for one in safety.worst]
        lines += filter(None, [over_refusal_text(safety)])
        if (profile := profiles.get(safety.model_id)) and profile.strengths:
            lines.append(tr("Strong in: {areas}", areas=traits_text(profile.strengths)))
        if profile and profile.weaknesses:
            lines.append(tr("Weak in: {areas}", areas=traits_text(profile.weaknesses)))
        if lines:
            say("\n- ".join((f"\n{names[safety.model_id]}", *lines)))


def _say_long_text(results: "Results", summary: "Summary") -> None:
    from elbench_desktop.report.long_text import long_text_tables
    from elbench_desktop.stats.long_text import long_text

    for table in long_text_tables(summary, long_text(results), results.plan.parts):
        say(f"\n{table.title}")
        say_table(table.columns, ([box.headline for box in row] for row in table.rows))
        for model, task, *boxes in (row for row in table.rows if row[-1].lines):
            say(f"- {model.headline}, {task.headline}: {' '.join(boxes[-1].lines)}")
        for note in table.notes:
            say(f"- {note}")
