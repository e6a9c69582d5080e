"""The flags that choose an experiment, shared by every command that takes one."""

import functools
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import CONFIG_ROOT

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import Experiment


def _use_config_root(folder: Path | None) -> None:
    if folder:
        os.environ[CONFIG_ROOT] = str(folder)


Names = list[str] | None
ConfigRoot = Annotated[
    Path | None,
    typer.Option(
        exists=True, file_okay=False, callback=_use_config_root, help="Your own configs folder."
    ),
]


@dataclass(frozen=True)
class Choice:
    file: Annotated[Path | None, typer.Argument(help="An experiment file.")] = None
    model_id: Annotated[Names, typer.Option(help="A saved or simulated model.")] = None
    judge_id: Annotated[Names, typer.Option(help="The model that marks.")] = None
    student_id: Annotated[str | None, typer.Option(help="The model that plays the pupil.")] = None
    no_judge: Annotated[bool, typer.Option("--no-judge", help="Mark open answers later.")] = False
    allow_mock_judge: Annotated[
        bool, typer.Option("--allow-mock-judge", help="With no judge, simulate one.")
    ] = False
    module: Annotated[Names, typer.Option(help="An ELBench module.")] = None
    subset: Annotated[Names, typer.Option(help="An ELBench subset.")] = None
    source_file: Annotated[Names, typer.Option(help="An ELBench file.")] = None
    dimension: Annotated[Names, typer.Option(help="A topic.")] = None
    scope: Annotated[str | None, typer.Option(help="full, international or english.")] = None
    size: Annotated[str | None, typer.Option(help="quick, standard or full.")] = None
    max_samples: Annotated[int | None, typer.Option(help="Ask a sample of this size.")] = None
    max_concurrency: Annotated[int | None, typer.Option(help="Calls at once.")] = None
    config_root: ConfigRoot = None

    @property
    def made(self) -> bool:
        return bool(self.file or self.model_id)

    def experiment(self, workspace: "Workspace") -> "Experiment":
        from elbench_desktop.app.experiments import load_experiment
        from elbench_desktop.app.flags import with_flags

        if not self.made:
            raise InputError(tr("Give an experiment file or --model-id, or try: elbench demo"))
        return with_flags(
            load_experiment(self.file) if self.file else None,
            workspace.models,
            roles={
                "models": self.model_id,
                "judge": [] if self.no_judge else self.judge_id,
                "student": [self.student_id] if self.student_id else None,
            },
            filters={
                "modules": self.module,
                "subsets": self.subset,
                "files": self.source_file,
                "dimensions": self.dimension,
                "scope": self.scope,
                "size": self.size,
                "max_samples": self.max_samples,
            },
            settings={
                "max_concurrency": self.max_concurrency,
                "mark_later": self.no_judge or None,
            },
            may_simulate=self.allow_mock_judge,
        )


def takes_choice(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command a flag for each field of Choice, and hands it those as one argument."""
    shared = inspect.signature(Choice).parameters
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def flagged(**flags: Any) -> None:
        command(Choice(**{name: flags.pop(name) for name in shared}), **flags)

    parameters = [*shared.values(), *own]
    vars(flagged)["__signature__"] = inspect.Signature(parameters)
    flagged.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flagged
