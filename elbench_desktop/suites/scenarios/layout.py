"""A scenario file as ELBench lays it out. Its model slots, keys and other extras are ignored."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from elbench_desktop.core.calls import Message
from elbench_desktop.suites.scenarios.scenario import DEFAULT_KEEP_TURNS, DEFAULT_TURNS

Turns = Annotated[int, Meta(ge=1, le=1000)]
KeptTurns = Annotated[int, Meta(ge=0)]


class Globals(Struct, frozen=True):
    recursion_limit: Turns = DEFAULT_TURNS


class Memory(Struct, frozen=True):
    keep_turns: KeptTurns = DEFAULT_KEEP_TURNS


class AgentEntry(Struct, frozen=True):
    prompt: tuple[Message, ...] = ()
    memory: Memory | None = None


class Opening(Struct, frozen=True):
    content: str


class Tasks(Struct, frozen=True):
    content: list[dict[str, str]] | dict[str, list[str]]
    mode: Literal["iter", "union"] = "iter"
    start_prompt: Opening | str | None = None


class Field(Struct, frozen=True):
    field: str
    type: Literal["str", "int", "float", "bool", "dict"]
    description: str = ""
    min: int | None = None
    max: int | None = None
    items: "tuple[Field, ...]" = ()


class Evaluation(Struct, frozen=True):
    format: tuple[Field, ...] = ()
    prompt: tuple[Message, ...] = ()


class ScenarioFile(Struct, frozen=True):
    agents: dict[str, AgentEntry]
    directions: tuple[str, ...]
    tasks: Tasks
    evaluation: Evaluation = Evaluation()
    globals: Globals | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of configs/scenarios.yaml. What it gives overrides the file."""

    tested: str = ""  # the agent that the tested model plays
    scale: tuple[int, int] | None = None
    rubric: str = ""  # takes the place of the file's whole `evaluation`
    max_turns: Turns | None = None
    keep_turns: KeptTurns | None = None
