"""`elbench estimate`, and settling the money before a run."""

import math
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.choosing import Choice, takes_choice
from elbench_desktop.cli.output import AsJson, say, say_json, say_table, warn
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_count

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.costs import CostEstimate, Span
    from elbench_desktop.core.experiment import Experiment, ModelSpec, Price

FitBudget = Annotated[
    bool, typer.Option("--fit-budget", help="Shrink the tests to what the budget buys.")
]


@takes_choice
def estimate(choice: Choice, fit_budget: FitBudget = False, as_json: AsJson = False) -> None:
    """Say what a run would cost and how long it would take. No model is asked."""
    from elbench_desktop.app.workspace import Workspace

    with Workspace() as workspace:
        experiment = choice.experiment(workspace)
        if fit_budget:
            experiment = fitted(workspace, experiment)
        figures = workspace.estimate(workspace.plan(experiment))
    (say_json if as_json else say_estimate)(figures)


def fitted(workspace: "Workspace", experiment: "Experiment") -> "Experiment":
    if experiment.budget_usd is None:
        raise InputError(tr("--fit-budget needs a budget. Add one, such as --budget 5."))
    smaller = workspace.fit_to_budget(experiment, experiment.budget_usd)
    if smaller == experiment:
        warn(tr("The whole test fits the budget."))
    else:
        warn(tr("The test was made smaller to fit the budget."))
    return smaller


def with_asked_prices(workspace: "Workspace", experiment: "Experiment") -> "Experiment":
    """A budget needs every price. With nobody to ask, starting the run says which is missing."""
    from elbench_desktop.core.experiment import with_each_model
    from elbench_desktop.providers.catalogue import completed

    if experiment.budget_usd is None or not sys.stdin.isatty():
        return experiment
    answers: dict[tuple[str, str | None, str], Price] = {}

    def priced(spec: "ModelSpec") -> "ModelSpec":
        if spec.simulated or spec.pasted or completed(spec, workspace.home).price:
            return spec
        if (model := (spec.provider, spec.base_url, spec.model)) not in answers:
            answers[model] = _ask_price(spec)
        return spec.model_copy(update={"price": answers[model]})

    return with_each_model(experiment, priced)


def say_estimate(figures: "CostEstimate") -> None:
    from elbench_desktop.app.costs.wording import calls_text, cost_text, time_text
    from elbench_desktop.core.items import Role
    from elbench_desktop.report.phrases import money_text

    def columns(calls: "Span", usd: "Span | None", seconds: "Span") -> tuple[str, ...]:
        return calls_text(calls), cost_text(usd), time_text(seconds)

    roles = {Role.TESTED: tr("tested"), Role.JUDGE: tr("judge"), Role.STUDENT: tr("pupil")}
    say(tr_count("{count} question", "{count} questions", figures.questions) + "\n")
    say_table(
        (tr("Model"), tr("Role"), tr("Calls"), tr("Cost"), tr("Time")),
        (
            *(
                (m.model_id, roles[m.role], *columns(m.calls, m.cost_usd, m.seconds))
                for m in figures.models
            ),
            (tr("In all"), "", *columns(figures.calls, figures.cost_usd, figures.seconds)),
        ),
    )
    say()
    if figures.cost_usd and figures.cost_usd.high:
        likely = money_text(figures.cost_usd.likely)
        say(tr("Likely cost: {cost}. The top is for models that think at length.", cost=likely))
    if (budget := figures.budget_usd) is not None:
        say(tr("The run pauses before it spends over {budget}.", budget=money_text(budget)))
        if figures.cost_usd and figures.cost_usd.likely > budget:
            say(tr("That may be before the end. --fit-budget chooses a smaller test."))
    for note in figures.notes:
        say(f"- {note}")


def _ask_price(spec: "ModelSpec") -> "Price":
    from elbench_desktop.core.experiment import Price

    say(tr("To keep a budget, the price of {model} is needed (0 if it is free).", model=spec.id))
    return Price(
        input=typer.prompt(tr("Dollars per million input tokens"), value_proc=_dollars),
        output=typer.prompt(tr("Dollars per million output tokens"), value_proc=_dollars),
    )


def _dollars(typed: str) -> float:
    try:
        usd = float(typed.strip().removeprefix("$"))
    except ValueError:
        usd = math.nan
    if not 0 <= usd < math.inf:
        raise typer.BadParameter(tr("Type a number, such as 0.25 or 3."))
    return usd
