"""`elbench haystack`."""

from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.haystack_choosing import Language, Padding, Seed, Source
from elbench_desktop.cli.output import say, say_table, warn
from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import default_home

commands = typer.Typer(help="The texts that long-document tests use.", no_args_is_help=True)
sources = typer.Typer(help="Texts saved on this computer.", no_args_is_help=True)
commands.add_typer(sources, name="sources")

Tokens = Annotated[int, typer.Option(min=1, max=limits.HAYSTACK_TOKENS, help="How much text.")]
SourceId = Annotated[str, typer.Argument(metavar="ID", help="From `sources list`.")]

_PREVIEW_CHARS = 1000


@commands.command()
def generate(
    source: Source = None,
    tokens: Tokens = 4096,
    preview: Annotated[bool, typer.Option(help="Show how it begins.")] = False,
    output: Annotated[Path | None, typer.Option(help="Write all of it to this file.")] = None,
    language: Language = None,
    padding: Padding = None,
    seed: Seed = 1,
) -> None:
    """Make a text of the length given, with no fact hidden in it."""
    from elbench_desktop.app.haystackbench.flags import source_settings
    from elbench_desktop.app.samples import sample_text
    from elbench_desktop.core.files import replacing

    settings = {"language": language, "padding": padding, **source_settings(source)}
    if output and source and output.resolve() == Path(source).resolve():
        raise InputError(tr("--output would replace your document. Choose another file."))
    sample = sample_text(settings, tokens, seed, default_home())
    if output:
        with replacing(output) as file:
            file.write(sample.text.encode())
    if preview:
        say(sample.text[:_PREVIEW_CHARS] + "\n")
    say(
        tr("{tokens:,} tokens, {chars:,} characters.", tokens=sample.tokens, chars=len(sample.text))
    )
    for note in sample.notes:
        warn(note)


@sources.command("list")
def list_sources() -> None:
    """Show the saved texts."""
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        saved = workspace.sources.all()
    if not saved:
        return say(tr("No texts are saved yet."))
    return say_table(
        (tr("Id"), tr("Text"), tr("Tokens"), tr("Language")),
        ((s.id, s.name, f"{s.tokens:,}", s.language) for s in saved),
    )


@sources.command("preview")
def preview_source(source_id: SourceId) -> None:
    """Show how a saved text begins."""
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        say(workspace.sources.preview(source_id))


@sources.command()
def delete(source_id: SourceId) -> None:
    """Delete the app's copy of a text. Your own files and your results stay."""
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        workspace.sources.delete(source_id)
    say(tr("The saved text is deleted."))


@sources.command()
def fetch(
    site: Annotated[str, typer.Argument(help="paul_graham, wikipedia:TOPIC or arxiv:TOPIC.")],
    tokens: Tokens = 131_072,
    language: Language = None,
) -> None:
    """Download a text now, so that later tests need no network for it."""
    import asyncio

    from elbench_desktop.app.fields import validated
    from elbench_desktop.app.haystackbench.flags import source_settings
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.haystack import Haystack

    settings = validated(Haystack, {"language": language, **source_settings(site)})
    if settings.online is None:
        raise InputError(tr("Choose from: paul_graham, wikipedia:TOPIC, arxiv:TOPIC."))
    with Workspace() as workspace:
        asyncio.run(workspace.sources.fetch(settings.online, tokens, settings.language))
    list_sources()
