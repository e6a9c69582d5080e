"""How often the rule graders agree with other people's labels, and how long a mark takes.

    python -m tests.benchmarks.graders [--held-out] [--misses KIND]

Rows are split by a hash of their id. Misses are shown for the tuning part alone.
"""

import argparse
import asyncio
import hashlib
import json
import sys
import time
from collections import defaultdict

from elbench_desktop.graders.registry import Graders
from tests.support.marking import Judges, answered, question
from tests.support.shared import SHARED_DATA

TUNING_PERCENT = 60


def labelled_rows(held_out):
    for path in sorted((SHARED_DATA / "graders").glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                bucket = int(hashlib.sha256(row["id"].encode()).hexdigest(), 16) % 100
                if (bucket >= TUNING_PERCENT) == held_out:
                    yield row


def item_of(row):
    kind, key, prompt = row["kind"], row["reference"], row["question"]
    if kind == "ifeval":
        return question(
            kind, "", prompt, instructions=key["instruction_id_list"], kwargs=key["kwargs"]
        )
    accepted = key.split("/") if row["id"].startswith("evouna") else [key]
    return question(kind, key, prompt, options=row["choices"] or [], accepted=accepted)


async def agreement(graders, held_out, show_misses):
    outcomes = defaultdict(list)
    for row in labelled_rows(held_out):
        grade = await graders.grade(item_of(row), answered(row["response"]), Judges())
        outcomes[row["kind"]].append((row["correct"], grade.passed))
        if grade.passed != row["correct"] and row["kind"] in show_misses:
            key, end = str(row["reference"])[:110], row["response"][-220:]
            print(f"label {row['correct']} key {key!r} read {grade.read_as[:90]!r} | {end!r}")
    print(f"{'kind':<14}{'rows':>6}{'agreement':>11}{'wrong accepted':>20}{'unmarked':>10}")
    for kind, pairs in outcomes.items():
        agreed = sum(label == passed for label, passed in pairs) / len(pairs)
        wrong = [bool(passed) for label, passed in pairs if not label]
        accepted = f"{sum(wrong)}/{len(wrong)} = {sum(wrong) / len(wrong):.1%}"
        unmarked = sum(passed is None for _, passed in pairs)
        print(f"{kind:<14}{len(pairs):>6}{agreed:>11.1%}{accepted:>20}{unmarked:>10}")


async def speed(graders, repeats=5_000):
    working = "Let us weigh each of the statements in turn. " * 22
    for item, ending in (
        (question("choice", "B", options=list("wxyz")), "\nANSWER: B"),
        (question("math", "42"), "\n\\boxed{42}"),
    ):
        transcript, judges = answered(working + ending), Judges()
        start = time.process_time()
        for _ in range(repeats):
            await graders.grade(item, transcript, judges)
        each = (time.process_time() - start) / repeats
        print(f"{item.grader.kind}: {each * 1000:.3f} ms of CPU for a reply of 1 KB")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--held-out", action="store_true")
    part.add_argument("--misses", nargs="+", default=[], metavar="KIND")
    options = parser.parse_args()
    if not (SHARED_DATA / "graders").is_dir():
        sys.exit("The labelled replies are not part of the project, and were not found beside it.")
    graders = Graders({})
    try:
        await agreement(graders, options.held_out, options.misses)
        await speed(graders)
    finally:
        await graders.aclose()


if __name__ == "__main__":
    asyncio.run(main())
