"""`elbench answers`: products with no API."""

from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.output import say
from elbench_desktop.core.language import tr

commands = typer.Typer(help="Collect the replies of a product with no API.", no_args_is_help=True)


@commands.command()
def sheet(
    file: Annotated[Path, typer.Argument(help="An experiment file.")],
    output: Annotated[Path, typer.Option(help="A .xlsx, .csv or .jsonl file.")],
) -> None:
    """Write the experiment's questions, with an empty column for the replies."""
    from elbench_desktop.app import api

    for note in api.answers_sheet(file, output):
        say(f"- {note}")
    say(tr("Written to {path}", path=output))
    say(
        tr(
            "Paste each prompt into a fresh chat, and its reply under “response”. Then name the "
            "sheet as the product's `file`, and run the experiment."
        )
    )
