"""An estimate as the user reads it: ranges, by model and role."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from elbench_desktop.app.costs.wording import cost_text, time_text
from elbench_desktop.core.costs import CostEstimate, Span
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.widgets import Look, label, panel


def _seat(model_id: str, role: Role) -> str:
    return {
        Role.TESTED: model_id,
        Role.JUDGE: tr("{model}, as judge", model=model_id),
        Role.STUDENT: tr("{model}, as pupil", model=model_id),
    }[role]


def helpers_cost_text(estimate: CostEstimate | None, *roles: Role) -> str:
    return "\n".join(
        tr("{seat}: {cost}", seat=_seat(model.model_id, model.role), cost=cost_text(model.cost_usd))
        for model in (estimate.models if estimate else ())
        if model.role in roles
    )


def _costs(usd: Span | None) -> tuple[str, str]:
    """The likely cost, and the range round it."""
    return (money_text(usd.likely), cost_text(usd)) if usd and usd.high else (cost_text(usd), "")


def cost_table(estimate: CostEstimate) -> QWidget:
    rows: list[tuple[Look, str, str, str, str]] = [
        ("muted", tr("Model"), tr("Likely cost"), tr("Could be"), tr("Time"))
    ]
    rows += [
        ("body", _seat(m.model_id, m.role), *_costs(m.cost_usd), time_text(m.seconds))
        for m in estimate.models
    ]
    rows.append(("strong", tr("In all"), *_costs(estimate.cost_usd), time_text(estimate.seconds)))
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(0, 1)
    for place, (look, seat, cost, span, time) in enumerate(rows):
        name = label(seat, look)  # a long one must not widen the page
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid.addWidget(name, place, 0)
        grid.addWidget(label(cost, look, wrap=False), place, 1)
        grid.addWidget(label(span, "muted", wrap=False), place, 2)
        grid.addWidget(label(time, look, wrap=False), place, 3)
    return panel(grid)
