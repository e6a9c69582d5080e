"""Freezing what the tests select into one plan, in an order that the seed alone decides."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.items import Item, Part, Role, Selection
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Plan
from elbench_desktop.core.seeds import in_proportion, seeded
from elbench_desktop.engine.cast import cast_of

_SIZES_OF_A_REPLY = frozenset({"max_tokens", "max_completion_tokens", "max_output_tokens", "n"})


def make_plan(experiment: Experiment, selections: Sequence[Selection]) -> Plan:
    parts: dict[str, Part] = {}
    items: list[Item] = []
    for selection in selections:
        _add(selection, parts, items)
    if not items:
        raise InputError(tr("tests: there is not one question to ask."))
    plan = Plan(
        experiment=experiment,
        parts=parts,
        items=_interleaved(items, experiment.seed),
        rubrics={name: r for selection in selections for name, r in selection.rubrics.items()},
        notes=tuple(dict.fromkeys(sum((s.notes for s in selections), experiment.notes))),
        documents={name: d for selection in selections for name, d in selection.documents.items()},
    )
    if plan.attempt_count > limits.ATTEMPTS:
        raise InputError(
            tr(
                "This experiment asks for {count:,} answers, and the limit is {limit:,}. "
                "Choose fewer questions, models or trials.",
                count=plan.attempt_count,
                limit=limits.ATTEMPTS,
            )
        )
    return plan


def roles_needed(plan: Plan) -> set[Role]:
    return {step.needs for item in plan.items for step in (item.solver, item.grader) if step.needs}


def check_cast(plan: Plan) -> None:
    experiment = plan.experiment
    if Role.JUDGE in roles_needed(plan) and not (experiment.judge or experiment.mark_later):
        raise InputError(
            tr(
                "judge: some of these questions are marked by a model, and none was chosen. "
                "Choose a judge, or set `mark_later: true` to collect the answers now."
            )
        )
    if Role.STUDENT in roles_needed(plan) and not (experiment.student or experiment.judge):
        raise InputError(
            tr("student: the tutoring dialogues need a model to play the pupil. Choose one.")
        )


def check_prices(plan: Plan) -> None:
    """A budget holds only if the worst case of every call is known."""
    if plan.experiment.budget_usd is None:
        return
    roles = {Role.TESTED, Role.JUDGE} | roles_needed(plan)  # a judge may read out any answer
    for callee, spec in cast_of(plan.experiment).items():
        if callee.role in roles and not (spec.price or spec.simulated or spec.pasted):
            raise InputError(
                tr(
                    "price: the price of {model} is unknown, so a budget cannot be kept. Enter "
                    "its price (0 if it is free), or run without a budget.",
                    model=spec.id,
                )
            )
        if hidden := _SIZES_OF_A_REPLY.intersection(spec.extra_params):
            raise InputError(
                tr(
                    "extra_params: a budget cannot be kept while {model} sets {name} there. "
                    "Use the model's own max_tokens setting, or trials.",
                    model=spec.id,
                    name=min(hidden),
                )
            )


def _add(selection: Selection, parts: dict[str, Part], items: list[Item]) -> None:
    """Two tests may come to the same part id, such as two banks both called quiz.jsonl."""
    for part in selection.parts:
        own = [item for item in selection.items if item.part == part.id]
        earlier = [item for item in items if item.part == part.id] if part.id in parts else None
        if earlier is not None:
            if earlier == own:
                continue
            number = next(n for n in range(2, len(parts) + 2) if f"{part.id} ({n})" not in parts)
            part = replace(part, id=f"{part.id} ({number})", title=f"{part.title} ({number})")
            own = [replace(item, part=part.id) for item in own]
        parts[part.id] = part
        items += own


def _interleaved(items: Sequence[Item], seed: int) -> tuple[Item, ...]:
    by_part: defaultdict[str, list[Item]] = defaultdict(list)
    for item in items:
        by_part[item.part].append(item)
    return tuple(in_proportion(by_part.values(), seeded(seed, "order")))
