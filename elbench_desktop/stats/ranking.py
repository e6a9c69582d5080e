"""The models in order, with their scores and the verdict on those."""

from collections.abc import Sequence

from msgspec.structs import replace

from elbench_desktop.core.figures import ModelScores, ReadingLength, Summary
from elbench_desktop.core.items import Part
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import Results, RunState, Usage
from elbench_desktop.stats.cautions import grave_cautions, lesser_cautions
from elbench_desktop.stats.comparisons import compare
from elbench_desktop.stats.doubtful_keys import doubtful_keys
from elbench_desktop.stats.haystack.reading import reading_lengths
from elbench_desktop.stats.haystack.wording import led_by_reading, weakest
from elbench_desktop.stats.judge.check import check_judge
from elbench_desktop.stats.scores import score_of
from elbench_desktop.stats.stopping import allowance
from elbench_desktop.stats.tallies import Tallies, simulated_models
from elbench_desktop.stats.verdict import decide
from elbench_desktop.stats.weights import asked_parts, by_module, part_weights
from elbench_desktop.stats.wording import model_label


def ranking(results: Results, tallies: Tallies) -> Summary:
    state = results.info.state
    parts = asked_parts(results.plan)
    simulated = simulated_models(results)
    stand_ins = {model.id for model in results.plan.experiment.models if model.simulated}
    usages: dict[str, list[Usage]] = {model_id: [] for model_id in tallies}
    for attempt, outcome in results.outcomes.items():
        usages[attempt.model_id].append(outcome.usage)
    models = [
        ModelScores(
            id=model_id,
            simulated=model_id in simulated,
            pasted=any(spec.id == model_id for spec in results.plan.experiment.products),
            league=(model_id in simulated) + (model_id in stand_ins),
            overall=score_of(parts, own, state, headline=True),
            modules={
                module.id: score_of(members, own, state)
                for module, members in by_module(parts).items()
            },
            parts={part.id: score_of([part], own, state) for part in parts},
            cost_usd=_cost(usages[model_id]),
            median_latency_ms=_median_latency(usages[model_id]),
        )
        for model_id, own in tallies.items()
    ]
    models.sort(key=_rank)
    readings = reading_lengths(results)
    haystacks = {part.id for part in parts if part.suite == "haystack"}
    reading_leads = state is RunState.FINISHED and 0 < len(haystacks) == len(parts)
    unequal = reading_leads and _sat_unequal_tests(parts, tallies)
    if unequal:
        models.sort(key=lambda model: (model.league, -_reach(model.id, readings)))
    ranked = [model for model in models if model.league == models[0].league]
    weights = part_weights(parts)
    comparable = state is RunState.FINISHED and not any(
        results.plan.parts[part_id].missing for part_id in weights
    )
    ids = [model.id for model in ranked]
    alpha = allowance(results.plan, results.info.stopped_early)
    comparable = comparable and not unequal
    comparisons = compare(ids, tallies, weights, haystacks, alpha) if comparable else ()
    verdict = decide(results.info, ranked, comparisons, alpha)
    if reading_leads:
        names = {model.id: model_label(model) for model in ranked}
        own_league = [reading for reading in readings if reading.model_id in names]
        verdict = led_by_reading(
            None if unequal else verdict, own_league, names, results.plan.parts
        )
    doubts = doubtful_keys(results) if state is RunState.FINISHED else ()
    lesser = lesser_cautions(results, tallies[models[0].id], doubts)
    by_key = {(reading.part_id, reading.model_id): reading for reading in readings}
    return Summary(
        models=tuple(models),
        verdict=replace(
            verdict, cautions=(*grave_cautions(results, models), *lesser), lesser=lesser
        ),
        comparisons=comparisons,
        doubts=doubts,
        judge_check=check_judge(results),
        reading=tuple(by_key[p.id, m.id] for p in parts if p.id in haystacks for m in models),
    )


def _sat_unequal_tests(parts: list[Part], tallies: Tallies) -> bool:
    groups = (group for own in tallies.values() for group in own.values())
    too_long = any(Status.TOO_LONG in group.unmarked for group in groups)
    return too_long or all(part.searched for part in parts)


def _reach(model_id: str, readings: Sequence[ReadingLength]) -> int:
    length = weakest([reading for reading in readings if reading.model_id == model_id]).length
    return length.tokens if length else 0


def _rank(model: ModelScores) -> tuple[int, bool, float]:
    overall = model.overall
    standing = overall.range[0] if overall.value is None else overall.value
    return model.league, overall.value is None, -standing


def _cost(usages: list[Usage]) -> float | None:
    """Unknown as soon as tokens were used at an unknown price."""
    costs = [usage.cost_usd for usage in usages if usage.cost_usd is not None]
    unpriced = any(u.cost_usd is None and (u.input_tokens or u.output_tokens) for u in usages)
    return sum(costs) if costs and not unpriced else None


def _median_latency(usages: list[Usage]) -> float | None:
    times = sorted([usage.latency_ms for usage in usages if usage.latency_ms])
    return (times[len(times) // 2] + times[(len(times) - 1) // 2]) / 2 if times else None
