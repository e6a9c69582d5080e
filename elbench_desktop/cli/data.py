"""`elbench inspect` and `elbench data`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.choosing import ConfigRoot
from elbench_desktop.cli.output import AsJson, download_bar, say, say_json, say_table, warn
from elbench_desktop.core.inventory import InstalledFile, QuestionBank
from elbench_desktop.core.language import tr, tr_count

commands = typer.Typer(help="Install the ELBench data.", no_args_is_help=True)


def inspect(
    file: Annotated[Path | None, typer.Argument(help="A question file.")] = None,
    as_json: AsJson = False,
    keys_are: Annotated[
        str | None, typer.Option(help="letters, numbers, numbers_from_0 or text.")
    ] = None,
    decimal_mark: Annotated[str | None, typer.Option(help="point or comma.")] = None,
    encoding: Annotated[str | None, typer.Option(help="utf_8, utf_16, cp1252 or gb18030.")] = None,
    heading_row: Annotated[int | None, typer.Option(help="0 if there are no headings.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="What a column holds, such as B=question.")
    ] = None,
    config_root: ConfigRoot = None,
) -> None:
    """Show the installed benchmark, or how a question file is read."""
    if file:
        from elbench_desktop.app.experiments import inspect_questions

        bank = inspect_questions(
            file,
            keys_are=keys_are,
            decimal_mark=decimal_mark,
            encoding=encoding,
            heading_row=heading_row,
            columns=dict(entry.rpartition("=")[::2] for entry in column or ()),
        )
        for warning in bank.reading.warnings:
            warn(warning)
        fields = {"items": bank.items, "skipped": bank.skipped}
        return say_json(fields) if as_json else _say_bank(bank)
    from elbench_desktop.app.api import inspect_benchmark

    files = inspect_benchmark()
    return say_json(_benchmark_fields(files)) if as_json else _say_files(files)


@commands.command()
def download(
    mirror: Annotated[
        str | None,
        typer.Option(metavar="URL", help='A Hugging Face mirror. It is remembered; "" forgets it.'),
    ] = None,
) -> None:
    """Download ELBench's files. An interrupted download continues where it stopped."""
    from elbench_desktop.app.api import download_data

    with download_bar() as advance:
        added = download_data(mirror, advance)
    _say_added(added)


@commands.command()
def add(folder_or_zip: Path) -> None:
    """Copy ELBench's files from a folder or a zip file."""
    from elbench_desktop.app.api import add_data

    _say_added(add_data(folder_or_zip))


def _say_added(added: Sequence[InstalledFile]) -> None:
    from elbench_desktop.app.api import inspect_benchmark

    say(tr_count("Added {count} file.", "Added {count} files.", len(added)))
    _say_files(inspect_benchmark())


def _say_bank(bank: QuestionBank) -> None:
    say_table(
        (tr("Id"), tr("Type"), tr("Topic"), tr("Answer key"), tr("Question")),
        ((q.id, q.type, q.topic, _key_text(q.answer), q.question[:70]) for q in bank.items),
    )
    say(tr_count("{count} question read.", "{count} questions read.", len(bank.items)))
    for skipped in bank.skipped:
        say(tr("Left out, {where}: {reason}", where=skipped.where, reason=skipped.reason))
    for sheet in bank.reading.sheets:
        roles = ", ".join(f"{column.letter}={column.role}" for column in sheet.columns)
        say(" ".join(filter(None, (sheet.name, tr("Columns: {roles}", roles=roles)))))
    for ambiguity in bank.reading.ambiguities:
        say(ambiguity.question)
        for value, meaning in ambiguity.answers.items():
            say(f"  --{ambiguity.hint.replace('_', '-')} {value}: {meaning}")


def _key_text(answer: str | tuple[str, ...] | None) -> str:
    return " / ".join(answer) if isinstance(answer, tuple) else answer or ""


def _say_files(files: Sequence[InstalledFile]) -> None:
    say_table(
        (tr("Module"), tr("File"), tr("Questions"), tr("Language"), tr("Marked by")),
        (
            (
                file.part.module.id,
                file.part.source_file,
                tr("missing") if file.part.missing else f"{file.count:,}",
                file.part.language,
                tr("a judge") if file.needs_judge else tr("rule"),
            )
            for file in files
        ),
    )
    total = sum(file.count for file in files)
    say(tr_count("{count} question installed.", "{count} questions installed.", total))


def _benchmark_fields(files: Sequence[InstalledFile]) -> dict[str, object]:
    return {
        "total": sum(file.count for file in files),
        "files": [
            {
                "source_file": file.part.source_file,
                "module": file.part.module.id,
                "subset": file.part.subset,
                "task": file.part.task,
                "language": file.part.language,
                "count": file.count,
                "needs_judge": file.needs_judge,
                "skipped": file.skipped,
            }
            for file in files
            if not file.part.missing
        ],
        "missing": [file.part.source_file for file in files if file.part.missing],
    }
