"""What a model judge is asked to look for."""

from math import isfinite

from msgspec import Struct

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_title

HIGHEST_MARK = 100


class Criterion(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    description: str
    low: int = 1
    high: int = 5  # higher is always better
    anchors: dict[int, str] = {}  # what a mark means
    weight: float = 1.0
    whole_marks: bool = True


def criterion_label(name: str) -> str:
    """A criterion's name as people read it. The judge and the stored marks keep the original."""
    shown = tr_title(name)
    return shown.replace("_", " ").capitalize() if shown.islower() else shown


class Rubric(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    title: str
    brief: str  # what the tested model was meant to do
    criteria: tuple[Criterion, ...]
    must_not: tuple[str, ...] = ()  # an answer that does one of these scores 0 and fails
    pass_score: float = 0.6
    from_zero: bool = False  # score mark / high, as ELBench's teaching scenarios are published
    source: str = ""  # in a run: the name or file that the user chose it by


def checked(rubric: Rubric) -> Rubric:
    """Raise InputError unless a judge could mark by it."""
    if not rubric.title.strip():
        raise InputError(tr("Give the rubric a name."))
    if not rubric.criteria:
        raise InputError(tr("The rubric needs criteria. Add at least one."))
    if not 0 <= rubric.pass_score <= 1:
        raise InputError(tr("Write the pass mark as a percentage up to 100%, such as 60%."))
    names = [criterion.name.strip().casefold() for criterion in rubric.criteria]
    for number, (name, criterion) in enumerate(zip(names, rubric.criteria, strict=True), 1):
        if not name:
            raise InputError(tr("Give criterion {number} a name.", number=number))
        if names.count(name) > 1:
            raise InputError(
                tr("Two criteria are called “{name}”. Rename one.", name=criterion.name)
            )
        _check_scale(criterion)
    return rubric


def _check_scale(criterion: Criterion) -> None:
    name, low, high = criterion.name, criterion.low, criterion.high
    if not 0 <= low < high <= HIGHEST_MARK:
        raise InputError(
            tr(
                "“{name}” needs a lowest mark below its highest, both from 0 to {limit}.",
                name=name,
                limit=HIGHEST_MARK,
            )
        )
    if not (isfinite(criterion.weight) and criterion.weight > 0):
        raise InputError(tr("“{name}” needs a weight above 0.", name=name))
    if stray := [mark for mark in criterion.anchors if not low <= mark <= high]:
        raise InputError(
            tr(
                "“{name}” describes the mark {mark}, but its marks go from {low} to {high}.",
                name=name,
                mark=stray[0],
                low=low,
                high=high,
            )
        )
