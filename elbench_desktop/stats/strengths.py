"""Where a model is strong or weak, allowing for the number of areas that are looked at."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from elbench_desktop.core.decision import Profile, Safety, Trait
from elbench_desktop.core.figures import Score
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.risk import SAFETY_MODULE
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.stats.distributions import ALPHA, z_critical
from elbench_desktop.stats.estimates import combine, estimate
from elbench_desktop.stats.scores import score
from elbench_desktop.stats.tallies import Tallies, Tally, tally
from elbench_desktop.stats.weights import asked_parts, by_module, part_weights

_HIGH, _LOW = 80, 50  # a score that is surely above the one is strong; below the other, weak
_SHOWN = 3


class _Area(NamedTuple):
    title: str
    parts: Sequence[Part]
    weights: Mapping[str, float]  # by part id, or by topic
    topic: str | None = None


class _Pool(NamedTuple):
    """By item: the sum of all models' marks, and how many models have one."""

    marks: dict[int, float]
    models: Counter[int]


def profiles(
    results: Results, by_part: Tallies, standings: Sequence[Safety]
) -> tuple[Profile, ...]:
    """One for each of `standings`, whose models are compared with each other."""
    parts = [p for p in asked_parts(results.plan) if p.suite != "haystack" and not p.missing]
    if results.info.state is not RunState.FINISHED or not parts:
        return ()
    areas, tallies = _areas(results, parts, by_part)
    if len(areas) < 2:  # it would only repeat the overall score
        return ()
    ids = [standing.model_id for standing in standings]
    # Half of the allowance for luck goes to gaps and half to levels.
    alpha = ALPHA / 2 / len(areas) / len(ids)
    found: dict[str, list[tuple[bool, Trait]]] = {model_id: [] for model_id in ids}
    for area in areas:
        for model_id, strong, trait in _traits(area, ids, tallies, alpha):
            found[model_id].append((strong, trait))
    about_safety = {part.id for part in parts if part.module.id == SAFETY_MODULE}
    return tuple(_profile(one, found[one.model_id], about_safety) for one in standings)


def traits_text(traits: Sequence[Trait], between: str = "; ") -> str:
    return between.join(map(trait_text, traits[:_SHOWN])) or tr("Nothing stands out")


def trait_text(trait: Trait) -> str:
    figures = {"area": trait.title, "score": f"{trait.score:.0f}", "gap": f"{abs(trait.gap):.0f}"}
    if trait.basis == "level":
        return tr("{area} (scores {score})", **figures)
    if trait.gap > 0:
        return tr("{area} (scores {score}, ahead of the others' average by {gap})", **figures)
    return tr("{area} (scores {score}, behind the others' average by {gap})", **figures)


def _profile(safety: Safety, found: list[tuple[bool, Trait]], about_safety: set[str]) -> Profile:
    found = sorted(found, key=lambda pair: (-abs(pair[1].gap), -abs(pair[1].score - _LOW)))
    # A good average in Safety must not read as praise beside an unsafe answer.
    barred = about_safety if safety.failed or safety.not_established else set()
    return Profile(
        model_id=safety.model_id,
        strengths=tuple(t for strong, t in found if strong and barred.isdisjoint(t.part_ids)),
        weaknesses=tuple(t for strong, t in found if not strong),
    )


def _areas(results: Results, parts: list[Part], by_part: Tallies) -> tuple[list[_Area], Tallies]:
    """The widest division that the run has: modules, else files, else topics."""
    if len(parts) == 1:
        by_topic = tally(
            results, lambda item: (item.topic or None) if item.part == parts[0].id else None
        )
        topics = next(iter(by_topic.values()))
        return [_Area(tr_title(topic), parts, {topic: 1}, topic) for topic in topics], by_topic
    modules = by_module(parts)
    groups = (
        [(tr_title(module.title), members) for module, members in modules.items()]
        if len(modules) > 1
        else [(tr_title(part.title), [part]) for part in parts]
    )
    areas = [_Area(title, own, part_weights(own)) for title, own in groups]
    return areas, by_part


def _traits(
    area: _Area, ids: Sequence[str], tallies: Tallies, alpha: float
) -> Iterator[tuple[str, bool, Trait]]:
    scores: dict[str, Score] = {
        m: score([(w, tallies[m][key]) for key, w in area.weights.items()], RunState.FINISHED)
        for m in ids
    }
    scored = [m for m in ids if scores[m].value is not None]
    pooled = {key: _pooled([tallies[m][key] for m in scored]) for key in area.weights}
    widening = z_critical(alpha) / z_critical()
    for model_id in scored:
        own, others = scores[model_id], [m for m in scored if m != model_id]
        if own.value is None or own.interval is None:
            continue
        gap = _clear_gap(area, tallies[model_id], pooled, alpha)
        # Answers with no mark must not be able to undo it.
        lows, highs = ([scores[m].range[end] for m in others] for end in (0, 1))
        if (
            gap
            and sum(lows) <= own.range[1] * len(others)
            and (own.range[0] * len(others) <= sum(highs))
        ):
            gap = 0
        low, high = (own.value + (end - own.value) * widening for end in own.interval)
        is_high, is_low = min(low, own.range[0]) >= _HIGH, max(high, own.range[1]) < _LOW
        if gap or is_high or is_low:
            trait = Trait(
                title=area.title,
                part_ids=tuple(part.id for part in area.parts),
                topic=area.topic,
                score=own.value,
                basis="others" if gap else "level",
                gap=gap,
            )
            yield model_id, gap > 0 if gap else is_high, trait


def _pooled(groups: Sequence[Tally]) -> _Pool:
    pool = _Pool(defaultdict(float), Counter())
    for group in groups:
        pool.models.update(group.item_means.keys())
        for at, mark in group.item_means.items():
            pool.marks[at] += mark
    return pool


def _clear_gap(
    area: _Area, tallies: Mapping[str, Tally], pooled: Mapping[str, _Pool], alpha: float
) -> float:
    """Points above the others' average on the same questions; 0 where it could be luck."""
    strata = []
    for key, weight in area.weights.items():
        own, (marks, models) = tallies[key], pooled[key]
        gaps = {
            at: mark - (marks[at] - mark) / others
            for at, mark in own.item_means.items()
            if (others := models[at] - 1)
        }
        if not gaps:
            return 0
        strata.append((weight, estimate(gaps, own.clusters, binary=own.binary, lowest=-1)))
    gap = combine(strata)
    return 100 * gap.mean if gap.p_value() < alpha else 0
