"""Which suite selects each kind of test, and which solver runs each kind of item."""

from collections.abc import Mapping
from pathlib import Path

from elbench_desktop.core.calls import Ask
from elbench_desktop.core.experiment import (
    HaystackTest,
    QuestionsTest,
    ScenarioTest,
    SuiteTest,
    Test,
)
from elbench_desktop.core.items import Item, Selection
from elbench_desktop.core.marks import Solver, Transcript
from elbench_desktop.suites.haystack.solver import HaystackSolver
from elbench_desktop.suites.scenarios.solver import solve_dialogue
from elbench_desktop.suites.single_turn import solve_given, solve_question


def select(test: Test, seed: int, home: Path) -> Selection:
    match test:
        case SuiteTest(suite="starter"):
            from elbench_desktop.suites.starter import select_starter

            return select_starter(test, seed, home)
        case SuiteTest():
            from elbench_desktop.suites.elbench.benchmark import Benchmark

            return Benchmark(home).select(test, seed)
        case QuestionsTest():
            from elbench_desktop.suites.questions.selection import select_questions

            return select_questions(test, seed, home)
        case ScenarioTest():
            from elbench_desktop.suites.scenarios.selection import select_scenario

            return select_scenario(test, seed, home)
        case HaystackTest():
            from elbench_desktop.suites.haystack.selection import select_haystack

            return select_haystack(test, seed, home)


def solver(documents: Mapping[str, str]) -> Solver:
    by_kind: dict[str, Solver] = {
        "question": solve_question,
        "given": solve_given,
        "dialogue": solve_dialogue,
        "haystack": HaystackSolver(documents),
    }

    async def solve(item: Item, ask: Ask) -> Transcript:
        return await by_kind[item.solver.kind](item, ask)

    return solve
