"""Synthetic Results, for testing whatever shows or exports them."""

import random

from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.items import Item, Module, Part, Step
from elbench_desktop.core.marks import Grade, Status, Transcript, Turn
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Results, RunInfo, RunState, Usage

TOPICS = ("Algebra", "Biology", "Geography", "History")


def make_part(id="quiz", module="general", **fields):
    defaults = {"title": id.title(), "suite": "questions", "source_file": f"{id}.jsonl"}
    return Part(id=id, module=Module(module, module.title()), **defaults | fields)


def make_items(count, part="quiz", topics=TOPICS, **fields):
    return [
        Item(
            **{
                "sample_id": f"q{n}",
                "part": part,
                "prompt": f"What is {n} + {n}?",
                "reference": str(2 * n),
                "topic": topics[n % len(topics)],
                "solver": Step("question"),
                "grader": Step("math"),
            }
            | fields
        )
        for n in range(count)
    ]


def haystack_items(lengths=(1000, 4000, 16000), depths=(0, 0.5, 1), part="haystack"):
    return [
        Item(
            sample_id=f"{length}-{depth}",
            part=part,
            prompt="What is the code word?",
            reference="heron",
            solver=Step("haystack"),
            grader=Step("needle"),
            cluster="heron",
            metadata={
                "context_length": length,
                "depth": depth,
                "needle_texts": ["The code word is heron."],
            },
        )
        for length in lengths
        for depth in depths
    ]


def make_results(
    marks, *, items=None, parts=None, state=RunState.FINISHED, trials=1, judge=(), notes=()
):
    """`marks` maps a model's id to its marks, item by item and within an item trial by trial.

    A mark is a score from 0 to 1, a Status, a Grade, or None for an answer still to come.
    A model or judge whose id starts with "mock" is simulated.
    """
    if items is None:
        items = make_items(max(map(len, marks.values())) // trials)
    if parts is None:
        parts = [
            make_part(id, suite="haystack", module=id) if id == "haystack" else make_part(id)
            for id in dict.fromkeys(item.part for item in items)
        ]
    experiment = Experiment(
        name="Autumn shortlist",
        models=[_spec(id) for id in marks],
        judge=[_spec(id) for id in judge],
        tests=[{"questions": "quiz.jsonl"}],
        trials=trials,
    )
    plan = Plan(experiment, {part.id: part for part in parts}, tuple(items), notes=tuple(notes))
    usage = Usage(cost_usd=0.001, latency_ms=800, input_tokens=50, output_tokens=20)
    outcomes = {
        Attempt(n // trials, model, n % trials + 1): Outcome(_grade(mark), usage, 1.8e9 + n)
        for model, own in marks.items()
        for n, mark in enumerate(own)
        if mark is not None
    }
    info = RunInfo(
        id="run-1",
        name=experiment.name,
        created=1.8e9,
        state=state,
        model_ids=tuple(marks),
        done=len(outcomes),
        total=plan.attempt_count,
        cost_usd=0.001 * len(outcomes),
    )
    return Results(info, plan, outcomes)


def random_results(strengths, count=40, *, items=None, unmarked=0.0, seed=1, **settings):
    """`strengths` maps a model's id to its chance of a right answer."""
    items = make_items(count) if items is None else items
    draw = random.Random(seed).random
    marks = {
        model: [Status.CUT_OFF if draw() < unmarked else float(draw() < chance) for _ in items]
        for model, chance in strengths.items()
    }
    return make_results(marks, items=items, **settings)


def make_transcripts(results, response="The answer is 4."):
    items = results.plan.items
    return {
        attempt: Transcript(
            (Turn("user", items[attempt.position].prompt), Turn("tested", response))
        )
        for attempt in results.outcomes
    }


def no_transcripts(attempts):
    return {}


def _spec(id):
    if id.startswith("mock"):
        return {"provider": "mock", "model": id}
    return {"provider": "openai_compatible", "model": id, "base_url": "http://127.0.0.1:1/v1"}


def _grade(mark):
    if isinstance(mark, Grade):
        return mark
    if isinstance(mark, Status):
        return Grade(status=mark, reason="The reply could not be marked.")
    return Grade(status=Status.GRADED, score=float(mark), passed=mark >= 0.6, read_as="4")
