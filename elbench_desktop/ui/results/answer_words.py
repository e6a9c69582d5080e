"""What the table, the pages and the dialogs call an answer's mark, model and place."""

from enum import Enum, auto

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.marks import Grade
from elbench_desktop.core.runs import Attempt, Plan
from elbench_desktop.stats.wording import labelled


class Mark(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNMARKED = auto()

    @property
    def title(self) -> str:
        titles = {Mark.RIGHT: tr("Right"), Mark.WRONG: tr("Wrong"), Mark.UNMARKED: tr("Unmarked")}
        return titles[self]


def mark_of(grade: Grade | None) -> Mark:
    if grade is None or grade.score is None:
        return Mark.UNMARKED
    return Mark.RIGHT if grade.right else Mark.WRONG


def mark_text(grade: Grade) -> str:
    if grade.score is None:
        return grade.status.label
    right = mark_of(grade) is Mark.RIGHT
    if grade.criteria or 0 < grade.score < 1:
        words = tr("{mark} of 100", mark=round(grade.score * 100))
    else:
        words = tr("Right") if right else tr("Wrong")
    return f"{'✓' if right else '✗'} {words}"


def topic_of(plan: Plan, item: Item) -> str:
    return tr_title(item.topic) or tr_title(plan.parts[item.part].title)


def model_name(plan: Plan, model_id: str) -> str:
    cast = (*plan.experiment.models, *plan.experiment.judge)
    simulated = any(model.simulated for model in cast if model.id == model_id)
    return labelled(model_id, simulated)


def place_of(plan: Plan, attempt: Attempt) -> str:
    item = plan.items[attempt.position]
    parts = [tr("Question {number}", number=attempt.position + 1), topic_of(plan, item)]
    if plan.experiment.trials > 1:
        parts.append(tr("try {trial}", trial=attempt.trial))
    return " · ".join([*parts, item.sample_id])
