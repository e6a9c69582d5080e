"""Experiment files, in and out, and the demo's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from elbench_desktop.app.fields import plain, validated
from elbench_desktop.app.haystackbench.file import HaystackBenchFile, is_haystackbench
from elbench_desktop.app.haystackbench.translation import translate
from elbench_desktop.app.presets import with_presets
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import (
    Experiment,
    HaystackTest,
    ModelSpec,
    QuestionsTest,
    Test,
    with_each_model,
)
from elbench_desktop.core.inventory import QuestionBank
from elbench_desktop.core.language import language, tr, tr_title
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.yaml_files import read_yaml, write_yaml
from elbench_desktop.suites.haystack.needle_check import check_needle


def load_experiment(path: Path, else_models: Sequence[object] = ()) -> Experiment:
    """One of our files or of HaystackBench's. `else_models` serve if it names none."""
    fields = read_yaml(path)
    if not isinstance(fields, dict):
        raise InputError(
            tr("{file} is not an experiment: it needs `models` and `tests`.", file=path.name)
        )
    try:
        fields = {"name": path.stem, **fields}
        if else_models and not fields.get("models"):
            fields["models"] = else_models
        return parse_experiment(fields, path.parent)
    except InputError as error:
        raise InputError(
            tr("{file} cannot be used:\n{problems}", file=path.name, problems=error)
        ) from None


def parse_experiment(fields: dict[str, Any], folder: Path = Path()) -> Experiment:
    if is_haystackbench(fields):
        fields = translate(validated(HaystackBenchFile, fields), folder)
    experiment = validated(Experiment, with_presets(fields), folder)
    for test in experiment.tests:
        for needle in test.haystack.needles if isinstance(test, HaystackTest) else ():
            check_needle(needle)
    return experiment


def save_experiment(experiment: Experiment, path: Path) -> None:
    write_yaml(path, plain(experiment, path.resolve().parent))


def demo_experiment() -> Experiment:
    demo = with_each_model(load_experiment(shipped("data", "demo.yaml")), _with_shown_name)
    return demo.model_copy(
        update={
            "name": tr_title(demo.name),
            "tests": tuple(map(_in_chinese, demo.tests)) if language() == "zh" else demo.tests,
        }
    )


def _with_shown_name(spec: ModelSpec) -> ModelSpec:
    return spec.model_copy(update={"id": tr_title(spec.id)})


def _in_chinese(test: Test) -> Test:
    if isinstance(test, HaystackTest):
        return HaystackTest(haystack=test.haystack.model_copy(update={"language": "zh"}))
    files = sorted(f"zh/{path.name}" for path in shipped("data", "starter", "zh").iterdir())
    return test.model_copy(update={"scope": "full", "files": tuple(files)})


def simulated_models() -> tuple[ModelSpec, ...]:
    return demo_experiment().models


def simulated_judge() -> ModelSpec:
    return demo_experiment().judge[0]


def inspect_questions(path: Path, **corrections: object) -> QuestionBank:
    from elbench_desktop.suites.questions.bank import read_bank
    from elbench_desktop.suites.questions.selection import hints_of

    return read_bank(path, hints_of(validated(QuestionsTest, {"questions": path, **corrections})))
