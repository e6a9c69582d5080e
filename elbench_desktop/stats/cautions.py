"""What a reader must know before relying on the verdict."""

from collections.abc import Iterator, Mapping, Sequence

from elbench_desktop.core.figures import Doubt, ModelScores
from elbench_desktop.core.language import in_a_list, tr, tr_title
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.stats.tallies import Tally

_FEW = 30
_NAMED = 5


def grave_cautions(results: Results, models: Sequence[ModelScores]) -> tuple[str, ...]:
    """Those that put the verdict in doubt."""
    return *_simulation(results, models), *_own_marking(results)


def lesser_cautions(
    results: Results, tallies: Mapping[str, Tally], doubts: Sequence[Doubt]
) -> tuple[str, ...]:
    """Those that only qualify a figure. `tallies` are any one model's, by part."""
    return *_thin_parts(results, tallies), *_doubted(results, doubts)


def _doubted(results: Results, doubts: Sequence[Doubt]) -> Iterator[str]:
    if doubts:
        ids = [results.plan.items[doubt.position].sample_id for doubt in doubts]
        yield tr(
            "The models agree with each other against your key, so check it, for: {ids}.",
            ids=in_a_list(ids[:_NAMED]) + (", …" if ids[_NAMED:] else ""),
        )


def _simulation(results: Results, models: Sequence[ModelScores]) -> Iterator[str]:
    simulated = {model.id for model in models if model.simulated}
    real = {model.id for model in results.plan.experiment.models if not model.simulated}
    if simulated - real:
        yield tr(
            "Simulated models only show how the app works. Their scores say nothing about any "
            "real model, and they are never ranked with real ones."
        )
    if simulated & real:
        yield tr(
            "A simulated judge marked the answers of {models}, so those marks are made up. "
            "Choose a real judge before relying on them.",
            models=in_a_list(sorted(simulated & real)),
        )


def _own_marking(results: Results) -> Iterator[str]:
    experiment = results.plan.experiment
    for judge in experiment.judge:
        # Resellers put the maker's name in front of the same model.
        name = judge.model.rpartition("/")[2].casefold()
        same = {m.id for m in experiment.models if m.model.rpartition("/")[2].casefold() == name}
        if same and any(
            attempt.model_id in same and judge.id in outcome.grade.judges
            for attempt, outcome in results.outcomes.items()
        ):
            yield tr(
                "The judge {judge} marked its own answers, and judges tend to favour their own. "
                "Choose a judge that is not being tested.",
                judge=judge.id,
            )


def _thin_parts(results: Results, tallies: Mapping[str, Tally]) -> Iterator[str]:
    parts = results.plan.parts.values()
    if left_out := [tr_title(p.title) for p in parts if not p.missing and p.id not in tallies]:
        yield tr("The sample has no questions from: {parts}.", parts=in_a_list(left_out))
    if results.info.state is not RunState.FINISHED:
        return
    marked = [(p, tallies[p.id]) for p in parts if p.id in tallies and tallies[p.id].marks]
    searched = [tr_title(part.title) for part, _ in marked if part.searched]
    if 0 < len(searched) < len(marked):
        yield tr(
            "A search for the limit asks each model other texts, so the overall score leaves "
            "out: {parts}.",
            parts=in_a_list(searched),
        )
    marked = [(part, tally) for part, tally in marked if not part.searched]
    if few := [tr_title(part.title) for part, tally in marked if len(tally.item_means) < _FEW]:
        yield tr(
            "These scores rest on fewer than {few} questions each, so they are rough: {parts}.",
            few=_FEW,
            parts=in_a_list(few),
        )
    if alike := [tr_title(part.title) for part, tally in marked if tally.estimate.within_cluster]:
        yield tr(
            "One hidden fact was used throughout: {parts}. That score, and its share of the "
            "overall score, hold for that fact only, so only a very large gap names a winner.",
            parts=in_a_list(alike),
        )
