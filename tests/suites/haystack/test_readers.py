"""Whole runs against readers on loopback, who are given nothing but the prompt."""

import re
from collections import defaultdict
from statistics import fmean

import pytest

from elbench_desktop.app import api
from elbench_desktop.stats.grids import grids
from elbench_desktop.suites.haystack.tasks.registry import TASKS
from tests.support import reader


def run(models, language="en", **settings):
    tests = [{"haystack": {"task": task, "language": language, **settings}} for task in TASKS]
    return api.results(api.run({"models": models, "tests": tests}).id)


def scores(results, model):
    by_task = defaultdict(list)
    for attempt, outcome in results.outcomes.items():
        if attempt.model_id == model:
            part = results.plan.items[attempt.position].part
            by_task[results.plan.parts[part].task].append(outcome.grade.score)
    return {task: fmean(marks) for task, marks in by_task.items()}


def rows(results, model):
    """For each task, the scores down the heatmap's last column."""
    drawn = {grid.id: grid for grid in grids(results)}
    found = {}
    for part in results.plan.parts.values():
        grid = drawn[f"depths:{part.id}:{model}"]
        cells = (grid.cells[row, len(grid.columns) - 1] for row in range(len(grid.rows)))
        found[part.task] = [cell.score.value for cell in cells]
    return found


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_reader_gets_everything_right_and_all_models_sit_the_same_tests(serve, language):
    servers = [serve(lambda received: reader.read(received.prompt)) for _ in range(2)]
    models = [servers[0].model("one"), servers[1].model("two", system_prompt="Be brief.")]
    results = run(models, language, context_lengths=[1000], trials_per_cell=2)
    assert scores(results, "one") == scores(results, "two") == dict.fromkeys(TASKS, 1)
    first, second = (sorted(r.prompt for r in server.received) for server in servers)
    assert first == second
    assert len(set(first)) == len(first) == 110
    assert servers[1].received[0].body["messages"][0]["content"] == "Be brief."


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_reader_without_the_text_gets_no_more_than_chance(serve, language):
    def question(received):
        return reader.split(received.prompt)[1]

    blind = {
        "tries": lambda received: reader.answer("", question(received)),
        "echoes": question,
        "guesses": lambda received: "8",
        "copies": lambda received: " ".join(re.findall(reader.NAME, question(received))) or "3",
    }
    models = [serve(respond).model(name) for name, respond in blind.items()]
    grid = {"context_lengths": [1000], "depth_percents": [0.5], "trials_per_cell": 9}
    results = run(models, language, **grid)
    chance = dict.fromkeys(TASKS, 0) | {"counting": 1 / 9, "absent": 1 / 2}
    for name in blind:
        got = scores(results, name)
        assert {task: got[task] for task in TASKS if got[task] > chance[task]} == {}, name


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_reader_who_loses_the_middle_shows_it_in_the_heatmap(serve, language):
    def respond(received):
        text, question = reader.split(received.prompt)
        return reader.answer(text[: len(text) // 4] + "\n" + text[-len(text) // 4 :], question)

    grid = {"context_lengths": [4000], "depth_percents": [0, 0.5, 1]}
    results = run([serve(respond).model()], language, **grid)
    for task, (start, middle, end) in rows(results, "local").items():
        assert start == end > middle, task
        assert middle == (start / 2 if task == "absent" else 0), task


def test_the_weak_simulated_model_loses_the_middle_of_every_task():
    models = [
        {"id": name, "provider": "mock", "model": f"mock.{name}"} for name in ("strong", "weak")
    ]
    results = run(models, context_lengths=[1000, 9000], depth_percents=[0, 0.5, 1])
    assert scores(results, "strong") == dict.fromkeys(TASKS, 1)
    for task, (start, middle, end) in rows(results, "weak").items():
        assert start == end > middle == 0, task


def test_the_simulated_judge_marks_every_task():
    weak, judge = ({"id": n, "provider": "mock", "model": f"mock.{n}"} for n in ("weak", "judge"))
    grid = {"context_lengths": [1000, 9000], "depth_percents": [0.5]}
    tests = [{"haystack": {"task": t, "scoring": {"method": "judge"}, **grid}} for t in TASKS]
    run_id = api.run({"models": [weak], "judge": judge, "tests": tests}).id
    assert scores(api.results(run_id), "weak") == dict.fromkeys(TASKS, 0.5)
