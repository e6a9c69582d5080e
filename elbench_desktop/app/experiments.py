"""Experiment files, in and out, with errors that name the field."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from elbench_desktop.app.haystackbench.file import HaystackBenchFile, is_haystackbench
from elbench_desktop.app.haystackbench.translation import translate
from elbench_desktop.app.presets import with_presets
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment, HaystackTest, ModelSpec, QuestionsTest, Test
from elbench_desktop.core.inventory import QuestionBank
from elbench_desktop.core.language import language, tr, tr_title
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.settings import Settings
from elbench_desktop.core.yaml_files import read_yaml, write_yaml
from elbench_desktop.suites.haystack.needle_check import check_needle

Model = TypeVar("Model", bound=BaseModel)

_ERRORS_SHOWN = 8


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
    demo = load_experiment(shipped("data", "demo.yaml"))
    return demo.model_copy(
        update={
            "name": tr_title(demo.name),
            "models": tuple(map(_with_shown_name, demo.models)),
            "judge": tuple(map(_with_shown_name, demo.judge)),
            "student": tuple(map(_with_shown_name, demo.student)),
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


def validated(kind: type[Model], fields: object, folder: Path = Path()) -> Model:
    """Paths in `fields` are relative to `folder`."""
    try:
        return kind.model_validate(fields, context={"folder": folder})
    except ValidationError as error:
        found = error.errors()
        # A list whose only entry is bad is also reported as empty.
        causes = [e for e in found if e["type"] != "too_short" or not e["input"]] or found
        raise InputError("\n".join(map(_describe, causes[:_ERRORS_SHOWN]))) from None


def plain(value: object, folder: Path) -> Any:
    """As a person would write it: no defaults, and paths relative to `folder` where they can be."""
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_defaults=True)
    if isinstance(value, dict):
        return {name: plain(part, folder) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part, folder) for part in value]
    if isinstance(value, Path):
        near = value.is_relative_to(folder.parent)
        return Path(os.path.relpath(value, folder) if near else value).as_posix()
    return value


def _describe(error: ErrorDetails) -> str:
    """Never quotes the value: it may be a key that was pasted in the wrong place."""
    steps = [step for step in error["loc"] if not str(step).startswith("<")]
    field = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")
    if error["type"] == "extra_forbidden":
        problem = _unknown_setting(str(steps[-1]))
    elif error["type"] == "missing":
        problem = tr("is missing")
    elif error["type"] == "too_short":
        problem = tr("needs at least one entry")
    elif error["type"] == "model_type":
        problem = tr("needs settings of the form `name: value`")
    elif error["type"] == "string_pattern_mismatch":
        problem = tr("must be the name of an environment variable, never the key itself")
    else:
        problem = _bad_value(error)
    return f"{field}: {problem}" if field else problem


def _bad_value(error: ErrorDetails) -> str:
    """Pydantic words its own complaints in English only."""
    kind, facts = error["type"], error.get("ctx", {})
    if kind in ("value_error", "assertion_error"):
        return str(facts["error"])
    limit = next(iter(facts.values()), None)
    by_kind = {
        "greater_than": tr("should be greater than {limit}", limit=limit),
        "greater_than_equal": tr("should be greater than or equal to {limit}", limit=limit),
        "less_than": tr("should be less than {limit}", limit=limit),
        "less_than_equal": tr("should be less than or equal to {limit}", limit=limit),
        "literal_error": tr(
            "should be {choices}", choices=str(limit).replace("' or '", f"' {tr('or')} '")
        ),
        "kind_of_test": tr("needs one of: suite, questions, scenario, haystack"),
        "string_too_short": tr("should not be empty"),
        "string_too_long": tr("should have at most {limit} characters", limit=limit),
        "too_long": tr("should have at most {limit} entries", limit=facts.get("max_length")),
    }
    by_type = {
        "int": tr("should be a valid integer, such as 3"),
        "string": tr("should be text. Put it in quotation marks"),
        "bool": tr("should be true or false"),
        "dict": tr("needs settings of the form `name: value`"),
        "path": tr("should be the name of a file or folder"),
        **dict.fromkeys(("float", "finite"), tr("should be a valid number, such as 2.5")),
        **dict.fromkeys(("list", "tuple"), tr("should be a list, such as [a, b]")),
    }
    known = by_kind.get(kind) or by_type.get(kind.partition("_")[0])
    return known or error["msg"].removeprefix("Input ")


def _unknown_setting(name: str) -> str:
    if name in ("api_key", "key", "token"):
        return tr("an experiment never holds a key. Save it in the app, or use api_key_env")
    if close := get_close_matches(name, _setting_names(Settings) - {name}, n=1):
        return tr("is not a setting here. Did you mean {name}?", name=close[0])
    return tr("is not a setting here")


def _setting_names(kind: type[BaseModel]) -> set[str]:
    return set(kind.model_fields).union(*map(_setting_names, kind.__subclasses__()))
