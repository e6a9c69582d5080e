"""Small experiments, and running them through the API or the real command."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

import yaml

from elbench_desktop.app import api
from elbench_desktop.app.experiments import parse_experiment

COMMAND = [sys.executable, "-m", "elbench_desktop.cli"]
MOCK = {"provider": "mock", "model": "mock.default"}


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


def planned(fields):
    with api.Workspace() as workspace:
        return workspace.plan(parse_experiment(fields))


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def best_verdict(received, end="maximum"):
    """A judge's reply that gives every criterion its maximum, or its minimum."""

    def filled(schema):
        if "properties" in schema:
            return {name: filled(part) for name, part in schema["properties"].items()}
        if schema.get("type") == "boolean":
            return end == "maximum"
        return schema.get(end, schema.get("enum", ["Fine."])[0])

    return json.dumps(filled(received.body["response_format"]["json_schema"]["schema"]))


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
