"""The flags that choose an experiment, shared by every command that takes one."""

import functools
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from elbench_desktop.cli.haystack_choosing import HaystackChoice
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import CONFIG_ROOT

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import Experiment


def _use_config_root(folder: Path | None) -> None:
    if folder:
        os.environ[CONFIG_ROOT] = str(folder)


_STAND_IN = {"provider": "mock", "model": "mock.default"}

Names = list[str] | None
RunId = Annotated[str, typer.Argument(metavar="ID")]
ConfigRoot = Annotated[
    Path | None,
    typer.Option(
        exists=True, file_okay=False, callback=_use_config_root, help="Your own configs folder."
    ),
]


@dataclass(frozen=True)
class Choice(HaystackChoice):
    file: Annotated[
        Path | None, typer.Argument(help="An experiment file, or a task such as s-rt.")
    ] = None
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
    max_concurrency: Annotated[
        int | None, typer.Option("--max-concurrency", "--concurrency", help="Calls at once.")
    ] = None
    budget: Annotated[
        float | None, typer.Option(metavar="USD", help="The most that the whole run may spend.")
    ] = None
    config_root: ConfigRoot = None

    @property
    def made(self) -> bool:
        return bool(self.file or self.config or self.model_id or self.model)

    def experiment(self, workspace: "Workspace") -> "Experiment":
        from elbench_desktop.app.flags import with_flags

        if not self.made:
            raise InputError(tr("Give an experiment file or --model-id, or try: elbench demo"))
        written, model_ids = self._written(workspace)
        return with_flags(
            written,
            workspace.models,
            roles={
                "models": model_ids,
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
                "budget_usd": self.budget,
                "mark_later": self.no_judge or None,
            },
            may_simulate=self.allow_mock_judge,
        )

    def _written(self, workspace: "Workspace") -> "tuple[Experiment | None, Names]":
        """The experiment after HaystackBench's flags, and the ids of the models to test."""
        from elbench_desktop.app.experiments import load_experiment, parse_experiment
        from elbench_desktop.app.haystackbench.flags import flagged_models, with_haystack

        task, file = self._task_and_file()
        changes = self.haystack_changes(task, workspace)
        flagged = flagged_models(self.provider, self.model, self.base_url)
        if not (file or changes or flagged):
            return None, self.model_id
        if not (file or flagged or self.model_id):
            raise InputError(tr("Say which model to test: --provider and --model, or --model-id."))
        # The ids are looked up later, as they may be the file's own.
        for_now = flagged or ([_STAND_IN] if self.model_id else [])
        if file:
            written = load_experiment(file, for_now)
        else:
            name = tr("Long documents") if changes else "ELBench"
            test: object = {"haystack": {}} if changes else {"suite": "elbench"}
            written = parse_experiment({"name": name, "models": for_now, "tests": [test]})
        fields = with_haystack(written, changes)
        if not flagged:
            return parse_experiment(fields), self.model_id
        kept = [spec for spec in written.models if spec.id in (self.model_id or ())]
        limits = written.models[0].model_dump(include={"timeout", "retries"})
        fields["models"] = [*kept, *(limits | model for model in flagged)]
        return parse_experiment(fields), [*(self.model or ()), *(self.model_id or ())]

    def _task_and_file(self) -> tuple[str | None, Path | None]:
        from elbench_desktop.app.haystackbench.file import known_task, task_named

        if self.file is None:
            return None, self.config
        word = str(self.file)
        if self.config or (not self.file.is_file() and (task_named(word) or word.isidentifier())):
            return known_task(word), self.config
        return None, self.file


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
