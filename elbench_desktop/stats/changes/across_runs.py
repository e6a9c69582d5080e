"""What changed in a model between two runs, paired question by question."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec.structs import replace

from elbench_desktop.core.changes import Change, Flip, ModelChange, RunChanges
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Attempt, Plan, Results
from elbench_desktop.stats.changes.pairing import Answers, Paired, pair_answers, shared_positions
from elbench_desktop.stats.changes.wording import change_sentence, model_cautions, run_cautions
from elbench_desktop.stats.comparisons import compare, holm
from elbench_desktop.stats.distributions import ALPHA
from elbench_desktop.stats.scores import MOST_UNMARKED
from elbench_desktop.stats.tallies import Tally
from elbench_desktop.stats.weights import by_module, part_weights
from elbench_desktop.stats.wording import labelled

_BEFORE, _AFTER = "before", "after"
Sides = Mapping[str, Mapping[str, Tally]]  # by run, then by part of the later run


@collection_paused()
def changes(
    before: Results, after: Results, models: Sequence[tuple[ModelSpec, ModelSpec]]
) -> RunChanges:
    shared = shared_positions(before.plan, after.plan)
    found = [
        _model_change(after.plan, pair_answers(before, after, old, new, shared))
        for old, new in models
    ]
    overall = _decided([model.overall for model in found])
    modules = iter(_decided([change for model in found for change in model.modules]))
    return RunChanges(
        before=before.info,
        after=after.info,
        shared_questions=len(shared),
        models=tuple(
            replace(model, overall=whole, modules=tuple([next(modules) for _ in model.modules]))
            for model, whole in zip(found, overall, strict=True)
        ),
        cautions=tuple(run_cautions(before, after, shared)),
    )


def _model_change(plan: Plan, paired: Paired) -> ModelChange:
    sides = _tallies(plan, paired)
    parts = [part for part in plan.parts.values() if part.id in sides[_AFTER]]
    modules = by_module(parts)
    old, new = (labelled(spec.id, spec.simulated) for spec in (paired.before, paired.after))
    return ModelChange(
        before_id=paired.before.id,
        after_id=paired.after.id,
        title=new if old == new else f"{old} → {new}",
        overall=_change(tr("Overall"), parts, sides),
        modules=tuple(
            _change(tr_title(module.title), members, sides)
            for module, members in modules.items()
            if len(modules) > 1
        ),
        now_wrong=_flips(paired, was_right=True),
        now_right=_flips(paired, was_right=False),
        reused=paired.reused,
        cautions=tuple(model_cautions(paired)),
    )


def _tallies(plan: Plan, paired: Paired) -> Sides:
    """Both runs' marks, under the later run's positions and parts."""
    clusters = {at: item.cluster for at, item in enumerate(plan.items) if item.cluster}
    sides: dict[str, dict[str, Tally]] = {_BEFORE: {}, _AFTER: {}}
    for at, both in paired.answers.items():
        part = plan.parts[plan.items[at].part]
        for side, answers in zip(sides.values(), both, strict=True):
            group = side.get(part.id) or side.setdefault(part.id, Tally(0, clusters))
            group.planned += len(answers)
            for attempt, outcome in answers.items():
                group.add(attempt._replace(position=at), outcome.grade, part)
    return sides


def _change(title: str, parts: list[Part], sides: Sides) -> Change:
    weights = part_weights(parts)
    marked = {
        id: sides[_BEFORE][id].item_means.keys() & sides[_AFTER][id].item_means for id in weights
    }
    questions = sum(map(len, marked.values()))
    unmarked = max(
        sum(w * len(side[id].unmarked) / side[id].planned for id, w in weights.items())
        for side in sides.values()
    )
    haystacks = {part.id for part in parts if part.suite == "haystack"}
    found = compare([_AFTER, _BEFORE], sides, weights, haystacks)
    if not found or unmarked > MOST_UNMARKED:
        return Change(title=title, kind="incomplete", questions=questions)
    gap, (low, high) = found[0], found[0].interval
    before, after = (
        sum(
            100 * weight * fmean([side[id].item_means[at] for at in marked[id]])
            for id, weight in weights.items()
        )
        for side in sides.values()
    )
    return Change(
        title=title,
        kind="unclear",
        questions=questions,
        before=before,
        after=after,
        points=after - before,
        interval=(low, high) if gap.ahead == _AFTER else (-high, -low),
        # Leaving out the hard questions that a model failed to finish would flatter it.
        p_value=max(gap.p_value, gap.worst_p_value),
    )


def _decided(family: Sequence[Change]) -> list[Change]:
    """Among many changes one looks large by luck, so they are judged together."""
    corrected = holm([1.0 if one.p_value is None else one.p_value for one in family])
    decided = []
    for one, p_value in zip(family, corrected, strict=True):
        change = one
        if one.points is not None:
            clear = "higher" if one.points > 0 else "lower"
            change = replace(one, p_value=p_value, kind=clear if p_value < ALPHA else "unclear")
        decided.append(replace(change, sentence=change_sentence(change)))
    return decided


def _flips(paired: Paired, *, was_right: bool) -> tuple[Flip, ...]:
    return tuple(
        Flip(old, new)
        for first, second in paired.answers.values()
        if (old := _mostly(first, was_right)) and (new := _mostly(second, not was_right))
    )


def _mostly(answers: Answers, right: bool) -> Attempt | None:
    """A try that was right, or wrong, if most of the marked tries were."""
    marked = {a: o.grade.right for a, o in answers.items() if o.grade.score is not None}
    such = [attempt for attempt, was in marked.items() if was == right]
    return such[0] if 2 * len(such) > len(marked) else None
