"""How much a pupil is assumed to use a model, for the memo's estimate of its cost."""

from dataclasses import dataclass

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

MOST_QUESTIONS_A_WEEK = 10_000
MOST_WEEKS = 52


@dataclass(frozen=True, kw_only=True)
class PupilUse:
    questions_a_week: int = 20
    weeks: int = 36  # in a school year

    def __post_init__(self) -> None:
        if not (
            0 < self.questions_a_week <= MOST_QUESTIONS_A_WEEK and 0 < self.weeks <= MOST_WEEKS
        ):
            raise InputError(
                tr(
                    "The cost per pupil needs 1 to {questions:,} questions a week, and 1 to "
                    "{weeks} weeks a year. Change those numbers and export again.",
                    questions=MOST_QUESTIONS_A_WEEK,
                    weeks=MOST_WEEKS,
                )
            )
