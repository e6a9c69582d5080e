"""A teaching scenario as a plain value, whoever wrote it."""

from msgspec import Struct

from elbench_desktop.core.calls import Message
from elbench_desktop.core.items import Role
from elbench_desktop.core.rubrics import Rubric

END = "END"
DEFAULT_TURNS = 25
DEFAULT_KEEP_TURNS = 3


class Route(Struct, frozen=True, omit_defaults=True):
    """Who speaks next. With keywords, `to` holds only when the last turn says them."""

    to: str
    keywords: tuple[str, ...] = ()
    otherwise: str = END
    needs_all: bool = False

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.to, self.otherwise) if self.keywords else (self.to,)


class Agent(Struct, frozen=True, kw_only=True):
    role: Role  # TESTED or STUDENT
    prompt: tuple[Message, ...]
    then: Route = Route(END)
    keep_turns: int = DEFAULT_KEEP_TURNS  # exchanges that it remembers, besides the last turn


class Script(Struct, frozen=True, kw_only=True):
    """How the lesson goes. Its texts have a `{gap}` for each variable of a task."""

    agents: dict[str, Agent]
    first: str
    opening: str = ""  # every agent keeps it in view
    max_turns: int = DEFAULT_TURNS  # of all agents together

    @property
    def tutor(self) -> str:
        return next(name for name, agent in self.agents.items() if agent.role is Role.TESTED)


class Scenario(Struct, frozen=True, kw_only=True):
    script: Script
    tasks: tuple[dict[str, str], ...]
    rubric: Rubric
    marking_notes: str = ""  # for the judge, with the same gaps
    texts: dict[str, str] = {}  # fill the gaps that a task leaves
