"""The shape of a HaystackBench experiment file, so that errors name its own fields."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.haystack import Placement, Task
from elbench_desktop.core.language import tr
from elbench_desktop.core.settings import Count, Names, Positive, Settings, listed

_TASKS = dict.fromkeys(get_args(Task), "") | {
    "s-rt": "single single_needle single_retrieval single_needle_retrieval",
    "m-rt": "multi_needle multi_retrieval multi_needle_retrieval",
    "m-rs": "multi_reasoning multi_needle_reasoning",
    "atc": "ancestral_trace ancestral_trace_challenge",
    "counting": "count",
    "key-value": "kv kv_retrieval key_value_retrieval",
    "conflicting": "conflict conflicting_needles",
}
_METHODS = {
    "substring": "substring_match contains",
    "auto": "",
    "exact": "exact_match",
    "numeric": "numeric_match",
    "semantic": "semantic_similarity",
    "judge": "llm_judge llm_as_judge",
}
_SOURCES = dict.fromkeys(("paul_graham", "wikipedia", "arxiv", "custom"), "") | {
    "synthetic": "generated"
}
_REASONING = {"sum": "", "mean": "average avg", "max": "maximum", "min": "minimum", "chain": ""}


def _bare(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


def _meant(name: str, spellings: Mapping[str, str]) -> str | None:
    for ours, others in spellings.items():
        if _bare(name) in map(_bare, (ours, *others.split())):
            return ours
    return None


def task_named(name: str) -> str | None:
    return _meant(name, _TASKS)


def known_task(name: str) -> str:
    if task := task_named(name):
        return task
    raise InputError(
        tr("There is no task “{name}”. Choose from: {names}.", name=name, names=", ".join(_TASKS))
    )


def source_named(name: str) -> str | None:
    return _meant(name, _SOURCES)


def _one_of(*names: str, **spellings: str) -> AfterValidator:
    known = dict.fromkeys(names, "") | spellings

    def choose(name: str) -> str:
        if meant := _meant(name, known):
            return meant
        raise ValueError(tr("must be one of: {names}", names=", ".join(known)))

    return AfterValidator(choose)


class _Section(Settings):
    @model_validator(mode="before")
    @classmethod
    def _empty_means_unset(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value is not None}


class NeedleConfig(_Section):
    needle_type: str | None = None
    domain: str | None = None
    template: str | None = None
    value_range: tuple[int, int] | None = None
    ensure_unique: bool = True
    atc_structure: Annotated[str, _one_of("chain", "tree", "dag")] | None = None
    atc_hop_depth: int | None = Field(default=None, ge=2, le=20)
    atc_relationship_type: str | None = None
    reasoning_type: Annotated[str, _one_of(**_REASONING)] | None = None


class HaystackConfig(_Section):
    source: Annotated[str, _one_of(**_SOURCES)] | None = None
    language: Annotated[str, _one_of(en="english", zh="chinese zh_cn")] | None = None
    padding_strategy: Annotated[str, _one_of("repeat", "varied", "mixed")] = "repeat"
    custom_path: Path | None = None
    wikipedia_topic: str | None = None
    arxiv_subject: str | None = None
    synthetic_paragraphs: Count | None = None


class ModelConfig(_Section):
    provider: str
    model: str
    temperature: float | None = None
    max_tokens: Count | None = None
    system_prompt: str | None = None
    extra_params: dict[str, Any] | None = None
    base_url: str | None = None
    api_key_env: str | None = None


class ScoringConfig(_Section):
    method: Annotated[str, _one_of(**_METHODS)] = "auto"
    judge_model: str | None = None
    judge_provider: str | None = None
    semantic_threshold: float | None = Field(default=None, gt=0, le=1)
    numeric_tolerance: float | None = Field(default=None, ge=0, lt=1)


class CustomNeedle(_Section):
    needle_text: str = Field(min_length=1)
    expected_answer: str = Field(min_length=1)
    question: str = ""
    name: str = ""


class HaystackBenchFile(_Section):
    name: str = "Untitled"
    description: str = ""
    tags: Names = ()
    task_type: Annotated[str, _one_of(**_TASKS)] = "s-rt"
    context_lengths: tuple[Count, ...] | None = None
    depth_percents: tuple[Annotated[float, Field(ge=0, le=1)], ...] | None = None
    num_needles: Annotated[tuple[Count, ...], BeforeValidator(listed)] = ()
    depth_distribution: Annotated[str, _one_of(*get_args(Placement))] | None = None
    trials_per_cell: Count | None = None
    max_concurrency: Count | None = None
    timeout_seconds: Positive | None = None
    retry_attempts: int | None = Field(default=None, ge=0, le=20)
    resume_from_checkpoint: bool | None = None
    needle_config: NeedleConfig = NeedleConfig()
    haystack_config: HaystackConfig = HaystackConfig()
    models: Annotated[tuple[ModelConfig, ...], BeforeValidator(listed)] = ()
    scoring: ScoringConfig = ScoringConfig()
    custom_needles: tuple[CustomNeedle, ...] = ()


def is_haystackbench(fields: Mapping[str, Any]) -> bool:
    telling = HaystackBenchFile.model_fields.keys() - Experiment.model_fields.keys()
    return "tests" not in fields and not telling.isdisjoint(fields)
