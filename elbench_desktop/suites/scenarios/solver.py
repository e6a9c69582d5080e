"""The solver that plays a scenario out, turn by turn."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import convert

from elbench_desktop.core.calls import Ask, Finish, Message, Reply
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.suites.languages import CHINESE
from elbench_desktop.suites.scenarios.endings import next_speaker
from elbench_desktop.suites.scenarios.scenario import END, Script


class Said(NamedTuple):
    speaker: str
    text: str


async def solve_dialogue(item: Item, ask: Ask) -> Transcript:
    """The same replies lead to the same requests, so a lesson resumes from the journal."""
    script = convert(item.solver.params, Script)
    turns = _briefing(script)
    history: list[Said] = []
    speaker = script.first
    while speaker != END and len(history) < script.max_turns:
        agent = script.agents[speaker]
        is_tutor = agent.role is Role.TESTED
        if not is_tutor and len(history) + 1 == script.max_turns:
            break  # the tutor could not reply, and would seem to ignore the pupil
        reply = await ask(agent.role, messages_for(script, speaker, history))
        if not is_tutor and reply.finish is not Finish.COMPLETE:
            return Transcript(tuple(turns), Finish.FAILED, _pupil_problem(reply))
        turns.append(Turn("tested" if is_tutor else "student", reply.text, reply.reasoning))
        if reply.finish is not Finish.COMPLETE:
            return Transcript(tuple(turns), reply.finish, reply.problem)
        history.append(Said(speaker, reply.text))
        speaker = next_speaker(agent.then, reply.text)
    if not any(turn.speaker == "tested" for turn in turns):
        problem = tr("The simulated pupil ended the lesson before the tutor had a turn.")
        return Transcript(tuple(turns), Finish.FAILED, problem)
    facts = {"turns": len(history), "reached_turn_limit": speaker != END}
    return Transcript(tuple(turns), facts=facts)


def messages_for(script: Script, speaker: str, history: Sequence[Said]) -> list[Message]:
    """One system message, then turns that alternate from a user's to a user's."""
    agent = script.agents[speaker]
    remembered = [
        Message("assistant" if said.speaker == speaker else "user", said.text)
        for said in history[-(2 * agent.keep_turns + 1) :]
    ]
    given = [*agent.prompt, Message("user", script.opening), *remembered]
    in_chinese = any(CHINESE.search(message.content) for message in agent.prompt)
    cue = Message("user", "请发言。" if in_chinese else "It is your turn.")
    messages: list[Message] = []
    for message in sorted(given, key=lambda message: message.role != "system"):
        if not message.content.strip():
            continue
        previous = messages[-1].role if messages else None
        if message.role == previous:
            messages[-1] = Message(message.role, f"{messages[-1].content}\n\n{message.content}")
        elif message.role == "assistant" and previous != "user":
            messages += [cue, message]
        else:
            messages.append(message)
    return messages if messages and messages[-1].role == "user" else [*messages, cue]


def _briefing(script: Script) -> list[Turn]:
    """What the tutor was told. A worked example in its prompt is not its own work."""
    tutor = script.agents[script.tutor]
    turns = [Turn("user" if m.role == "user" else "system", m.content) for m in tutor.prompt]
    return [*turns, Turn("user", script.opening)] if script.opening else turns


def _pupil_problem(reply: Reply) -> str:
    problem = tr(
        "The simulated pupil gave no usable reply, so the lesson stopped. This does not count "
        "against the tutor."
    )
    advice = tr(
        "Continue the run to take the lesson up where it stopped. If it stops again, choose "
        "another model as the pupil, or allow it longer answers."
    )
    return " ".join(filter(None, [problem, reply.problem, advice]))
