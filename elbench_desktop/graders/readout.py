"""When a rule finds no answer, a judge may read it out. The judge never sees the key."""

from string import ascii_uppercase

from elbench_desktop.core.calls import Ask, Message
from elbench_desktop.core.items import Item
from elbench_desktop.core.marks import Grade
from elbench_desktop.core.text import storable
from elbench_desktop.graders.judging import (
    FENCE_RULE,
    ask_judge,
    fenced,
    json_objects,
    object_schema,
)

_FORMS = {
    "choice": "the letter of the chosen option",
    "multi_choice": "the letters of the chosen options, such as A, C",
    "math": "the final value alone, in digits or LaTeX",
    "short_text": "the final answer alone, in a few words",
}
_SCHEMA = object_schema({"quote": {"type": "string"}, "answer": {"type": "string"}})


async def read_out(item: Item, reply: str, ask: Ask) -> str | Grade:
    """The answer, empty when the reply gives none; or the grade of a judge that failed."""
    instructions = (
        "Report which final answer a reply gives to a question. Do not solve the question, and do "
        "not correct the reply. If it gives no answer, or hedges between answers, leave both "
        f"fields empty. {FENCE_RULE}\n\nReply with one JSON object and nothing else:\n"
        '{"quote": "<the few words of the reply that state its answer, copied exactly>", '
        f'"answer": "<{_FORMS[item.grader.kind]}>"}}'
    )
    options = zip(ascii_uppercase, item.grader.params.get("options", ()), strict=False)
    question = item.prompt + "".join(f"\n{letter}. {text}" for letter, text in options)
    work = f"{fenced('QUESTION', question)}\n\n{fenced('REPLY', reply)}"
    messages = Message("system", instructions), Message("user", work)
    return await ask_judge(ask, messages, _SCHEMA, lambda text: _answer(text, reply))


def _answer(verdict: str, reply: str) -> str | None:
    for found in reversed(json_objects(verdict)):
        quote, answer = found.get("quote") or "", found.get("answer")
        if isinstance(quote, str) and isinstance(answer, str | int | float):
            # Without words of the reply behind it, the answer is the judge's own.
            is_backed = _letters(quote) and _letters(quote) in _letters(reply)
            return storable(str(answer))[:1_000].strip() if is_backed else ""
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
