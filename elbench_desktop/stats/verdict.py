"""The result in plain sentences: a winner, too close to call, or incomplete."""

from collections.abc import Sequence

from msgspec.structs import replace

from elbench_desktop.core.figures import Comparison, ModelScores, Verdict
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.runs import RunInfo, RunState
from elbench_desktop.stats.distributions import ALPHA, z_critical
from elbench_desktop.stats.wording import model_label

_ERRORS_TO_SPARE = 0.84  # a gap this many standard errors over the bar is found four times in five
_NEGLIGIBLE_GAP = 1.0  # points


def decide(
    info: RunInfo,
    ranked: Sequence[ModelScores],
    comparisons: Sequence[Comparison],
    alpha: float = ALPHA,
) -> Verdict:
    """`ranked` holds the models that may be ranked together, best first."""
    verdict = _on_the_answers(info, ranked, comparisons, alpha)
    if not info.stopped_early:
        return verdict
    stop = tr(
        "The run stopped early because the result was clear, which saved {saved:,} of {total:,} "
        "answers ({share:.0%}). Module scores are rougher than after a full run. Continue anyway "
        "to sharpen them.",
        saved=info.total - info.done,
        total=info.total,
        share=1 - info.done / info.total,
    )
    if verdict.kind != "winner":  # marks or weights were changed afterwards
        stop = tr("The run stopped early, but the result is no longer clear. Continue it to tell.")
    return replace(verdict, text=f"{verdict.text} {stop}")


def _on_the_answers(
    info: RunInfo, ranked: Sequence[ModelScores], comparisons: Sequence[Comparison], alpha: float
) -> Verdict:
    if info.state is not RunState.FINISHED:
        return _unfinished(info)
    leader, *rivals = ranked
    if leader.overall.value is None:
        return _incomplete(ranked)
    if not rivals:
        return _single(leader)
    names = {model.id: model_label(model) for model in ranked}
    leads = {pair.behind: pair for pair in comparisons if pair.ahead == leader.id}
    unbeaten = [r for r in rivals if r.id not in leads or leads[r.id].p_value >= alpha]
    in_reach = [r for r in rivals if r.overall.range[1] >= leader.overall.range[0]]
    if not unbeaten:
        in_reach += [r for r in rivals if leads[r.id].worst_p_value >= alpha]
    if not unbeaten and not in_reach:
        return _winner(leader, rivals, leads)
    if any(rival.overall.value is None for rival in unbeaten + in_reach):
        return _incomplete(ranked)
    if not unbeaten:
        return Verdict(
            kind="incomplete",
            headline=tr("Incomplete: answers with no mark could change the result"),
            text=tr(
                "{model} leads on the marked answers, but {rival} could catch up once the "
                "rest have a mark. Open the answers with no mark to see what went wrong.",
                model=model_label(leader),
                rival=model_label(in_reach[0]),
            ),
        )
    text = tr(
        "These questions do not separate {model} from {rivals}: the gap could be luck.",
        model=model_label(leader),
        rivals=in_a_list(names[rival.id] for rival in unbeaten),
    )
    return Verdict(
        kind="too_close",
        headline=tr("Too close to call"),
        text=f"{text} {_what_would_tell(leads.get(unbeaten[0].id), alpha)}",
    )


def _unfinished(info: RunInfo) -> Verdict:
    progress = tr(
        "{done} of {total} answers are in.", done=f"{info.done:,}", total=f"{info.total:,}"
    )
    if info.state is RunState.RUNNING:
        headline = tr("Still running")
        advice = tr("The scores so far may change. The verdict comes when the run ends.")
    else:
        headline = tr("Incomplete: the run is {state}", state=info.state.label)
        advice = tr("They are saved. Resume the run to get a verdict.")
    text = " ".join(filter(None, (progress, advice, info.problem)))
    return Verdict(kind="incomplete", headline=headline, text=text)


def _incomplete(ranked: Sequence[ModelScores]) -> Verdict:
    by_cause: dict[str, list[str]] = {}
    for model in ranked:
        if model.overall.withheld:
            by_cause.setdefault(model.overall.withheld, []).append(model_label(model))
    text = " ".join(
        tr("There is no overall score for {models}. {cause}", models=in_a_list(names), cause=cause)
        for cause, names in by_cause.items()
    )
    return Verdict(kind="incomplete", headline=tr("Incomplete: too much is missing"), text=text)


def _single(model: ModelScores) -> Verdict:
    low, high = model.overall.interval or model.overall.range
    return Verdict(
        kind="single",
        headline=tr(
            "{model} scores {score:.1f} out of 100",
            model=model_label(model),
            score=model.overall.value,
        ),
        text=tr(
            "On other questions like these, the score of {model} could be anywhere from "
            "{low:.0f} to {high:.0f}. Add another model to compare it with.",
            model=model_label(model),
            low=low,
            high=high,
        ),
    )


def _winner(
    leader: ModelScores, rivals: Sequence[ModelScores], leads: dict[str, Comparison]
) -> Verdict:
    closest = min(rivals, key=lambda rival: leads[rival.id].gap)
    lead = leads[closest.id]
    names = {"model": model_label(leader), "rival": model_label(closest)}
    if len(rivals) == 1:
        headline = tr("{model} is better than {rival}", **names)
    else:
        headline = tr("{model} is the best of the {count} models", count=len(rivals) + 1, **names)
    text = tr(
        "{model} is {gap:.1f} points ahead of {rival} on the {questions:,} questions that both "
        "have a mark for. The true gap could be anywhere from {low:.1f} to {high:.1f} points, "
        "so luck is an unlikely explanation.",
        gap=lead.gap,
        questions=lead.questions,
        low=lead.interval[0],
        high=lead.interval[1],
        **names,
    )
    if any(model.overall.range[0] < model.overall.range[1] for model in (leader, *rivals)):
        text += " " + tr("It stays ahead however the answers with no mark would have turned out.")
    return Verdict(kind="winner", winner=leader.id, headline=headline, text=text)


def _what_would_tell(lead: Comparison | None, alpha: float) -> str:
    if lead is None or lead.gap < _NEGLIGIBLE_GAP:
        return tr("They scored almost the same here. Only more questions could show a difference.")
    if lead.rests_on_one_fact:
        return tr(
            "The gap of {gap:.1f} points rests on a single hidden fact, and another fact could "
            "give another result. Add questions to tell.",
            gap=lead.gap,
        )
    z = z_critical(alpha)
    error = (lead.gap - lead.interval[0]) / z
    more = lead.questions * max(0.5, ((z + _ERRORS_TO_SPARE) * error / lead.gap) ** 2 - 1)
    return tr(
        "If the gap of {gap:.1f} points is real, about {more:,} more questions might show it.",
        gap=lead.gap,
        more=max(10, int(float(f"{more:.2g}"))),
    )
