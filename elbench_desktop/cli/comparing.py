"""`elbench results compare`."""

from typing import Annotated

import typer

from elbench_desktop.cli.output import AsJson, say, say_json
from elbench_desktop.core.language import tr


def compare(
    before: Annotated[str, typer.Argument(help="The id of the earlier run.")],
    after: Annotated[str, typer.Argument(help="The id of the later run.")],
    model: Annotated[
        list[str] | None,
        typer.Option(help="NAME, or OLD=NEW. By default, models are matched by name."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what changed between two runs, on the questions that both have."""
    from elbench_desktop.app import api

    names = [pair.partition("=") for pair in model or ()]
    found = api.compare(before, after, {old: new or old for old, _, new in names})
    if as_json:
        return say_json(found)
    say(f"{found.before.name} ({found.before.id}) → {found.after.name} ({found.after.id})")
    for caution in found.cautions:
        say(f"- {caution}")
    for one in found.models:
        say(f"\n{one.title}")
        for change in (one.overall, *one.modules):
            say(f"  {change.title}. {change.sentence}")
        flips = tr(
            "Right before and wrong now: {worse:,}. Wrong before and right now: {better:,}.",
            worse=len(one.now_wrong),
            better=len(one.now_right),
        )
        say(f"  {flips}")
        for caution in one.cautions:
            say(f"  - {caution}")
    return None
