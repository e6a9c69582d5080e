"""Showing models, and their download, at the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from elbench_desktop.cli.output import download_bar, say_table
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import ModelSpec
    from elbench_desktop.core.models import ListedModel


def pull_watched(workspace: "Workspace", base_url: str | None, model: str) -> None:
    import asyncio

    with download_bar() as advance:
        asyncio.run(workspace.accounts.pull(base_url, model, advance))


def matching(models: Sequence["ListedModel"], words: str) -> list["ListedModel"]:
    from elbench_desktop.app.library import has_words

    return [model for model in models if has_words(f"{model.id} {model.title}", words)]


def say_offered(models: Sequence["ListedModel"]) -> None:
    say_table((tr("Model"), *_headings()), ((model.id, *_facts(model)) for model in models))


def say_saved(specs: Sequence["ModelSpec"]) -> None:
    rows = ((s.id, s.provider, s.model, *_facts(s), s.base_url or "") for s in specs)
    say_table((tr("Name"), tr("Provider"), tr("Model"), *_headings(), tr("Address")), rows)


def _headings() -> tuple[str, str]:
    return tr("Reads (tokens)"), tr("USD per million in, out")


def _facts(model: "ListedModel | ModelSpec") -> tuple[str, str]:
    window, price = model.context_window, model.price
    return (
        f"{window:,}" if window else tr("unknown"),
        f"{price.input:g}, {price.output:g}" if price else tr("unknown"),
    )
