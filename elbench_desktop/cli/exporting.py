"""`elbench results export`, `plot` and `show --detail`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.choosing import RunId
from elbench_desktop.cli.output import say, say_table
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.pupil_use import PupilUse

if TYPE_CHECKING:
    from elbench_desktop.core.runs import Attempt, Results

Detail = Annotated[bool, typer.Option("--detail", help="Also list every answer's mark.")]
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

    flags = {"questions_a_week": questions_a_week, "weeks": weeks}
    given = {name: value for name, value in flags.items() if value is not None}
    if given and not memo:
        raise InputError(tr("--questions-a-week and --weeks are for the memo. Add --memo."))
    format = (format or (output.suffix[1:] if output else "pdf" if memo else "html")).lower()
    output = output or Path(f"{Path(run_id).name}{'-memo' if memo else ''}.{format}")
    if format == "elbench":
        from elbench_desktop.app.transfer import sharing

        say(sharing.what_travels())
        say(sharing.saved_text(output, api.share(run_id, output)))
        return
    api.export(run_id, format, output, chart=chart, memo=PupilUse(**given) if memo else None)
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


def say_answers(results: "Results") -> None:
    from elbench_desktop.stats.grids import depth_label

    def cells(attempt: "Attempt") -> tuple[str, ...]:
        item, grade = results.plan.items[attempt.position], results.outcomes[attempt].grade
        question = item.sample_id
        if length := item.metadata.get("context_length"):
            depth = depth_label(item.metadata.get("depth"))
            question = tr("{length:,} tokens, {depth}", length=length, depth=depth)
        mark = grade.status.label if grade.score is None else f"{grade.score:.2f}"
        title = tr_title(results.plan.parts[item.part].title)
        return attempt.model_id, title, question, str(attempt.trial), mark

    say("")
    headings = tr("Model"), tr("Test"), tr("Question"), tr("Trial"), tr("Mark (0 to 1)")
    say_table(headings, map(cells, sorted(results.outcomes)))
