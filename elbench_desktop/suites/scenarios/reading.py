"""From a scenario file to a Scenario."""

import itertools
import math
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import msgspec

from elbench_desktop.core import limits
from elbench_desktop.core.calls import Message
from elbench_desktop.core.configs import load_entries
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.yaml_files import parse_yaml
from elbench_desktop.suites.rubric_files import load_rubric
from elbench_desktop.suites.scenarios.layout import (
    Globals,
    Memory,
    Opening,
    ScenarioFile,
    Settings,
    Tasks,
)
from elbench_desktop.suites.scenarios.marking import marking_notes, rubric_of
from elbench_desktop.suites.scenarios.plain_faults import naming_faults
from elbench_desktop.suites.scenarios.routes import parse_direction
from elbench_desktop.suites.scenarios.scenario import END, Agent, Route, Scenario, Script

_START = "START"
_TUTOR = re.compile("teacher|tutor|test_model|老师|教师", re.IGNORECASE)
_PUPIL = re.compile("student|pupil|learner|学生", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.。\n])")
_BORROWED_IDENTITY = re.compile("InnoSpark|启创")


def read_scenario(data: bytes, file_name: str, part_id: str, home: Path) -> Scenario:
    settings = load_entries(home, "scenarios.yaml", Settings).get(part_id, Settings())
    own_rubric = load_rubric(home, settings.rubric) if settings.rubric else None
    fields = parse_yaml(decode(data, file_name), file_name, as_typed=True)
    with naming_faults(file_name):
        if not isinstance(fields, dict):
            raise InputError(tr("it needs “agents”, “directions” and “tasks”"))
        file = msgspec.convert(fields, ScenarioFile, strict=False)
        return Scenario(
            script=_script(file, settings),
            tasks=_tasks(file.tasks),
            rubric=own_rubric or rubric_of(file.evaluation, settings.scale),
            marking_notes="" if own_rubric else marking_notes(file.evaluation),
        )


def _script(file: ScenarioFile, settings: Settings) -> Script:
    routes = _routes(file.directions, file.agents)
    speakers = _speakers(routes)
    tested = _tested(speakers, settings.tested)
    agents = {}
    for name in speakers:
        entry = file.agents[name]
        remembered = (entry.memory or Memory()).keep_turns
        agents[name] = Agent(
            role=Role.TESTED if name == tested else Role.STUDENT,
            prompt=tuple(_without_borrowed_identity(entry.prompt)),
            then=routes[name],
            keep_turns=remembered if settings.keep_turns is None else settings.keep_turns,
        )
    start = file.tasks.start_prompt
    opening = start.content if isinstance(start, Opening) else start or ""
    if not (opening or agents[speakers[0]].prompt):
        raise InputError(tr("“{name}” speaks first and has no prompt", name=speakers[0]))
    cap = settings.max_turns or (file.globals or Globals()).recursion_limit
    if tested not in speakers[:cap]:
        raise InputError(tr("the limit on turns leaves none for “{name}”", name=tested))
    if routes[speakers[-1]] == Route(END) and not any(r.keywords for r in routes.values()):
        cap = min(cap, len(speakers))
    return Script(agents=agents, first=speakers[0], opening=opening, max_turns=cap)


def _routes(directions: Iterable[str], agents: Collection[str]) -> dict[str, Route]:
    routes: dict[str, Route] = {}
    for speaker, route in map(parse_direction, directions):
        if routes.setdefault(speaker, route) != route:
            raise InputError(tr("two directions lead on from “{name}”", name=speaker))
        for name, besides in ((speaker, _START), *((target, END) for target in route.targets)):
            if name != besides and (name not in agents or name in (_START, END)):
                raise InputError(tr("a direction names “{name}”, who is not an agent", name=name))
    start = routes.get(_START, Route(END))
    if start.keywords or start.to == END:
        raise InputError(tr("it needs a direction such as “START -> teacher”"))
    return routes


def _speakers(routes: dict[str, Route]) -> list[str]:
    """The agents that the lesson can reach, the first speaker first."""
    speakers = [routes[_START].to]
    for name in speakers:
        if name not in routes:
            raise InputError(tr("no direction says who speaks after “{name}”", name=name))
        speakers += [t for t in dict.fromkeys(routes[name].targets) if t not in (END, *speakers)]
    return speakers


def _tested(speakers: list[str], chosen: str) -> str:
    if chosen and chosen not in speakers:
        raise InputError(tr("scenarios.yaml tests “{name}”, who never speaks", name=chosen))
    for candidates in (
        [name for name in speakers if name == chosen],
        speakers,
        [name for name in speakers if _TUTOR.search(name)],
        [name for name in speakers if not _PUPIL.search(name)],
    ):
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(tr("it is not clear which agent is tested, so name that one “teacher”"))


def _without_borrowed_identity(prompt: Iterable[Message]) -> Iterator[Message]:
    """ELBench's files tell every model that it is InnoSpark, one of the models compared."""
    for message in prompt:
        text = message.content
        if message.role == "system" and "InnoSpark" in text:
            text = "".join(s for s in _SENTENCE_END.split(text) if not _BORROWED_IDENTITY.search(s))
        if text.strip():
            yield Message(message.role, text.strip())


def _tasks(tasks: Tasks) -> tuple[dict[str, str], ...]:
    content = tasks.content
    if isinstance(content, dict) != (tasks.mode == "union"):
        raise InputError(
            tr("“mode: iter” takes a list of tasks, and “mode: union” a list for each variable")
        )
    count = math.prod(map(len, content.values())) if isinstance(content, dict) else len(content)
    if not content or not count:
        raise InputError(tr("it holds no tasks"))
    if count > limits.QUESTIONS:
        raise InputError(tr("it comes to more than {limit:,} tasks", limit=limits.QUESTIONS))
    if isinstance(content, dict):
        rows = itertools.product(*content.values())
        return tuple(dict(zip(content, row, strict=True)) for row in rows)
    variables = {name for task in content for name in task}
    for number, task in enumerate(content, 1):
        if missing := variables - task.keys():
            raise InputError(tr("task {number} has no “{name}”", number=number, name=min(missing)))
    return tuple(content)
