"""A scenario file, a teacher's own or one of ELBench's, as items to run."""

from pathlib import Path

from msgspec.structs import replace

from elbench_desktop.core import limits
from elbench_desktop.core.experiment import ScenarioTest
from elbench_desktop.core.files import read_bytes
from elbench_desktop.core.items import Module, Part, Selection
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.sampling import sample, sample_notes
from elbench_desktop.suites.scenarios.items import items_of
from elbench_desktop.suites.scenarios.reading import read_scenario
from elbench_desktop.suites.scenarios.scenario import Scenario
from elbench_desktop.suites.scenarios.tutoring import scenario_of
from elbench_desktop.suites.scenarios.tutoring_file import read_tutoring


def select_scenario(test: ScenarioTest, seed: int, home: Path) -> Selection:
    path = test.scenario
    own = read_tutoring(path, home)
    scenario = scenario_of(own) if own else elbench_scenario(path, home)
    # Files in different folders may share a name, and a sample must not depend on the folder.
    part_id = f"{path.name}:{digest(scenario.tasks)[:8]}"
    every, rubrics = items_of(scenario, part_id)
    if own:
        every = tuple(replace(item, topic=item.metadata["variables"]["name"]) for item in every)
    items = sample(every, test.max_samples, seed)
    part = Part(
        id=part_id,
        title=own.title if own else path.stem,
        suite="scenario",
        module=Module("scenarios", tr("Tutoring")),
        source_file=path.name,
        weight=len(every),
    )
    notes = sample_notes(path.name, len(items), len(every))
    return Selection(parts=(part,), items=items, rubrics=rubrics, notes=notes)


def elbench_scenario(path: Path, home: Path) -> Scenario:
    data = read_bytes(path, limits.QUESTION_FILE_BYTES)
    return read_scenario(data, path.name, path.name, home)
