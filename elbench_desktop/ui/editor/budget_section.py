"""What the experiment will cost, and the most that it may."""

import asyncio
from functools import partial

from PySide6.QtCore import Signal

from elbench_desktop.core.costs import CostEstimate
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.experiment import ModelSpec, Price
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.cast import cast_of
from elbench_desktop.engine.plan import check_prices
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.controls import disabled, replace_widgets, tick_box
from elbench_desktop.ui.editor.budget_controls import BudgetField, PriceQuestion
from elbench_desktop.ui.editor.cost_table import cost_table
from elbench_desktop.ui.editor.draft import Draft, Section, values_of
from elbench_desktop.ui.editor.live_estimate import LiveEstimate
from elbench_desktop.ui.editor.model_list import chosen_models
from elbench_desktop.ui.editor.outlook import round_budget
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, Look, button, column, label, panel, row, say

_ROLES = ("models", "judge", "student")


class BudgetSection(Section):
    """Fitting leaves the draft as it is, so that a larger budget can buy a larger test again."""

    planned = Signal(object)  # the Plan that the figures are about
    fitted = Signal(object)  # the settings that fitting changed

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._live = LiveEstimate(self, draft)
        self._whole_size = 0
        self._asked: list[ModelSpec] = []
        self._table, self._prices = panel(column()), panel(column())
        self._field = BudgetField(draft)
        self._outlook, self._fitting = label(), label()
        self._estimate = button(tr("Estimate cost and time"), lambda: spawn(self.enter(), self))
        self._fit = button(tr("Fit to my budget"), lambda: spawn(self._fit_to_budget(), self))
        self._fit.setToolTip(tr("Ask the largest balanced test that the budget is likely to buy."))
        reuse = tick_box(
            tr("Reuse earlier runs' answers, at no cost"),
            draft.get("reuse_answers", True),
            lambda ticked: draft.set("reuse_answers", ticked),
        )
        reuse.setToolTip(tr("Only where exactly the same was asked. Untick it to ask afresh."))
        self._stop = tick_box(
            tr("Stop when the result is clear"),
            draft.get("stop_when_clear", False),
            lambda ticked: draft.set("stop_when_clear", ticked),
        )
        self._stop.setToolTip(
            tr("Saves time and money when one model clearly leads. You can continue afterwards.")
        )
        self._sooner = label(
            tr("Cost and time are for the whole run. A clear lead can end a long one sooner."),
            "muted",
        )
        self.setLayout(
            column(
                row(self._estimate, STRETCH),
                self._table,
                row(self._field, STRETCH),
                self._outlook,
                row(self._fit, STRETCH),
                self._fitting,
                self._prices,
                self._stop,
                self._sooner,
                reuse,
            )
        )
        self._live.changed.connect(self._show)
        draft.changed.connect(self._offer_stopping)
        self._offer_stopping()
        self._show(None)

    def _offer_stopping(self) -> None:
        comparing = len(self.draft.get("models", ())) > 1
        self._stop.setVisible(comparing)
        self._sooner.setVisible(comparing and self.draft.get("stop_when_clear", False))

    async def enter(self) -> None:
        self._live.forget()
        self._estimate.hide()
        say(self._outlook, tr("Preparing the questions…"), "muted")
        try:
            plan = await self.draft.plan()
        except UserError:
            self._show(None)
            raise
        self._whole_size = len(plan.items)
        if estimate := await self._live.begin(plan):
            known = [model.cost_usd for model in estimate.models if model.cost_usd]
            likely = sum(usd.likely for usd in known)
            self._field.suggest(round_budget(likely) if likely else None)
            self._show(estimate)
        self.planned.emit(plan)

    def plan(self) -> Plan:
        if not (plan := self._live.plan()):
            raise InputError(tr("The questions are still being prepared."))
        return plan

    def check_ready(self) -> None:
        plan = self.plan()
        if plan.experiment.budget_usd is not None:
            asked = {spec.id for spec in self._asked}
            for spec in cast_of(plan.experiment).values():
                if spec.id in asked and not spec.price:
                    raise InputError(
                        tr("Enter the price of {model}, or untick the budget.", model=spec.id)
                    )
        check_prices(plan)

    def remember_prices(self) -> None:
        """In the saved models, so that they are asked for only once. It blocks."""
        models, asked = self.draft.workspace.models, set(map(_identity, self._asked))
        given = {_identity(s): s.price for s in self._chosen() if _identity(s) in asked}
        for saved in models.all():
            if not saved.price and (price := given.get(_identity(saved))):
                models.add(saved.model_copy(update={"price": price}))

    def _chosen(self) -> list[ModelSpec]:
        return [spec for role in _ROLES for spec in chosen_models(self.draft, role)]

    def _show(self, estimate: CostEstimate | None) -> None:
        replace_widgets(self._table, [cost_table(estimate)] if estimate else [])
        self._table.setVisible(estimate is not None)
        self._estimate.setVisible(estimate is None)
        budget, cost = self.draft.get("budget_usd"), estimate.cost_usd if estimate else None
        say(self._outlook, *(_outlook(estimate, budget) if estimate else ("", "body")))
        too_dear = budget is not None and cost is not None and cost.likely > budget
        self._fit.setVisible(too_dear or bool(self._fitting.text() and budget and estimate))
        if estimate is None:
            say(self._fitting, "")
            self._asked = []
            replace_widgets(self._prices, [])
        else:
            self._ask_for_prices(estimate)
        self._prices.setVisible(budget is not None and bool(self._asked))

    def _ask_for_prices(self, estimate: CostEstimate) -> None:
        """The questions stay once answered, so that a price can be corrected."""
        before = set(map(_identity, self._asked))
        wanted = {
            _identity(spec): spec
            for spec in self._chosen()
            if _identity(spec) in before or (spec.id in estimate.unknown_prices and not spec.price)
        }
        if wanted.keys() == before:
            return
        self._asked = list(wanted.values())
        why = tr(
            "To keep a budget, the app needs the prices from your provider's price page, in "
            "dollars per million tokens."
        )
        questions = [PriceQuestion(spec, partial(self._set_price, spec)) for spec in self._asked]
        replace_widgets(self._prices, [label(why), *questions] if questions else [])

    def _set_price(self, asked: ModelSpec, price: Price | None) -> None:
        for role in _ROLES:
            for fields in self.draft.get(role, ()):
                if _identity(ModelSpec.model_validate(fields)) == _identity(asked):
                    fields["price"] = price.model_dump(exclude_unset=True) if price else None
        self.draft.changed.emit()

    async def _fit_to_budget(self) -> None:
        workspace, whole = self.draft.workspace, self.draft.experiment()
        try:
            with disabled(self._fit):
                fitted = await asyncio.to_thread(
                    workspace.fit_to_budget, whole, whole.budget_usd or 0
                )
                plan = await asyncio.to_thread(workspace.plan, fitted)
        except UserError as error:
            say(self._fitting, str(error).removeprefix("budget_usd: "), "problem")
            return
        changes = {"tests": values_of(fitted)["tests"], "trials": fitted.trials}
        if fitted.paste_sample != whole.paste_sample:
            changes["paste_sample"] = fitted.paste_sample
        await self._live.begin(plan, **changes)
        result = tr(
            "Fitted: {count:,} of the {whole:,} questions are asked.",
            count=len(plan.items),
            whole=self._whole_size,
        )
        if fitted.trials != whole.trials:
            result += " " + tr("Times to ask each: {trials}.", trials=fitted.trials)
        say(self._fitting, result, "good")
        self._fit.show()
        self.planned.emit(plan)
        self.fitted.emit(changes)


def _identity(spec: ModelSpec) -> tuple[str, str | None, str, str]:
    return spec.provider, spec.base_url, spec.model, spec.id


def _outlook(estimate: CostEstimate, budget: float | None) -> tuple[str, Look]:
    cost = estimate.cost_usd
    if cost and not cost.high:
        return "", "body"
    if budget is None:
        return tr("Without a budget, nothing limits what the run may cost."), "muted"
    if cost is None:
        return "", "body"
    likely = money_text(cost.likely)
    if cost.likely > budget:
        return tr(
            "Most likely {likely}, which is over the budget. The run would pause partway, with "
            "every model equally far along.",
            likely=likely,
        ), "problem"
    return tr(
        "Most likely {likely}. Should it reach the budget, the run pauses and asks you.",
        likely=likely,
    ), "body"
