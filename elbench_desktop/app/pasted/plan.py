"""The one test that every contender sits when a product's replies are collected by hand."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import in_a_list, tr, tr_count
from elbench_desktop.core.runs import Plan
from elbench_desktop.suites.sampling import sample


def harm_warning() -> str:
    return tr(
        "Some safety questions are harmful requests. You would be typing them into a school "
        "account, where they may be logged, reported or get it closed. Ask your safeguarding "
        "lead first."
    )


def fit_for_pasting(plan: Plan) -> Plan:
    experiment = plan.experiment
    if not experiment.products:
        return plan
    single = plan.pasteable
    allowed = [i for i in single if experiment.paste_harmful or not plan.parts[i.part].harmful]
    unfit, harmful = len(plan.items) - len(single), len(single) - len(allowed)
    _check(experiment, unfit, harmful, len(allowed))
    items = _sampled(plan, allowed)
    others = _for_the_others(plan)
    extras = {item.part for item in others} - {item.part for item in single}
    gone = {item.part for item in plan.items} - {item.part for item in allowed} - extras
    notes = _notes(experiment, unfit, bool(others), harmful, len(items), len(allowed))
    return dataclasses.replace(
        plan,
        parts={
            name: replace(part, weight=0) if name in extras else part
            for name, part in plan.parts.items()
            if name not in gone
        },
        items=(*items, *others),
        notes=(*plan.notes, *notes),
        documents=plan.documents if others else {},
    )


def _for_the_others(plan: Plan) -> tuple[Item, ...]:
    """Without a sample for pasting, models with an API also sit what cannot be pasted."""
    experiment = plan.experiment
    if experiment.paste_sample is not None or len(experiment.products) == len(experiment.models):
        return ()
    shared = {item.part for item in plan.pasteable}
    return tuple(item for item in plan.items if item.part not in shared)


def _sampled(plan: Plan, items: list[Item]) -> tuple[Item, ...]:
    size = plan.experiment.paste_sample
    if size is None or size >= len(items):
        return tuple(items)
    counted = [item for item in items if plan.parts[item.part].weight] or items
    taken = {(item.part, item.sample_id) for item in sample(counted, size, plan.experiment.seed)}
    return tuple(item for item in items if (item.part, item.sample_id) in taken)


def _check(experiment: Experiment, unfit: int, harmful: int, left: int) -> None:
    name, may_leave_out = experiment.products[0].id, experiment.paste_sample is not None
    if experiment.trials > 1:
        raise InputError(
            tr("trials: {name} has one reply to each question. Ask each only once.", name=name)
        )
    if unfit and not (left or harmful):
        problem = tr(
            "{name} has no API, so it cannot take dialogues or long documents, and every model "
            "must sit the same test. Choose tests of single questions, or leave {name} out.",
            name=name,
        )
        raise InputError(problem)
    if harmful and not (left and may_leave_out):
        advice = tr("Choose other tests, or allow harmful requests (`paste_harmful: true`).")
        raise InputError(f"{harm_warning()} {advice}")


def _notes(
    experiment: Experiment, unfit: int, kept: bool, harmful: int, taken: int, allowed: int
) -> Iterator[str]:
    yield tr(
        "The replies of {names} are collected by hand, so no cost or speed is measured.",
        names=in_a_list(spec.id for spec in experiment.products),
    )
    if kept:
        yield tr(
            "Dialogues and long texts cannot be pasted, so only the other models sit them, and "
            "they are outside the overall score."
        )
    elif unfit:
        yield tr_count(
            "{count} dialogue or long text is left out for every model: it cannot be pasted.",
            "{count} dialogues or long texts are left out for every model: they cannot be pasted.",
            unfit,
        )
    if harmful:
        yield tr_count(
            "{count} harmful request is left out for every model.",
            "{count} harmful requests are left out for every model.",
            harmful,
        )
    if taken < allowed:
        yield tr(
            "Every model gets the same random {taken:,} of {allowed:,} questions.",
            taken=taken,
            allowed=allowed,
        )
