"""How a run was made, told before its numbers."""

from collections import Counter
from collections.abc import Sequence

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.language import in_a_list, tr, tr_count, tr_title
from elbench_desktop.core.runs import Results
from elbench_desktop.report.findings import asked_items
from elbench_desktop.report.phrases import money_text
from elbench_desktop.stats.weights import asked_parts, part_weights
from elbench_desktop.stats.wording import labelled


def method(results: Results) -> dict[str, list[str]]:
    """Lines of text under their headings. Addresses and provider settings stay out."""
    experiment, info = results.plan.experiment, results.info
    versions: dict[str, set[str]] = {model.id: set() for model in experiment.models}
    for attempt, outcome in results.outcomes.items():
        versions[attempt.model_id].add(outcome.usage.served_by)
    repeats = tr_count(
        "Every model gets the same questions, once each (seed {seed}).",
        "Every model gets the same questions, {count} times each (seed {seed}).",
        experiment.trials,
        seed=experiment.seed,
    )
    if any(part.searched for part in results.plan.parts.values()):
        repeats += " " + tr("In a search for the limit, each is asked only those that it needs.")
    progress = tr(
        "Started {date}; {state}, with {done:,} of {total:,} answers. Cost: {cost}.",
        date=info.started,
        state=info.state.label,
        done=info.done,
        total=info.total,
        cost=money_text(info.cost_usd),
    )
    if info.stopped_early:
        progress += " " + tr("It stopped once the result was clear, so the rest were not asked.")
    pupils = [_model(pupil, set()) for pupil in experiment.student]
    dialogues = any(item.solver.needs is Role.STUDENT for item in results.plan.items)
    return {
        tr("Models"): [_model(model, versions[model.id]) for model in experiment.models],
        tr("Tested on"): _parts(results),
        tr("Marked by"): [*_markers(results), *_chosen_rubrics(results)],
        **({tr("Simulated pupil"): pupils} if pupils and dialogues else {}),
        tr("The run"): [repeats, progress, *_reuse(results)],
        tr("Scores"): [
            tr(
                "Scores are out of 100, with a 95% interval. An answer that was cut off, lost "
                "or not marked never counts as wrong. When over 5% have no mark, only a range is "
                "given. A winner is named only if neither luck nor those answers explain its lead."
            )
        ],
    }


def _counted_items(results: Results) -> Sequence[Item]:
    return asked_items(results) if results.info.stopped_early else results.plan.items


def _reuse(results: Results) -> list[str]:
    reused = sum(outcome.usage.reused for outcome in results.outcomes.values())
    line = tr_count(
        "{count} answer was reused from an earlier run of the same request, at no cost.",
        "{count} answers were reused from earlier runs of the same requests, at no cost.",
        reused,
    )
    return [line] if reused else []


def _model(model: ModelSpec, versions: set[str]) -> str:
    name = labelled(model.id, model.simulated)
    version = in_a_list(sorted(filter(None, versions))) or model.model
    line = name if model.simulated or version == model.id else f"{name}: {version}"
    if model.pasted:
        return tr("{model}: replies pasted in by hand, version unknown", model=name)
    if model.system_prompt:  # all that tells one model from itself, when it is entered twice
        return tr("{model}, with the instructions “{text}”", model=line, text=model.system_prompt)
    return line


def _parts(results: Results) -> list[str]:
    sizes = Counter(item.part for item in _counted_items(results))
    parts = asked_parts(results.plan)
    weights = part_weights(parts)
    return [
        tr("{part}: not installed", part=tr_title(part.title))
        if part.missing
        else tr_count(
            "{part}: {count} question, {share:.3g}% of the overall score",
            "{part}: {count} questions, {share:.3g}% of the overall score",
            sizes[part.id],
            part=tr_title(part.title),
            share=100 * weights.get(part.id, 0),
        )
        for part in parts
    ]


def _chosen_rubrics(results: Results) -> list[str]:
    titles = {tr_title(rubric.title) for rubric in results.plan.rubrics.values() if rubric.source}
    return [tr("Rubric: {title}", title=title) for title in sorted(titles)]


def _markers(results: Results) -> list[str]:
    judged = Counter(item.grader.needs is Role.JUDGE for item in _counted_items(results))
    judges = in_a_list(_model(judge, set()) for judge in results.plan.experiment.judge)
    markers = {False: tr("Fixed rules"), True: judges or tr("No judge chosen")}
    return [
        tr_count("{who}: {count} question", "{who}: {count} questions", judged[kind], who=who)
        for kind, who in markers.items()
        if judged[kind]
    ]
