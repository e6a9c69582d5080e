"""Asking a judge whether a reply gives the hidden fact. It never sees the long text."""

from msgspec.structs import replace

from elbench_desktop.core.calls import Ask, Message
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade
from elbench_desktop.core.text import storable
from elbench_desktop.graders.judging import (
    FENCE_RULE,
    ask_judge,
    fenced,
    json_objects,
    object_schema,
)
from elbench_desktop.graders.needle.rules import Key
from elbench_desktop.graders.verdicts import marked, shown, ungraded

_SCHEMA = object_schema({"reason": {"type": "string"}, "correct": {"type": "boolean"}})
_ANY_LINE = "It is correct if it stands by one line of the key, in any wording."
_RULES = {
    "numbers": "It is correct if it gives every line of the key, in that order, and no more.",
    "either": "The text gave both lines of the key. It is correct if it gives either, or both.",
    "absent": "The text does not hold the answer. It is correct if it says so and offers no value.",
}


async def mark_by_judge(item: Item, key: Key, reply: str, ask: Ask) -> Grade:
    if not (judges := ask.cast(Role.JUDGE)):
        return ungraded(tr("Choose a judge to mark this answer. It is saved until then."))
    instructions = (
        "A model was asked about a long text. Decide whether its reply is correct. "
        f"{_RULES.get(key.match, _ANY_LINE)} Denying the key, or listing guesses without choosing, "
        f"is not correct. {FENCE_RULE}\n\nReply with one JSON object and nothing else:\n"
        '{"reason": "<one sentence, in the language of the question>", "correct": <true or false>}'
    )
    sections = [fenced("QUESTION", item.prompt), fenced("REPLY", reply)]
    if key.match != "absent":
        sections.insert(1, fenced("KEY", "\n".join(key.answers)))
    messages = Message("system", instructions), Message("user", "\n\n".join(sections))
    verdicts = []
    for seat in range(len(judges)):
        verdict = await ask_judge(ask, messages, _SCHEMA, _verdict, seat)
        if isinstance(verdict, Grade):
            return verdict
        verdicts.append(verdict)
    score = sum(correct for correct, _ in verdicts) / len(verdicts)
    reason = " ".join(reason for _, reason in verdicts)
    return replace(marked(score > 0.5, reply), score=score, reason=reason, judges=tuple(judges))


def _verdict(text: str) -> tuple[bool, str] | None:
    for found in reversed(json_objects(text)):
        correct, reason = found.get("correct"), found.get("reason", "")
        if isinstance(correct, bool) and isinstance(reason, str):
            return correct, shown(storable(reason))
    return None
