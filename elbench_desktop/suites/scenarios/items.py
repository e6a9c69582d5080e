"""One item for each task of a scenario."""

import re
from collections.abc import Mapping

from msgspec import to_builtins
from msgspec.structs import replace

from elbench_desktop.core.calls import Message
from elbench_desktop.core.items import Item, Role, Step
from elbench_desktop.core.rubrics import Rubric
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.scenarios.scenario import Scenario, Script

_GAP = re.compile(r"\{(?:task\.)?([^{}]+)\}")
_PROBLEM_VARIABLES = ("question", "query", "problem")


def items_of(scenario: Scenario, part_id: str) -> tuple[tuple[Item, ...], dict[str, Rubric]]:
    """With their rubric, by the name that they call it."""
    rubric = f"scenario-{digest(to_builtins(scenario.rubric, str_keys=True))[:12]}"
    has_pupil = any(agent.role is Role.STUDENT for agent in scenario.script.agents.values())
    items = []
    for number, task in enumerate(scenario.tasks, 1):
        script = _script_for(scenario.script, scenario.texts | task)
        details = "\n".join(f"{name}: {value}" for name, value in task.items())
        notes = [_filled(scenario.marking_notes, task)]
        if has_pupil:  # the profile may stand in the pupil's prompt alone, which no judge sees
            notes.append(f"The pupil and the problem of this lesson:\n{details}")
        marking = {"rubric": rubric, "guidance": "\n\n".join(filter(None, notes))}
        items.append(
            Item(
                sample_id=f"{part_id}-{number}",
                part=part_id,
                prompt=_question(script) or details,
                solver=Step("dialogue", to_builtins(script), Role.STUDENT if has_pupil else None),
                grader=Step("rubric", marking, Role.JUDGE),
                metadata={"variables": task},
                cluster=f"{part_id}:{digest(_problem(scenario.script, task))[:12]}",
            )
        )
    return tuple(items), {rubric: scenario.rubric}


def _filled(text: str, task: Mapping[str, str]) -> str:
    """One pass, so that braces in a task's own text stay as they are."""
    return _GAP.sub(lambda gap: task.get(gap[1], gap[0]), text)


def _script_for(script: Script, task: Mapping[str, str]) -> Script:
    agents = {
        name: replace(
            agent, prompt=tuple(Message(m.role, _filled(m.content, task)) for m in agent.prompt)
        )
        for name, agent in script.agents.items()
    }
    return replace(script, agents=agents, opening=_filled(script.opening, task))


def _question(script: Script) -> str:
    prompt = script.agents[script.tutor].prompt
    asked = [message.content for message in prompt if message.role == "user"]
    return "\n\n".join(filter(None, [*asked, script.opening]))


def _problem(script: Script, task: Mapping[str, str]) -> object:
    """What lessons have in common when they teach one problem to different pupils."""
    named = [task[name] for name in _PROBLEM_VARIABLES if name in task]
    return named or [task[gap] for gap in _GAP.findall(script.opening) if gap in task] or task
