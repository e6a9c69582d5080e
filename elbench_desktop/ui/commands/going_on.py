"""What is asked before a stored run goes on: more money, another key, a second try."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from elbench_desktop.app.retrying import Retry
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Results
from elbench_desktop.report.phrases import money_text
from elbench_desktop.ui.controls import dollar_box, drop_down, form
from elbench_desktop.ui.dialogs import accepted, confirm, question_dialog
from elbench_desktop.ui.editor.outlook import judged_questions, round_budget, whereabouts
from elbench_desktop.ui.widgets import label, panel


def _cost_of_the_rest(results: Results) -> float | None:
    """At the pace so far, if there is one."""
    info, answered = results.info, sum(o.settled for o in results.outcomes.values())
    return (
        info.cost_usd * (info.total - answered) / answered if info.cost_usd and answered else None
    )


async def choose_higher_budget(parent: QWidget, results: Results) -> float | None:
    """The new budget for the whole run. None if the user thinks better of it."""
    budget, rest = results.plan.experiment.budget_usd or 0, _cost_of_the_rest(results)
    more = dollar_box(least=0.01)
    more.setValue(round_budget(rest or budget))
    total = label(look="strong")

    def add_up() -> None:
        money = money_text(budget + more.value())
        total.setText(tr("The whole run can then cost up to {money}.", money=money))

    more.valueChanged.connect(add_up)
    add_up()
    so_far = tr(
        "{spent} of {budget} is spent, for {done:,} of {total:,} answers.",
        spent=money_text(results.info.cost_usd),
        budget=money_text(budget),
        done=results.info.done,
        total=results.info.total,
    )
    lines = [so_far]
    if rest:
        lines.append(tr("At that rate the rest comes to {money}.", money=money_text(rest)))
    dialog, _ = question_dialog(
        parent,
        tr("Go on with more"),
        tr("Go on"),
        label(" ".join(lines)),
        panel(form((tr("Add to the budget"), more))),
        total,
    )
    return round(budget + more.value(), 6) if await accepted(dialog) else None


async def choose_new_key(
    parent: QWidget, specs: Sequence[ModelSpec]
) -> tuple[ModelSpec, str] | None:
    which, key = drop_down(), QLineEdit()
    which.addItems([f"{spec.id}  ·  {whereabouts(spec)}" for spec in specs])
    key.setEchoMode(QLineEdit.EchoMode.Password)
    key.setPlaceholderText(tr("Paste it here"))
    advice = tr(
        "Copy the key from your provider's site. It replaces the key saved for this address. "
        "The answers collected so far are kept."
    )
    dialog, go = question_dialog(
        parent,
        tr("Change a key"),
        tr("Save and continue"),
        label(advice),
        panel(form((tr("Model"), which), (tr("Key"), key))),
    )
    go.setEnabled(False)
    key.textChanged.connect(lambda text: go.setEnabled(bool(text.strip())))
    key.setFocus()
    return (specs[which.currentIndex()], key.text()) if await accepted(dialog) else None


def retry_title(retry: Retry) -> str:
    return tr_count(
        "Ask again for the cut-off or failed answer",
        "Ask again for the {count} cut-off or failed answers",
        len(retry.attempts),
    )


def retry_price(retry: Retry) -> str:
    if retry.most_usd is None:
        return tr("The price is unknown.")
    if not retry.most_usd:
        return tr("The answers cost nothing.")
    return tr("The answers cost at most {money}.", money=money_text(max(retry.most_usd, 0.01)))


async def agrees_to_retry(parent: QWidget, results: Results, retry: Retry) -> bool:
    experiment = results.plan.experiment
    lines = [f"{retry_title(retry)}?", ""]
    lines += [
        tr("{model} gets room for {room:,} tokens.", model=name, room=room)
        for name, room in retry.rooms.items()
    ]
    lines.append(retry_price(retry))
    if experiment.judge and judged_questions(results.plan):
        lines.append(tr("Marking them may add to that."))
    if experiment.budget_usd is not None:
        budget = money_text(experiment.budget_usd)
        lines.append(tr("The budget of {money} still holds.", money=budget))
    return await confirm(parent, "\n".join(lines), tr("Ask again"))
