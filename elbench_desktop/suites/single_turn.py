"""The solvers of one question and one reply."""

from elbench_desktop.core.calls import Ask, Message
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.marks import Transcript, Turn


async def solve_question(item: Item, ask: Ask) -> Transcript:
    params = item.solver.params
    sent = [Turn("user", params.get("text", item.prompt))]
    messages = [Message("user", sent[0].text)]
    if system := params.get("system"):
        sent.insert(0, Turn("system", system))
        messages.insert(0, Message("system", system))
    reply = await ask(Role.TESTED, messages, max_tokens=params.get("max_tokens"))
    return Transcript(
        (*sent, Turn("tested", reply.text, reply.reasoning)), reply.finish, reply.problem
    )


async def solve_given(item: Item, ask: Ask) -> Transcript:
    """The answer comes with the item, so that only a judge is asked."""
    return Transcript((Turn("user", item.prompt), Turn("tested", item.solver.params["answer"])))
