"""What a plan is expected to take, before anything is sent."""

from msgspec import Struct

from elbench_desktop.core.items import Role


class Span(Struct, frozen=True):
    low: float = 0  # terse replies, and no thinking
    likely: float = 0  # ordinary replies after some thinking; a test is fitted to this
    high: float = 0  # long replies after much thinking


class RoleEstimate(Struct, frozen=True, kw_only=True):
    """One model in one role."""

    model_id: str
    role: Role
    calls: Span
    input_tokens: Span
    output_tokens: Span
    cost_usd: Span | None  # None when its price is unknown
    seconds: Span


class SkippedCells(Struct, frozen=True, kw_only=True):
    """Cells of the long-document grids that a model's window does not hold."""

    model_id: str
    cells: int
    context_lengths: tuple[int, ...]
    context_window: int


class CostEstimate(Struct, frozen=True, kw_only=True):
    questions: int
    calls: Span
    cost_usd: Span | None  # None when any price is unknown
    seconds: Span
    budget_usd: float | None
    models: tuple[RoleEstimate, ...]
    skipped: tuple[SkippedCells, ...]
    unknown_prices: tuple[str, ...]  # model ids
    notes: tuple[str, ...]  # what is skipped or unknown, in plain sentences
