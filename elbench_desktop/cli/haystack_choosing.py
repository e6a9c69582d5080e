"""HaystackBench's flags for `run`. They are part of every Choice."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace

Source = Annotated[
    str | None,
    typer.Option(
        help="A document or folder, synthetic, paul_graham, wikipedia:TOPIC or arxiv:TOPIC."
    ),
]
Language = Annotated[str | None, typer.Option(help="en or zh.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Padding = Annotated[str | None, typer.Option(help="For a short text: repeat or generated.")]


@dataclass(frozen=True)
class HaystackChoice:
    config: Annotated[Path | None, typer.Option(help="An experiment file, after a task.")] = None
    provider: Annotated[str | None, typer.Option(help="Who serves --model.")] = None
    model: Annotated[list[str] | None, typer.Option(help="A model's name there.")] = None
    base_url: Annotated[str | None, typer.Option(help="The address of its server.")] = None
    preset: Annotated[str | None, typer.Option(help="A ready-made grid, such as quick.")] = None
    context_lengths: Annotated[str | None, typer.Option(help="Tokens, as 1000,4000.")] = None
    depths: Annotated[str | None, typer.Option(help="Places in the text, as 0,0.5,1.")] = None
    num_needles: Annotated[str | None, typer.Option(help="Facts to hide, as 2,5.")] = None
    trials: Annotated[int | None, typer.Option(help="Tests for each length and depth.")] = None
    source: Source = None
    language: Language = None
    padding: Padding = None
    needle: Annotated[list[str] | None, typer.Option(help="One of your saved facts.")] = None
    find_limit: Annotated[
        bool, typer.Option("--find-limit", help="Search for the reliable reading length.")
    ] = False

    def haystack_changes(self, task: str | None, workspace: "Workspace") -> dict[str, Any]:
        from elbench_desktop.app.fields import given
        from elbench_desktop.app.haystackbench.flags import depth_shares, numbers, source_settings
        from elbench_desktop.app.presets import grid_of

        explicit = {
            "task": task,
            "context_lengths": numbers("--context-lengths", self.context_lengths),
            "depth_percents": depth_shares(self.depths),
            "num_needles": numbers("--num-needles", self.num_needles),
            "trials_per_cell": self.trials,
            "language": self.language,
            "padding": self.padding,
            "needles": [workspace.needles.named(name) for name in self.needle or ()] or None,
            "find_limit": self.find_limit or None,
        }
        grid = grid_of(self.preset) if self.preset else {}
        return grid | given(explicit) | source_settings(self.source)
