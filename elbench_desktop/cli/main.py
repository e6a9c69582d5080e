"""The `elbench` command. Each subcommand imports what it needs when it runs, to start quickly."""

import gc
import io
import sys
from typing import Annotated

import typer

from elbench_desktop import __version__
from elbench_desktop.app.threads import switch_threads_sooner
from elbench_desktop.cli import (
    answers,
    connection,
    data,
    estimate,
    haystack,
    judge,
    library,
    models,
    needle,
    results,
    run,
    selfcheck,
    setup,
)
from elbench_desktop.cli.output import BAD_INPUT, PAUSED, warn
from elbench_desktop.core.errors import StorageError, UserError

commands = typer.Typer(
    help="Find out which AI model to trust with pupils.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, keys among them
    rich_markup_mode=None,
)
commands.command("run")(run.run)
commands.command("estimate")(estimate.estimate)
commands.command("demo")(run.demo)
commands.command("preflight")(run.preflight)
commands.command("inspect")(data.inspect)
commands.command("judge-check")(judge.judge_check)
commands.command("setup")(setup.setup)
commands.command("selfcheck")(selfcheck.selfcheck)
commands.command("backup")(library.backup)
commands.command("restore")(library.restore)
results.commands.add_typer(library.commands)
commands.add_typer(models.commands, name="models")
commands.add_typer(answers.commands, name="answers")
commands.add_typer(connection.commands, name="connection")
commands.add_typer(data.commands, name="data")
commands.add_typer(haystack.commands, name="haystack")
commands.add_typer(needle.commands, name="needle")
commands.add_typer(results.commands, name="results")


@commands.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(__version__)
        raise typer.Exit


def _reads_nul() -> bool:
    """Windows calls NUL a terminal. A real console is not read as a plain file."""
    return sys.stdin.isatty() and type(getattr(sys.stdin.buffer, "raw", None)) is io.FileIO


def main() -> None:
    gc.set_threshold(200_000)  # what a command makes mostly lasts, and Python would look every 700
    switch_threads_sooner()
    # httpx loads its own command line, and rich with it, unless that fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    if sys.platform == "win32" and _reads_nul():
        sys.stdin = io.StringIO()  # nobody is there to ask
    try:
        commands()
    except UserError as error:
        warn(str(error))
        sys.exit(PAUSED if isinstance(error, StorageError) else BAD_INPUT)
    finally:
        gc.freeze()  # spares the collections at exit, which take a fifth of a second
