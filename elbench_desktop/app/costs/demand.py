"""The calls that an item makes, and their sizes in our tokens, when replies are short or long."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from statistics import fmean
from typing import NamedTuple

from msgspec import convert

from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.room import DEFAULT_ROOM, rough_tokens
from elbench_desktop.graders.rubric.prompt import judge_messages
from elbench_desktop.suites.scenarios.scenario import END, Script


class Case(IntEnum):
    LOW = 0
    LIKELY = 1
    HIGH = 2


# Assumed averages over a run, in tokens, for each Case. Nothing tells which models think.
_ANSWER = {
    "choice": (1, 150, 600),
    "multi_choice": (1, 150, 600),
    "short_text": (1, 80, 400),
    "math": (1, 500, 2000),
    "needle": (1, 60, 400),
}
_OPEN_ANSWER = (5, 500, 1500)
_TURN = {Role.TESTED: (5, 250, 700), Role.STUDENT: (5, 80, 300)}
_VERDICT = (5, 150, 400)
_THINKING = (0, 500, 2500)
_THINKING_IN_MATHS = (0, 2000, 12000)
_TOKENS_PER_ROUGH_TOKEN = (0.5, 1.0, 1.5)
_TOKENS_PER_COUNTED_TOKEN = (0.85, 1.05, 1.35)
_CHAT_MARKS = (0, 20, 100)
_READ_OUT = (0, 0.03, 1)  # the share of answers that no rule can read, so that a judge does
_READ_OUT_KINDS = ("choice", "multi_choice", "short_text", "math")
_SHORT_BRIEF = 300  # a judge's instructions where there is no rubric
_FENCE = 35


class Need(NamedTuple):
    role: Role
    sent: float
    written: float  # thinking included
    room: int = DEFAULT_ROOM
    times: float = 1
    whole_panel: bool = True  # else the first judge alone


class Batch(NamedTuple):
    """Items so alike that one can stand for all."""

    items: list[Item]
    size: float  # the mean of their questions, in rough tokens


def batches(plan: Plan) -> list[Batch]:
    alike: defaultdict[object, list[tuple[Item, int]]] = defaultdict(list)
    for item in plan.items:
        params = item.solver.params
        size = rough_tokens(params.get("text", item.prompt) + params.get("system", ""))
        own = item.sample_id if item.solver.kind == "dialogue" else item.long_input_tokens
        marking = (item.grader.kind, item.grader.params.get("rubric"))
        key = (item.part, marking, params.get("max_tokens"), own, size.bit_length())
        alike[key].append((item, size))
    return [
        Batch([item for item, _ in group], fmean(size for _, size in group))
        for group in alike.values()
    ]


def needs(plan: Plan, batch: Batch, case: Case, longest_answer: int) -> list[Need]:
    """Of one attempt, by a model that may write `longest_answer` tokens."""
    item = batch.items[0]
    kind = item.grader.kind
    if item.solver.kind == "dialogue":
        asked, work = _dialogue(convert(item.solver.params, Script), case, longest_answer)
    else:
        answer = _ANSWER.get(kind, _OPEN_ANSWER)[case]
        thinking = (_THINKING_IN_MATHS if kind == "math" else _THINKING)[case]
        counted = item.long_input_tokens * _TOKENS_PER_COUNTED_TOKEN[case]
        room = item.solver.params.get("max_tokens") or DEFAULT_ROOM
        asked = [Need(Role.TESTED, counted or _sent(batch.size, case), answer + thinking, room)]
        work = min(answer, longest_answer)
        if item.solver.kind == "given":
            work = fmean(_sent(rough_tokens(i.solver.params["answer"]), case) for i in batch.items)
    verdict = _VERDICT[case] + _THINKING[case]
    brief = _sent(_SHORT_BRIEF + batch.size, case) + work
    if kind == "rubric":
        asked.append(Need(Role.JUDGE, _sent(_rubric_size(plan, batch), case) + work, verdict))
    elif item.grader.needs is Role.JUDGE:
        asked.append(Need(Role.JUDGE, brief, verdict))
    elif kind in _READ_OUT_KINDS:
        quote = _VERDICT[case] + _THINKING[min(case, Case.LIKELY)]  # copying needs little thought
        asked.append(Need(Role.JUDGE, brief, quote, times=_READ_OUT[case], whole_panel=False))
    return asked


def _sent(rough: float, case: Case) -> float:
    return rough * _TOKENS_PER_ROUGH_TOKEN[case] + _CHAT_MARKS[case]


def _rubric_size(plan: Plan, batch: Batch) -> float:
    rubric = plan.rubrics[batch.items[0].grader.params["rubric"]]
    some = batch.items[:: len(batch.items) // 20 + 1]
    sent = (judge_messages(rubric, item, Transcript(())) for item in some)
    return fmean(sum(rough_tokens(message.content) for message in each) for each in sent)


def _dialogue(script: Script, case: Case, longest_answer: int) -> tuple[list[Need], float]:
    """Its turns, and how much a judge then has to read."""

    @cache
    def briefing(speaker: str) -> float:
        texts = (script.opening, *(message.content for message in script.agents[speaker].prompt))
        return _sent(sum(map(rough_tokens, texts)), case)

    asked: list[Need] = []
    said: list[int] = []
    for speaker in _speakers(script, case):
        agent = script.agents[speaker]
        turn = _TURN[agent.role][case]
        remembered = sum(said[-(2 * agent.keep_turns + 1) :])
        asked.append(Need(agent.role, briefing(speaker) + remembered, turn + _THINKING[case]))
        said.append(min(turn, longest_answer) if agent.role is Role.TESTED else turn)
    return asked, briefing(script.tutor) + sum(said) + _FENCE * len(said)


def _speakers(script: Script, case: Case) -> Iterator[str]:
    """The shortest lesson ends at its first chance; the others go on while they can."""
    speaker = script.first
    for turn in range(1, script.max_turns + 1):
        agent = script.agents[speaker]
        if turn == script.max_turns and agent.role is not Role.TESTED:
            return
        yield speaker
        onward = [target for target in agent.then.targets if target != END]
        if not onward or (case is Case.LOW and END in agent.then.targets):
            return
        speaker = onward[-1]
