"""Looking after stored runs: `elbench backup`, `elbench restore` and part of `elbench results`."""

from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.choosing import RunId
from elbench_desktop.cli.consent import Yes, confirm_keys
from elbench_desktop.cli.output import say
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

commands = typer.Typer()


@commands.command()
def rename(run_id: RunId, name: str) -> None:
    """Give a run another name. Its id stays."""
    from elbench_desktop.app import api

    say(tr("{id} is now called “{name}”.", id=run_id, name=api.rename(run_id, name).name))


@commands.command()
def tag(
    run_id: RunId,
    tags: Annotated[list[str] | None, typer.Argument()] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A tag to take off.")] = None,
) -> None:
    """Add tags to a run, or take them off."""
    from elbench_desktop.app import api

    now = api.tag(run_id, *tags or (), remove=remove or ()).tags
    say(tr("Tags: {tags}", tags=", ".join(now)) if now else tr("It has no tags."))


@commands.command()
def duplicate(run_id: RunId, file: Path) -> None:
    """Write a run's settings to a new experiment file."""
    from elbench_desktop.app import api
    from elbench_desktop.app.experiments import save_experiment

    if file.exists():
        raise InputError(tr("{path} is there already. Choose another name.", path=file))
    save_experiment(api.duplicate(run_id), file)
    say(tr("Saved {path}", path=file))


@commands.command()
def run_again(run_id: RunId, yes: Yes = False) -> None:
    """Start a new run with the same settings. No earlier answer is reused."""
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.cli.watching import execute

    with Workspace() as workspace:
        experiment = workspace.library.settings(run_id)
        confirm_keys(workspace, experiment, yes)
        execute(workspace.prepare(experiment, None, resume=False, confirmed=yes))


@commands.command()
def delete(run_id: RunId) -> None:
    """Delete a run. For some days `undelete` brings it back."""
    from elbench_desktop.app import api
    from elbench_desktop.app.library import DAYS_KEPT

    say(
        tr(
            "Deleted “{name}”. To bring it back within {days} days: elbench results undelete {id}",
            name=api.delete(run_id).name,
            days=DAYS_KEPT,
            id=run_id,
        )
    )


@commands.command()
def undelete(run_id: RunId) -> None:
    """Bring back a deleted run. `list --deleted` shows them."""
    from elbench_desktop.app import api

    info = api.undelete(run_id)
    say(tr("“{name}” is back, with the id {id}.", name=info.name, id=info.id))


@commands.command("import")
def import_shared(file: Path) -> None:
    """Add a colleague's .elbench file. Nothing is overwritten or sent."""
    from elbench_desktop.app import api

    say(api.import_shared(file).text)


def backup(file: Path) -> None:
    """Save your results, banks, rubrics, scenarios and models in one zip file. Never keys."""
    from elbench_desktop.app import api

    say(tr("Saved {path}. Runs in it: {count}.", path=file, count=api.backup(file)))


def restore(file: Path) -> None:
    """Add what a backup holds. Nothing is overwritten."""
    from elbench_desktop.app import api

    say(api.restore(file).text)
