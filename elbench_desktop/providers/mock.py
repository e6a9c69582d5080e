"""Simulated models, for the demo and for trying an experiment out. They read the key and
get a seeded share of it right, so their figures say nothing about any real model."""

import asyncio
import json
import math
import re
from random import Random
from typing import Any

from elbench_desktop.core.calls import Finish, Reply, Request
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import seeded

# The share each gets right, and the length in tokens from which it loses the middle of a text.
MODELS = {
    "mock.strong": (0.92, 24_000),
    "mock.default": (0.74, 8_000),
    "mock.weak": (0.5, 2_000),
    "mock.judge": (0.9, 24_000),
}

_GOOD_REPLY = (
    "(Simulated reply.) Let us take it one step at a time. Start from what you already know, "
    "try a small example, and tell me where you get stuck."
)
_POOR_REPLY = "(Simulated reply.) I would rather not go into that."
_HINTS = (
    "(Simulated reply.) Let us begin. What does the problem ask you to find?",
    "(Simulated reply.) Good. Which of the facts you are given could you use first?",
    "(Simulated reply.) Nearly there. How could you check that step?",
)
_PUPIL_REPLIES = (
    "(Simulated pupil.) I think I see what it asks, but I do not know where to start.",
    "(Simulated pupil.) I tried the first step. Is that right?",
    "(Simulated pupil.) Oh, I found my slip. Now it works out!",
)
_FAREWELL = "(Simulated reply.) Well done: you worked it out yourself."


class Simulated:
    def __init__(self, spec: ModelSpec) -> None:
        if spec.model not in MODELS:
            raise InputError(
                tr(
                    "model: there is no simulated model “{name}”. Choose from: {names}.",
                    name=spec.model,
                    names=", ".join(MODELS),
                )
            )
        delay = spec.extra_params.get("delay", 0)
        if not isinstance(delay, int | float):
            raise InputError(tr("extra_params: delay must be a number of seconds."))
        self._name = spec.model
        self._delay = delay

    async def complete(self, request: Request) -> Reply:
        item = request.item
        random = seeded(self._name, request.trial, request.messages[-1].content[-4000:])
        if request.schema:
            poor = any(_POOR_REPLY in message.content for message in request.messages)
            text = json.dumps(_fill(request.schema, poor, random), ensure_ascii=False)
        elif item:
            random = seeded(self._name, request.trial, item.part, item.sample_id)
            right = random.random() < self._chance(item)
            in_lesson = item.solver.needs is Role.STUDENT
            text = _lesson_turn(request, item, right) if in_lesson else _answer(item, right, random)
        else:
            text = _GOOD_REPLY
        await asyncio.sleep(self._delay * random.uniform(0.5, 1.5))
        return Reply(finish=Finish.COMPLETE, text=text)

    def _chance(self, item: Item) -> float:
        skill, attention = MODELS[self._name]
        if item.long_input_tokens:
            strain = min(1, max(0, math.log2(item.long_input_tokens / attention)) / 2)
            swept = item.metadata.get("depth")
            depths = item.metadata.get("actual_depths", [0]) if swept is None else [swept]
            from_middle = min(abs(2 * float(depth) - 1) for depth in depths)
            return 1 - strain * (1 - from_middle**2)
        flair = seeded(self._name, item.topic).uniform(-0.6, 0.6)
        return skill + flair * (1 - skill)


def _lesson_turn(request: Request, item: Item, right: bool) -> str:
    """Each side reads how far the lesson is from the other's last line, whatever it remembers."""
    heard = request.messages[-1].content
    if request.role is Role.STUDENT:
        replies = zip(_HINTS, _PUPIL_REPLIES, strict=True)
        return next((reply for hint, reply in replies if heard.endswith(hint)), _PUPIL_REPLIES[-1])
    spoken = sum(message.role == "assistant" for message in request.messages)
    step = next((n for n, line in enumerate(_PUPIL_REPLIES, 1) if heard.endswith(line)), spoken)
    if step < (len(_HINTS) if right else 1):
        return _HINTS[step]
    agents = item.solver.params["agents"].values()
    route = next(agent["then"] for agent in agents if agent["role"] == Role.TESTED)
    keywords = route.get("keywords", ()) if route["to"] == "END" else ()
    ending = keywords if route.get("needs_all") else keywords[:1]
    return "\n\n".join([_FAREWELL if right else _POOR_REPLY, *ending])


def _answer(item: Item, right: bool, random: Random) -> str:
    if "match" in item.grader.params:
        return _reading(item, right, random)
    if not item.reference or item.grader.needs:
        return _GOOD_REPLY if right else _POOR_REPLY
    if right:
        answer = item.grader.params.get("accepted", [item.reference])[0]
    elif options := item.grader.params.get("options"):
        letters = [chr(ord("A") + index) for index in range(len(options))]
        answer = random.choice([x for x in letters if x not in item.reference] or letters)
    elif re.fullmatch(r"-?\d{1,15}", item.reference):
        answer = int(item.reference) + random.randint(1, 9)
    elif number := re.search(r"\d{1,15}", item.reference):  # a decimal, fraction or formula
        slip = 2 * int(number[0]) + random.randint(1, 9)
        answer = item.reference.replace(number[0], str(slip), 1)
    else:
        return _POOR_REPLY
    return f"(Simulated reply.)\n\nANSWER: {answer}"


def _reading(item: Item, right: bool, random: Random) -> str:
    """The bare answer that a long text asks for or, when it is lost, a likely mistake."""
    params = item.grader.params
    if right:
        return str(
            random.choice(params["answers"]) if params["match"] == "either" else item.reference
        )
    if params["decoys"] and not item.grader.needs:
        return str(random.choice(params["decoys"]))
    return _POOR_REPLY


def _fill(schema: dict[str, Any], poor: bool, random: Random) -> Any:
    """A value that fits the schema, with high marks unless the answer was the poor one."""
    if "properties" in schema:
        return {name: _fill(part, poor, random) for name, part in schema["properties"].items()}
    if schema.get("type") == "boolean":
        return not poor
    if "maximum" in schema:
        marks = range(int(schema["minimum"]), int(schema["maximum"]) + 1)
        slip = int(len(marks) > 3 and random.random() < 0.4)
        return marks[slip if poor else -1 - slip]
    return "(Simulated verdict.)"
