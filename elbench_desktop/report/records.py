"""A run's summary as data for other programs, and how such data is written."""

import json
from datetime import UTC, datetime
from typing import Any

from msgspec import to_builtins

from elbench_desktop.core.figures import Curves, Doubt, LongText, Score, Summary
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Results
from elbench_desktop.report.breakdown import comparability
from elbench_desktop.stats.breakdown import Breakdown, Group, Reference
from elbench_desktop.stats.haystack.long_text import long_text
from elbench_desktop.stats.haystack.wording import reading_words
from elbench_desktop.stats.judge.wording import judge_check_words
from elbench_desktop.stats.published import CREDIT

Record = dict[str, Any]


def to_json(value: object, indent: int | None = None) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent, default=str)
    # Some readers take these for the end of a line.
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text


def line(text: str) -> bytes:
    return encoded(text) + b"\n"


def encoded(text: str) -> bytes:
    # Half of a character pair, which models do send, becomes its JSON escape.
    return text.encode(errors="backslashreplace")


def _doubt_record(results: Results, doubt: Doubt) -> Record:
    item = results.plan.items[doubt.position]
    return {"sample_id": item.sample_id, "key": item.reference, **to_builtins(doubt)}


def summary_record(results: Results, summary: Summary, breakdown: Breakdown) -> Record:
    info = results.info
    return {
        "id": info.id,
        "name": info.name,
        "created": iso_time(info.created),
        "status": info.status,
        "problem": info.problem,
        "seed": results.plan.experiment.seed,
        "cost_usd": info.cost_usd,
        "models": {
            model.id: {
                **score_record(model.overall),
                "simulated": model.simulated,
                "cost_usd": model.cost_usd,
                "median_latency_ms": model.median_latency_ms,
                "modules": {id: score_record(score) for id, score in model.modules.items()},
                "parts": {id: score_record(score) for id, score in model.parts.items()},
            }
            for model in summary.models
        },
        "verdict": to_builtins(summary.verdict),
        "comparisons": to_builtins(summary.comparisons),
        "reading": [to_builtins(r) | reading_words(r)._asdict() for r in summary.reading],
        "long_text": _long_text_record(long_text(results)) if summary.reading else None,
        "judge_check": summary.judge_check
        and to_builtins(summary.judge_check) | {"words": judge_check_words(summary.judge_check)},
        "doubtful_keys": [_doubt_record(results, doubt) for doubt in summary.doubts],
        "notes": results.plan.all_notes,
        "missing_files": [part.source_file for part in breakdown.missing],
        "breakdown": {
            facet: [_group_record(group) for group in groups]
            for facet, groups in breakdown.groups.items()
        },
        "guessing": to_builtins(breakdown.guessing),
        "published": _published_record(breakdown),
    }


def _long_text_record(figures: LongText) -> Record:
    return {
        "by_length": [_curves_record(curves) for curves in figures.by_length],
        "by_depth": [_curves_record(curves) for curves in figures.by_depth],
        "by_task": figures.by_task and _curves_record(figures.by_task),
        "differences": to_builtins(figures.differences),
        "choices": to_builtins(figures.choices),
        "honesty": [
            to_builtins(h) | {"present": score_record(h.present), "absent": score_record(h.absent)}
            for h in figures.honesty
        ],
    }


def _curves_record(curves: Curves) -> Record:
    models = {s.model_id: [score_record(score) for score in s.scores] for s in curves.series}
    return {"part_id": curves.part_id or None, "labels": curves.labels, "models": models}


def _group_record(group: Group) -> Record:
    return {
        "id": group.id,
        "title": group.title,
        "within": group.within or None,
        "questions": len(group.positions),
        "models": {model_id: score_record(score) for model_id, score in group.scores.items()},
    }


def _published_record(breakdown: Breakdown) -> Record | None:
    if not breakdown.published_files:
        return None
    return {
        "credit": CREDIT,
        "note": comparability(),
        "modules": [_reference_record(module) for module in breakdown.published_modules],
        "files": [_reference_record(file) for file in breakdown.published_files],
    }


def _reference_record(reference: Reference) -> Record:
    return _group_record(reference.group) | {
        "judged": reference.judged,
        "published_questions": reference.questions,
        "published_models": reference.published,
    }


def score_record(score: Score) -> Record:
    low, high = score.range
    return {
        "score": None if score.value is None else round(score.value, 6),
        "interval": score.interval and [round(end, 6) for end in score.interval],
        "score_range": [round(low, 6), round(high, 6)],
        "counts": {status.value: n for status, n in ({Status.GRADED: 0} | score.counts).items()},
        "waiting": score.waiting,
        "skipped": score.skipped,
        "not_needed": score.not_needed,
        "withheld": score.withheld or None,
    }


def iso_time(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="milliseconds")
