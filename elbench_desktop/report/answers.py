"""A run's answers one at a time, so that no export holds the text of them all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import to_builtins

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.report.records import Record, iso_time

Transcripts = Callable[[Sequence[Attempt]], Mapping[Attempt, Transcript]]  # reads those stored

_READ_AT_ONCE = 200
NO_TRANSCRIPT = Transcript(())


def with_transcripts(
    attempts: Iterable[Attempt], transcripts: Transcripts
) -> Iterator[tuple[Attempt, Transcript]]:
    """In the order of the plan."""
    ordered = sorted(attempts)
    for start in range(0, len(ordered), _READ_AT_ONCE):
        some = ordered[start : start + _READ_AT_ONCE]
        stored = transcripts(some)
        for attempt in some:
            yield attempt, stored.get(attempt, NO_TRANSCRIPT)


class Answer(NamedTuple):
    attempt: Attempt
    transcript: Transcript
    record: Record  # its row in the JSONL export


def answers(
    results: Results, summary: Summary, transcripts: Transcripts, model_id: str | None = None
) -> Iterator[Answer]:
    """Of every model, or of one. An attempt that has not been made is left out."""
    plan = results.plan
    specs = {model.id: model for model in plan.experiment.models}
    simulated = {model.id: model.simulated for model in summary.models}
    attempts = (attempt for attempt in results.outcomes if model_id in (None, attempt.model_id))
    for attempt, transcript in with_transcripts(attempts, transcripts):
        outcome, item = results.outcomes[attempt], plan.items[attempt.position]
        grade, usage, part = outcome.grade, outcome.usage, plan.parts[item.part]
        record = {
            "sample_id": item.sample_id,
            "source_file": part.source_file,
            "module": part.module.id,
            "subset": part.subset,
            "task": part.task,
            "dimension": item.topic,
            "prompt": item.prompt,
            "reference": item.reference,
            "provider_name": specs[attempt.model_id].provider,
            "model_id": attempt.model_id,
            "model_name": specs[attempt.model_id].model,
            "model_response": transcript.response,
            "judge_result": {True: "pass", False: "fail", None: None}[grade.passed],
            "score": grade.score,
            "judge_reason": grade.reason or transcript.problem,
            "judge_metadata": {
                "read_as": grade.read_as,
                "judges": grade.judges,
                "criteria": to_builtins(grade.criteria),
                **({"rules": to_builtins(grade.rules)} if grade.rules else {}),
                **grade.details,
            },
            "latency_ms": None if usage.pasted else usage.latency_ms,
            "retry_count": usage.retries,
            "timestamp": iso_time(outcome.timestamp),
            "metadata": {**transcript.facts, **item.metadata},
            "status": grade.status.value,
            "trial": attempt.trial,
            "review": to_builtins(results.reviews.get(attempt)),
            "cost_usd": usage.cost_usd and max(0.0, usage.cost_usd - usage.saved_usd),
            "reused": usage.reused,
            "saved_usd": usage.saved_usd,
            "part": part.id,
            "simulated": simulated[attempt.model_id],
            "served_by": usage.served_by,
            "input_tokens": usage.input_tokens,
            "output_tokens": usage.output_tokens,
        }
        yield Answer(attempt, transcript, record)
