"""Small experiments, and running them through the API or the real command."""

import json
import re
import subprocess
import sys
from collections import Counter

import yaml

from elbench_desktop.app import api

COMMAND = [sys.executable, "-m", "elbench_desktop.cli"]


def write_bank(folder, count, open_questions=False):
    """Question n is "Question n?" and its key is A."""
    kind = {"type": "open"} if open_questions else {"choices": ["yes", "no"], "answer": "A"}
    rows = ({"id": f"q{n}", "question": f"Question {n}?", **kind} for n in range(count))
    path = folder / "bank.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def number_of(received):
    return int(re.search(r"Question (\d+)\?", received.raw.decode())[1])


def experiment(bank, *models, **fields):
    return {"models": list(models), "tests": [{"questions": str(bank)}], **fields}


def write_experiment(folder, fields):
    path = folder / "experiment.yaml"
    path.write_text(yaml.safe_dump(fields, allow_unicode=True), encoding="utf-8")
    return path


def statuses(run_id):
    return Counter(o.grade.status.value for o in api.results(run_id).outcomes.values())


def elbench(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        **options,
    )
