"""From HaystackBench's settings to ours. What cannot be honoured is said in a note."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from elbench_desktop.app.fields import given
from elbench_desktop.app.haystackbench.file import (
    CustomNeedle,
    HaystackBenchFile,
    HaystackConfig,
)
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.languages import CHINESE

_PROVIDERS = {"google": "gemini", "azure_openai": "azure", "mistralai": "mistral"}
_NEED_SEVERAL = {"m-rs", "atc", "counting", "key-value", "conflicting", "distractor"}
_SOURCE_OF = {"custom_path": "custom", "wikipedia_topic": "wikipedia", "arxiv_subject": "arxiv"}
_BLANK = "____"


def translate(file: HaystackBenchFile, folder: Path) -> dict[str, Any]:
    """The fields of the same experiment, as one of our files would give them."""
    models = _models(file)
    haystack = {
        "task": file.task_type,
        "context_lengths": file.context_lengths,
        "depth_percents": file.depth_percents,
        "num_needles": _needle_counts(file),
        "depth_distribution": file.depth_distribution,
        "trials_per_cell": file.trials_per_cell,
        "needles": [_needle(needle) for needle in file.custom_needles],
        "scoring": _scoring(file),
        **file.needle_config.model_dump(
            include={"value_range", "reasoning_type", "atc_structure", "atc_hop_depth"}
        ),
        **_text(file.haystack_config, folder),
    }
    return given(
        {
            **file.model_dump(include={"name", "description", "tags", "max_concurrency"}),
            "models": models,
            "judge": _judge(file, models),
            "tests": [{"haystack": given(haystack)}],
            "notes": [tr("HaystackBench file, {note}", note=note) for note in _notes(file)],
        }
    )


def provider_named(name: str) -> str:
    name = name.strip().lower().replace("-", "_")
    return _PROVIDERS.get(name, name)


def _limits(file: HaystackBenchFile) -> dict[str, Any]:
    return given({"timeout": file.timeout_seconds, "retries": file.retry_attempts})


def _models(file: HaystackBenchFile) -> list[dict[str, Any]]:
    names = [model.model for model in file.models]
    return [
        given(dict(model))
        | _limits(file)
        | {
            "id": f"{model.model} ({number})" if names.count(model.model) > 1 else model.model,
            "provider": provider_named(model.provider),
        }
        for number, model in enumerate(file.models, start=1)
    ]


def _judge(file: HaystackBenchFile, models: list[dict[str, Any]]) -> dict[str, Any] | None:
    scoring = file.scoring
    if scoring.method != "judge" or not scoring.judge_model:
        return None
    provider = scoring.judge_provider or next((model["provider"] for model in models), None)
    if not provider:
        raise InputError(tr("scoring.judge_provider: say which company or server has the judge."))
    provider = provider_named(provider)
    # The file has no place for a judge's address: it shares that of its provider's model.
    peer = next((model for model in models if model["provider"] == provider), {})
    reach = given({name: peer.get(name) for name in ("base_url", "api_key_env")})
    return {"provider": provider, "model": scoring.judge_model, **reach, **_limits(file)}


def _scoring(file: HaystackBenchFile) -> dict[str, Any]:
    scoring = file.scoring
    method = "auto" if scoring.method == "substring" else scoring.method
    limits = scoring.model_dump(include={"semantic_threshold", "numeric_tolerance"})
    return {"method": method, **given(limits)}


def _needle_counts(file: HaystackBenchFile) -> tuple[int, ...]:
    least = 2 if file.task_type in _NEED_SEVERAL else 1
    return tuple(count for count in file.num_needles if count >= least)


def _source(config: HaystackConfig) -> str:
    implied = (source for field, source in _SOURCE_OF.items() if getattr(config, field))
    return config.source or next(implied, "synthetic")


def _text(config: HaystackConfig, folder: Path) -> dict[str, Any]:
    source = _source(config)
    if source == "synthetic":
        return {"language": config.language}
    padding = "repeat" if config.padding_strategy == "repeat" else "generated"
    fields = {"language": config.language, "padding": padding}
    if source != "custom":
        topic = {"wikipedia": config.wikipedia_topic, "arxiv": config.arxiv_subject}.get(source)
        return fields | {"online": {"site": source, "topic": topic or ""}}
    if config.custom_path is None:
        raise InputError(tr("haystack_config.custom_path: give the document to hide facts in."))
    path = config.custom_path.expanduser()
    # HaystackBench's paths start from the working folder, and ours from the file's.
    from_here = path.exists() and not (folder / path).exists()
    return fields | {"source": path.resolve() if from_here else path}


def _needle(needle: CustomNeedle) -> dict[str, str]:
    return {
        "text": needle.needle_text,
        "question": needle.question or _gap_question(needle),
        "answer": needle.expected_answer,
        "name": needle.name,
    }


def _gap_question(needle: CustomNeedle) -> str:
    answer = rf"(?<![A-Za-z0-9]){re.escape(needle.expected_answer)}(?![A-Za-z0-9])"
    gapped, gaps = re.subn(answer, _BLANK, needle.needle_text, flags=re.IGNORECASE)
    if not gaps or not re.search(r"[^\W_]", gapped):
        raise InputError(
            tr("custom_needles: “{text}” needs a `question`.", text=needle.needle_text)
        )
    # Stored runs hold this question, and a file that gave another could not resume them.
    if CHINESE.search(gapped):
        return f"请根据上文填空，只回答空缺的内容：{gapped}"
    return f"Which words from the text fill the gap? Give only those. {gapped}"


def _notes(file: HaystackBenchFile) -> Iterator[str]:
    yield from _needle_notes(file)
    text, scoring = file.haystack_config, file.scoring
    source = _source(text)
    for field, owner in _SOURCE_OF.items():
        if getattr(text, field) and source != owner:
            yield tr("{field}: not used, as the source is {source}.", field=field, source=source)
    if text.synthetic_paragraphs:
        yield tr("synthetic_paragraphs: not used. As much text is made as the longest test needs.")
    if text.padding_strategy != "repeat":
        yield tr("padding_strategy: a text that is too short goes on with made-up prose.")
    if scoring.method == "substring":
        yield tr("scoring.method: whole values are compared, so 1420 does not count as 42.")
    if scoring.method != "judge" and (scoring.judge_model or scoring.judge_provider):
        yield tr("judge_model and judge_provider: not used, as no judge does the marking.")
    if file.resume_from_checkpoint is not None:
        yield tr(
            "resume_from_checkpoint: every answer is saved at once. A run goes on when you "
            "resume it or give its --run-id; otherwise a new one starts."
        )


def _needle_notes(file: HaystackBenchFile) -> Iterator[str]:
    config = file.needle_config
    if wording := [name for name in ("needle_type", "domain", "template") if getattr(config, name)]:
        yield tr(
            "{fields}: not used. The task decides how invented facts are worded; for your own "
            "wording, use custom_needles.",
            fields=", ".join(wording),
        )
    if config.atc_relationship_type:
        yield tr("atc_relationship_type: not used. The task words the relations itself.")
    if not config.ensure_unique:
        yield tr("ensure_unique: invented facts are always unique, so that one answer is right.")
    if _needle_counts(file) != file.num_needles:
        yield tr("num_needles: 1 is left out, as this task needs several facts.")
    if any(not needle.question for needle in file.custom_needles):
        yield tr("custom_needles: a fact with no question is asked as a gap to fill.")
