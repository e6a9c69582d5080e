"""A change in plain sentences, and everything besides the model that could have caused it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from elbench_desktop.core.changes import Change
from elbench_desktop.core.experiment import ModelSpec, SuiteTest
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import in_a_list, tr, tr_count
from elbench_desktop.core.runs import Plan, Results, RunState
from elbench_desktop.stats.changes.pairing import Paired


def change_sentence(change: Change) -> str:
    if change.points is None or change.interval is None:
        if not change.questions:
            return tr("Nothing to compare: no scored question has its own mark in both runs.")
        return tr("Incomplete: over 5% of the answers have no mark in one run or the other.")
    low, high = change.interval
    leans = low * high > 0
    lead = {
        "higher": tr("Up {points:.1f} points", points=change.points),
        "lower": tr("Down {points:.1f} points", points=-change.points),
    }.get(change.kind, tr("A possible change") if leans else tr("No clear change"))
    sentence = tr_count(
        "{lead}: from {before:.1f} to {after:.1f} on 1 question.",
        "{lead}: from {before:.1f} to {after:.1f} on {count} questions.",
        change.questions,
        lead=lead,
        before=change.before,
        after=change.after,
    )
    span = tr("The true change is likely between {low:+.1f} and {high:+.1f}.", low=low, high=high)
    if change.kind == "unclear" and leans:
        span += " " + tr("It could come from making many comparisons, or from unmarked answers.")
    return f"{sentence} {span}"


def run_cautions(before: Results, after: Results, shared: dict[int, int]) -> Iterator[str]:
    old, new = before.plan, after.plan
    pairs = [(old.items[earlier], new.items[at]) for at, earlier in shared.items()]
    if before.info.created > after.info.created:
        yield tr("The run given as “before” is the newer of the two.")
    for when, results in ((tr("Before"), before), (tr("After"), after)):
        if results.info.state is not RunState.FINISHED:
            yield tr("{when}: the run has not finished. Its answers so far count.", when=when)
        if any(review.override for review in results.reviews.values()):
            yield tr("{when}: the marks that you changed count here.", when=when)
    judges = _cast(old.experiment.judge), _cast(new.experiment.judge)
    if any(item.grader.needs for _, item in pairs):
        if judges[0] != judges[1]:
            yield tr(
                "The judges differ ({before}, then {after}), so a change may come from the "
                "marking. Mark one run again with the other's judge.",
                before=judges[0],
                after=judges[1],
            )
        if any(spec.simulated for spec in (*old.experiment.judge, *new.experiment.judge)):
            yield tr("A simulated judge gave marks here, so they are not real results.")
    if count := sum(_marking(old, first) != _marking(new, second) for first, second in pairs):
        yield tr_count(
            "The rubric or marking rule differs for 1 question, which may change its mark.",
            "The rubric or marking rule differs for {count} questions, which may change marks.",
            count,
        )
    pupils = _cast(old.experiment.student), _cast(new.experiment.student)
    if pupils[0] != pupils[1] and any(item.solver.needs is Role.STUDENT for _, item in pairs):
        yield tr(
            "The simulated pupils differ ({before}, then {after}).",
            before=pupils[0],
            after=pupils[1],
        )
    yield from _coverage(old, new, shared)


def model_cautions(paired: Paired) -> Iterator[str]:
    if paired.reused:
        yield tr_count(
            "1 answer was only reused between the runs, so it cannot show a change and is left "
            "out. To ask the model anew, choose “Run again, afresh”.",
            "{count} answers were only reused between the runs, so they cannot show a change and "
            "are left out. To ask the model anew, choose “Run again, afresh”.",
            paired.reused,
        )
    first, second = (
        [outcome.usage for both in paired.answers.values() for outcome in both[side].values()]
        for side in (0, 1)
    )
    if count := sum(usage.reused for usage in (*first, *second)):
        yield tr_count(
            "1 answer was reused from an earlier run, so it is older than its run's date.",
            "{count} answers were reused from earlier runs, so they are older than their run.",
            count,
        )
    old, new = ({usage.served_by for usage in own} - {""} for own in (first, second))
    if old and new and old != new:
        yield tr(
            "The provider served different versions: {before}, then {after}.",
            before=in_a_list(sorted(old)),
            after=in_a_list(sorted(new)),
        )
    settings = {
        "provider": tr("provider"),
        "model": tr("model"),
        "system_prompt": tr("instructions"),
        "temperature": tr("temperature"),
        "max_tokens": tr("room for a reply"),
        "extra_params": tr("extra settings"),
    }
    earlier, later = dict(paired.before), dict(paired.after)
    if changed := [name for key, name in settings.items() if earlier[key] != later[key]]:
        yield tr("Its settings differ: {names}.", names=in_a_list(changed))


def _coverage(old: Plan, new: Plan, shared: dict[int, int]) -> Iterator[str]:
    scopes = [
        in_a_list(sorted({t.scope for t in plan.experiment.tests if isinstance(t, SuiteTest)}))
        for plan in (old, new)
    ]
    if all(scopes) and scopes[0] != scopes[1]:
        yield tr("The scopes differ ({before}, then {after}).", before=scopes[0], after=scopes[1])
    if len(shared) < max(len(old.items), len(new.items)):
        yield tr(
            "The runs have {before:,} and {after:,} questions, with {shared:,} in common. Only "
            "those count, so the scores here can differ from each run's own.",
            before=len(old.items),
            after=len(new.items),
            shared=len(shared),
        )
    if count := len(_names_outside(old, shared.values()) & _names_outside(new, shared)):
        yield tr_count(
            "The data differ: 1 question has other words or another key, and is left out.",
            "The data differ: {count} questions have other words or another key, and are left out.",
            count,
        )


def _names_outside(plan: Plan, positions: Iterable[int]) -> set[tuple[str, str]]:
    others = (plan.items[at] for at in set(range(len(plan.items))).difference(positions))
    return {(plan.parts[item.part].source_file, item.sample_id) for item in others}


def _cast(specs: Iterable[ModelSpec]) -> str:
    return in_a_list(sorted(spec.model for spec in specs)) or tr("none")


def _marking(plan: Plan, item: Item) -> object:
    """A rubric counts by what it says, wherever its file was."""
    params = item.grader.params
    if rubric := plan.rubrics.get(params.get("rubric", "")):
        params = params | {"rubric": replace(rubric, source="", title="")}
    return item.grader.kind, params
