"""A run as the `outputs` tree of the original ELBench, for scripts that read that."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import fmean

from msgspec import to_builtins

from elbench_desktop.core.files import replacing
from elbench_desktop.core.marks import Status, Transcript
from elbench_desktop.core.runs import Results
from elbench_desktop.report.answers import NO_TRANSCRIPT, Answer, Transcripts, answers
from elbench_desktop.report.records import Record, line, score_record, to_json
from elbench_desktop.stats.summary import summarise

_PLAIN = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w.-]{0,48}\w)?", re.IGNORECASE)
_ONLY_JUDGED = ("source_path", "prompt", "judge_result", "score", "judge_reason")
_WHICH = ("sample_id", "source_file", "module", "part", "model_id", "trial", "timestamp")
_FACETS = ("source_file", "module", "task", "subset", "dimension")
_OUTCOME = ("status", "score", "judge_result", "judge_reason", "retry_count")
_FAILURE_EXAMPLES = 10


def write_outputs(results: Results, transcripts: Transcripts, folder: Path) -> None:
    """Other runs in `folder` are left alone."""
    summary, run = summarise(results), file_name(results.info.id)
    for model in summary.models:
        name = file_name(model.id, [other.id for other in summary.models])
        rows = _write_answers(
            answers(results, summary, transcripts, model.id),
            folder / "raw_responses" / run / f"{name}.jsonl",
            folder / "judged_results" / run / f"{name}.jsonl",
        )
        about = {
            "run_id": results.info.id,
            "model_id": model.id,
            "status": results.info.status,
            "simulated": model.simulated,
            "overall": score_record(model.overall),
        }
        for kind, ending, lines in _summary_and_logs(rows, about):
            with replacing(folder / kind / run / f"{name}{ending}") as file:
                file.writelines(map(line, lines))


def file_name(name: str, among: Sequence[str] = ()) -> str:
    """Safe on every system, and unlike the others even where case is ignored."""
    alike = [other for other in among if other.casefold() == name.casefold()]
    if _PLAIN.fullmatch(name) and len(alike) < 2:
        return name
    stem = re.sub(r"[^\w-]+", "_", name)[:40].strip("_-") or "id"
    return f"{stem}-{sha256(name.encode(errors='backslashreplace')).hexdigest()[:8]}"


def _write_answers(own: Iterable[Answer], raw_path: Path, judged_path: Path) -> list[Record]:
    """Returns what the summary and the logs need of each: no question and no reply."""
    rows = []
    with replacing(raw_path) as raw_file, replacing(judged_path) as judged_file:
        for _, transcript, record in own:
            whole = record | {"source_path": None, "raw_response": _raw_response(transcript)}
            graded = record["status"] == Status.GRADED
            if graded:
                judged_file.write(line(to_json(whole)))
            if graded or record["model_response"]:
                raw = {field: value for field, value in whole.items() if field not in _ONLY_JUDGED}
                raw_file.write(line(to_json(raw)))
            row = {field: record[field] for field in (*_WHICH, *_FACETS, *_OUTCOME)}
            rows.append(row | {"scene": record["metadata"].get("scene")})
    return rows


def _raw_response(transcript: Transcript) -> Record | None:
    if transcript is NO_TRANSCRIPT:
        return None
    return {"finish": transcript.finish.value, "turns": to_builtins(transcript.turns)}


def _summary_and_logs(
    rows: list[Record], about: Record
) -> Iterator[tuple[str, str, Iterable[str]]]:
    """Each file's folder, ending and lines."""
    judged = [row for row in rows if row["status"] == Status.GRADED]
    unmarked = [row for row in rows if row["status"] != Status.GRADED]
    retried = [row for row in rows if row["retry_count"]]
    failures = [
        _which(row) | {"error_type": row["status"], "error_message": row["judge_reason"]}
        for row in unmarked
    ]
    unrecorded = {"next_delay_seconds": None, "retry_reason": None}
    retries = (_which(row) | {"attempt": row["retry_count"]} | unrecorded for row in retried)
    checkpoint = {
        "completed_ids": [_key(row) for row in judged],
        "failed_ids": [_key(row) for row in unmarked],
        "retry_counts": {_key(row): row["retry_count"] for row in retried},
    }
    yield "summaries", ".summary.json", [to_json(about | _summary(judged, failures), 2)]
    yield "logs", ".log", map(_log_line, sorted(rows, key=lambda row: row["timestamp"]))
    yield "logs", ".failures.jsonl", map(to_json, failures)
    yield "logs", ".retries.jsonl", map(to_json, retries)
    yield "logs", ".checkpoint.json", [to_json(checkpoint, 2)]


def _which(row: Record) -> Record:
    return {field: row[field] for field in _WHICH}


def _key(row: Record) -> str:
    return f"{row['part']}:{row['sample_id']}:{row['trial']}"


def _log_line(row: Record) -> str:
    return f"{row['timestamp']} {row['status']} {to_json(_key(row))} score={to_json(row['score'])}"


def _summary(judged: list[Record], failures: list[Record]) -> Record:
    return {
        "total_judged": len(judged),
        "total_failures": len(failures),
        "failure_examples": failures[:_FAILURE_EXAMPLES],
        **{f"by_{facet}": _plain_means(judged, facet) for facet in (*_FACETS, "scene")},
    }


def _plain_means(rows: list[Record], facet: str) -> Record:
    groups: dict[str, list[Record]] = {}
    for row in rows:
        if label := row[facet]:
            groups.setdefault(str(label), []).append(row)
    return {
        label: {
            "count": len(group),
            "avg_score": fmean(row["score"] for row in group),
            "pass_rate": fmean(row["judge_result"] == "pass" for row in group),
            "judge_result_distribution": Counter(row["judge_result"] for row in group),
        }
        for label, group in sorted(groups.items())
    }
