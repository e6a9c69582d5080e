"""`elbench results export` and `plot`."""

from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.choosing import RunId
from elbench_desktop.cli.output import say
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.pupil_use import PupilUse

Output = Annotated[Path | None, typer.Option("--output", "-o")]
ChartId = Annotated[str | None, typer.Option(help="Which chart; by default the first heatmap.")]


def export(
    run_id: RunId,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            help="html, pdf, xlsx, csv, json, jsonl, png, svg, outputs or elbench. "
            "By default, the output's suffix.",
        ),
    ] = None,
    output: Output = None,
    chart: ChartId = None,
    memo: Annotated[
        bool, typer.Option("--memo", help="The one-page memo, as pdf or html.")
    ] = False,
    questions_a_week: Annotated[
        int | None,
        typer.Option(help=f"A pupil's, for the memo; by default {PupilUse.questions_a_week}."),
    ] = None,
    weeks: Annotated[
        int | None, typer.Option(help=f"In a year, for the memo; by default {PupilUse.weeks}.")
    ] = None,
) -> None:
    """Write the full report, the memo, a chart or the data to a file."""
    from elbench_desktop.app import api
    from elbench_desktop.app.fields import given

    use = given({"questions_a_week": questions_a_week, "weeks": weeks})
    if use and not memo:
        raise InputError(tr("--questions-a-week and --weeks are for the memo. Add --memo."))
    format = (format or (output.suffix[1:] if output else "pdf" if memo else "html")).lower()
    output = output or Path(f"{Path(run_id).name}{'-memo' if memo else ''}.{format}")
    if format == "elbench":
        from elbench_desktop.app.transfer import sharing

        say(sharing.what_travels())
        say(sharing.saved_text(output, api.share(run_id, output)))
        return
    api.export(run_id, format, output, chart=chart, memo=PupilUse(**use) if memo else None)
    say(tr("Saved {path}", path=output))


def plot(
    run_id: RunId,
    output: Output = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", help="Only this model's heatmap.")
    ] = None,
    chart: ChartId = None,
) -> None:
    """Save a chart as a PNG or SVG picture."""
    from elbench_desktop.app import api

    output = output or Path(f"{Path(run_id).name}.png")
    api.plot(run_id, output, chart=chart, model=model)
    say(tr("Saved {path}", path=output))
