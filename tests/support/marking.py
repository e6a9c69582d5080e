"""Marking one reply, with scripted judges."""

import asyncio

from elbench_desktop.core.calls import Finish, Reply
from elbench_desktop.core.items import Item, Role, Step
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.graders.registry import Graders


class Judges:
    """An `Ask` with a seat for each script. A script's last reply is repeated."""

    def __init__(self, *scripts):
        self.scripts = [list(script) for script in scripts]
        self.requests = []

    def cast(self, role):
        return [f"judge{seat}" for seat in range(len(self.scripts))] if role is Role.JUDGE else []

    async def __call__(self, role, messages, *, seat=0, schema=None, is_valid=None):
        script = self.scripts[seat]
        for _ in range(3):
            self.requests.append(("\n".join(message.content for message in messages), schema))
            reply = script.pop(0) if len(script) > 1 else script[0]
            if isinstance(reply, str):
                reply = Reply(finish=Finish.COMPLETE, text=reply)
            if reply.finish is not Finish.COMPLETE or is_valid(reply.text):
                break
        return reply


def question(kind, key="", prompt="A question.", **params):
    return Item(
        sample_id="q",
        part="p",
        prompt=prompt,
        solver=Step("question"),
        grader=Step(kind, params),
        reference=key,
    )


def answered(reply):
    return Transcript((Turn("user", "A question."), Turn("tested", reply)))


def mark(item, reply, judges=None, graders=None):
    """Pass `graders` for symbolic maths and rubrics; its owner closes it."""
    transcript = answered(reply) if isinstance(reply, str) else reply
    return asyncio.run((graders or Graders({})).grade(item, transcript, judges or Judges()))
