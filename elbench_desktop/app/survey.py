"""What a ready-made test would ask, for choosing among its modules and sizes."""

from dataclasses import dataclass
from pathlib import Path

from elbench_desktop.app.selections import select
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.suites.elbench.benchmark import Benchmark
from elbench_desktop.suites.sampling import SIZES, narrow
from elbench_desktop.suites.starter import starter_inventory


@dataclass(frozen=True)
class Survey:
    in_scope: tuple[InstalledFile, ...]
    chosen: tuple[InstalledFile, ...]  # what the test's modules and filters leave
    counts: dict[str, int]  # the questions asked at each size; empty if there are none
    problem: str = ""  # with the test's modules or filters

    @property
    def installed(self) -> bool:
        return any(file.count for file in self.in_scope)


def survey(test: SuiteTest, home: Path) -> Survey:
    inventory = starter_inventory if test.suite == "starter" else Benchmark(home).inventory
    whole = SuiteTest(suite=test.suite, scope=test.scope)
    unsampled = test.model_copy(update={"size": "full", "max_samples": None})
    in_scope = inventory(whole)
    try:
        chosen = in_scope if unsampled == whole else inventory(unsampled)
        if not any(file.count for file in chosen):
            return Survey(in_scope, chosen, {})
        every = select(unsampled, 0, home)
    except InputError as error:
        return Survey(in_scope, (), {}, str(error))
    sized = {size: test.model_copy(update={"size": size}) for size in SIZES}
    counts = {size: len(narrow(every.items, every.parts, one, 0)) for size, one in sized.items()}
    return Survey(in_scope, chosen, counts)
