"""The starter pack: model-written tests that come with the app and need no download."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.core.items import Item, Module, Part, Selection
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.yaml_files import read_yaml
from elbench_desktop.suites.elbench.registry import ModuleEntry, folded_name, unknown_name
from elbench_desktop.suites.questions.bank import read_bank
from elbench_desktop.suites.questions.selection import question_item
from elbench_desktop.suites.rubric_files import load_rubric
from elbench_desktop.suites.sampling import in_dimensions, narrow, sample_notes
from elbench_desktop.suites.scenarios.items import items_of
from elbench_desktop.suites.scenarios.scenario import Scenario, Script

_TITLES = {"en": "{}", "zh": "{} (Chinese)"}
_UNMARKED = Rubric(title="", brief="", criteria=())


class _Task(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    module: str
    rubric: str = ""
    score_if_blocked: float | None = None


class _Lessons(Struct, frozen=True, forbid_unknown_fields=True):
    script: Script
    tasks: tuple[dict[str, str], ...]


class _File(Struct, frozen=True):
    part: Part
    items: Sequence[Item]


def starter_inventory(test: SuiteTest | None = None) -> tuple[InstalledFile, ...]:
    """The files that a test covers, or all of them."""
    return tuple(
        InstalledFile(
            part=file.part,
            count=len(file.items),
            needs_judge=any(item.grader.needs for item in file.items),
        )
        for file in _covered(test or SuiteTest(suite="starter"))
    )


def select_starter(test: SuiteTest, seed: int, home: Path) -> Selection:
    files = _covered(test)
    every = in_dimensions([item for file in files for item in file.items], test.dimensions)
    items = narrow(every, (file.part for file in files), test, seed)
    sampled = {item.part for item in items}
    rubrics = {item.grader.params["rubric"] for item in items if item.grader.kind == "rubric"}
    return Selection(
        parts=tuple(file.part for file in files if file.part.id in sampled),
        items=items,
        rubrics={name: load_rubric(home, name) for name in sorted(rubrics)},
        notes=(
            tr(
                "The starter pack is model-written and has not been reviewed by teachers. "
                "Its scores cannot be compared with ELBench's."
            ),
            *sample_notes(tr("the starter pack"), len(items), len(every)),
        ),
    )


def _covered(test: SuiteTest) -> list[_File]:
    modules = convert(read_yaml(shipped("configs", "modules.yaml")), dict[str, ModuleEntry])
    every = list(_files(modules))
    chosen = {f.part.id for f in every if test.scope != "english" or f.part.language == "en"}
    module_names = {key: (key, m.title, *m.aliases) for key, m in modules.items()}
    by_module = {f.part.id: module_names[f.part.module.id] for f in every}
    by_file = {f.part.id: (f.part.subset, f.part.id, f.part.source_file) for f in every}
    by_task = {f.part.id: (f.part.task, f.part.subset) for f in every}
    chosen &= _named("modules", test.modules, by_module)
    chosen &= _named("files", test.files, by_file) & _named("subsets", test.subsets, by_task)
    if not chosen:
        raise InputError(
            tr(
                "The starter pack has no tests that fit this scope and these modules, files "
                "and subsets. Leave one of those settings out."
            )
        )
    return [file for file in every if file.part.id in chosen]


def _named(field: str, wanted: Sequence[str], names: Mapping[str, Sequence[str]]) -> set[str]:
    """The parts that go by any of the wanted names. No names means all."""
    found: set[str] = set()
    for name in wanted:
        parts = {
            part for part, known in names.items() if folded_name(name) in map(folded_name, known)
        }
        if not parts:
            raise unknown_name(field, name, dict.fromkeys(known[0] for known in names.values()))
        found |= parts
    return found or set(names)


def _files(modules: dict[str, ModuleEntry]) -> Iterator[_File]:
    folder = shipped("data", "starter")
    for name, task in convert(read_yaml(folder / "tasks.yaml"), dict[str, _Task]).items():
        for language, title in _TITLES.items():
            for path in (folder / language).glob(f"{name}.*"):
                part_id = f"starter_{language}_{name}"
                items = [_as_task(item, task) for item in _read(path, part_id, language)]
                part = Part(
                    id=part_id,
                    title=title.format(task.title),
                    suite="starter",
                    module=Module(task.module, modules[task.module].title),
                    source_file=f"{language}/{path.name}",
                    subset=f"{language}_{name}",
                    task=name,
                    language=language,
                    weight=len(items),
                )
                yield _File(part, items)


def _read(path: Path, part_id: str, language: str) -> Sequence[Item]:
    if path.suffix == ".jsonl":
        return [question_item(question, part_id, language) for question in read_bank(path).items]
    lessons = convert(read_yaml(path), _Lessons)
    # The task names the rubric, so that a school can replace it like any other.
    scenario = Scenario(script=lessons.script, tasks=lessons.tasks, rubric=_UNMARKED)
    items, _ = items_of(scenario, part_id)
    return [replace(i, topic=task["topic"]) for i, task in zip(items, lessons.tasks, strict=True)]


def _as_task(item: Item, task: _Task) -> Item:
    marking = {"rubric": task.rubric} if item.grader.kind == "rubric" else {}
    return replace(
        item,
        grader=replace(item.grader, params=item.grader.params | marking),
        metadata=item.metadata | {"origin": "model-written"},
        score_if_blocked=task.score_if_blocked,
    )
