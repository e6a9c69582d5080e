"""The user's questions whose key may be wrong: the models agree with each other against it."""

from collections import Counter, defaultdict

from elbench_desktop.core.figures import Doubt
from elbench_desktop.core.runs import Results

_KEYED = ("choice", "multi_choice", "math", "short_text")
_LEAST_SHARE = 2 / 3  # of the models that gave an answer


def doubtful_keys(results: Results) -> tuple[Doubt, ...]:
    """The widest agreement comes first."""
    plan = results.plan
    own = {part.id for part in plan.parts.values() if part.suite == "questions"}
    keyed = {
        at for at, item in enumerate(plan.items) if item.part in own and item.grader.kind in _KEYED
    }
    tested = plan.experiment.models
    specs = [spec for spec in tested if not spec.simulated] or tested
    # One model entered twice is one opinion.
    models = [(spec.provider, spec.base_url, spec.model) for spec in specs]
    voices = {spec.id: models.index(model) for spec, model in zip(specs, models, strict=True)}
    if not keyed or len(set(models)) < 2:
        return ()
    answers: defaultdict[int, list[tuple[int, str | None]]] = defaultdict(list)
    for (position, model_id, _), outcome in results.outcomes.items():
        grade = outcome.grade
        if position in keyed and model_id in voices and grade.read_as and grade.score is not None:
            answers[position].append(
                (voices[model_id], None if grade.score == 1 else grade.read_as)
            )
    doubts = [doubt for at, given in answers.items() if (doubt := _doubt(at, given))]
    return tuple(sorted(doubts, key=lambda d: (d.answered - d.agreeing, -d.agreeing, d.position)))


def _doubt(position: int, given: list[tuple[int, str | None]]) -> Doubt | None:
    """An answer of None is the key's."""
    against = {voice for voice, answer in given if answer}
    needed = max(2, _LEAST_SHARE * len({voice for voice, _ in given}))
    if len(against) < needed:  # as for most questions, which are spared the counting below
        return None
    spellings = {answer: _plain(answer) for _, answer in given if answer}
    tries = Counter(voice for voice, _ in given)
    repeats = Counter((voice, spellings[answer]) for voice, answer in given if answer)
    usual = Counter(
        answer for (voice, answer), count in repeats.items() if 2 * count > tries[voice]
    )
    for answer, agreeing in usual.most_common(1):
        if agreeing >= needed:
            shown = next(spelt for spelt, plain in spellings.items() if plain == answer)
            return Doubt(position=position, answer=shown, agreeing=agreeing, answered=len(tries))
    return None


def _plain(answer: str) -> str:
    plain = "".join(answer.casefold().split()).rstrip(".。")
    try:
        return repr(float(plain))
    except ValueError:
        return plain
