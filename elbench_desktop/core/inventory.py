"""What a benchmark or a question file holds, before anything is run."""

from typing import Any

from msgspec import Struct

from elbench_desktop.core.items import Part


class Skipped(Struct, frozen=True):
    where: str
    reason: str


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A user's question, as a JSONL row spells it."""

    id: str
    question: str
    type: str  # choice, multi_choice, math, short_text, ifeval or open
    choices: tuple[str, ...] = ()
    answer: str | tuple[str, ...] | None = None
    instruction_id_list: tuple[str, ...] = ()
    kwargs: tuple[dict[str, Any], ...] = ()
    topic: str = ""
    rubric: str = ""


class QuestionBank(Struct, frozen=True):
    items: tuple[Question, ...]
    skipped: tuple[Skipped, ...]


class InstalledFile(Struct, frozen=True, kw_only=True):
    part: Part  # `part.missing` when it is not installed
    count: int
    needs_judge: bool
    skipped: tuple[Skipped, ...] = ()
