"""Checking the judge of one run, and overriding its marks. Every method may block."""

import time
from collections.abc import Sequence

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.marks import Status, Transcript
from elbench_desktop.core.reviews import Entry, OwnMark, Review
from elbench_desktop.core.rubrics import Criterion, Rubric
from elbench_desktop.core.runs import Attempt, Plan, Results
from elbench_desktop.core.text import storable
from elbench_desktop.graders.rubric.marking import score_and_pass
from elbench_desktop.graders.rubric.reading import is_on_scale
from elbench_desktop.stats.judge.check import (
    in_drawn_order,
    judged_grades,
    refused_answers,
    was_drawn,
)
from elbench_desktop.stats.judge.wording import ENOUGH_MARKS
from elbench_desktop.store.library import Library


def rubric_of(plan: Plan, attempt: Attempt) -> Rubric:
    """The judge's rubric or, for a question with a key, right or wrong."""
    grader = plan.items[attempt.position].grader
    if grader.kind == "rubric":
        return plan.rubrics[grader.params["rubric"]]
    right = Criterion(
        name=tr("Is it right?"),
        description=tr("Any wording of the key counts. A list of guesses does not."),
        low=0,
        high=1,
        anchors={0: tr("Wrong"), 1: tr("Right")},
    )
    return Rubric(title=tr("Right or wrong"), brief="", criteria=(right,), pass_score=1)


def can_be_marked(results: Results, attempt: Attempt) -> bool:
    outcome = results.outcomes.get(attempt)
    return outcome is not None and outcome.grade.status not in (Status.FAILED, Status.TOO_LONG)


class Reviewing:
    def __init__(self, library: Library, run_id: str) -> None:
        self._library = library
        self.results = library.results(run_id)
        self._read: dict[Attempt, Transcript] = {}

    def draw(self, count: int = ENOUGH_MARKS) -> list[Attempt]:
        """The next judged answers of the seeded random order."""
        order = in_drawn_order(self.results, list(judged_grades(self.results)))
        return [attempt for attempt in order if not was_drawn(self.results, attempt)][:count]

    def skipped(self) -> list[Attempt]:
        return [attempt for attempt, review in self.results.reviews.items() if review.skipped]

    def refused(self) -> list[Attempt]:
        return refused_answers(self.results)

    def rubric(self, attempt: Attempt) -> Rubric:
        self.transcript(attempt)
        return rubric_of(self.results.plan, attempt)

    def transcript(self, attempt: Attempt) -> Transcript:
        if attempt not in self._read and can_be_marked(self.results, attempt):
            stored = self._library.transcripts(self.results.info.id, [attempt])
            if attempt in stored:
                self._read[attempt] = stored[attempt]
        if attempt not in self._read:
            raise InputError(tr("There is no answer here to mark. Nothing was changed."))
        return self._read[attempt]

    def mark_blind(
        self, attempt: Attempt, marks: Sequence[float], broken: Sequence[bool] = ()
    ) -> None:
        """A mark for each criterion and, for each of the rubric's rules, whether it was broken."""
        self._add(attempt, Entry("blind", self._by_rubric(attempt, marks, broken)))

    def skip(self, attempt: Attempt) -> None:
        self._add(attempt, Entry("blind"))

    def mark_refused(
        self, attempt: Attempt, marks: Sequence[float], broken: Sequence[bool] = ()
    ) -> None:
        note = tr("Marked by hand, because the judge's filter refused to read it.")
        self._add(attempt, Entry("override", self._by_rubric(attempt, marks, broken, note)))

    def override(self, attempt: Attempt, score: float, note: str = "") -> None:
        """`score` runs from 0 to 1. It passes from the rubric's pass mark or, by a key, at 1."""
        if not (isinstance(score, int | float) and 0 <= score <= 1):
            raise InputError(tr("A score runs from 0 (wrong) to 1 (right). Nothing was changed."))
        passed = score >= self.rubric(attempt).pass_score
        note = storable(note).strip()
        mark = OwnMark(score=float(score), passed=passed, note=note, timestamp=time.time())
        self._add(attempt, Entry("override", mark))

    def undo_override(self, attempt: Attempt) -> None:
        self._add(attempt, Entry("override"))

    def _by_rubric(
        self, attempt: Attempt, marks: Sequence[float], broken: Sequence[bool], note: str = ""
    ) -> OwnMark:
        rubric = self.rubric(attempt)
        rules = tuple(map(bool, broken)) or (False,) * len(rubric.must_not)
        complete = (len(marks), len(rules)) == (len(rubric.criteria), len(rubric.must_not))
        if not (complete and all(map(is_on_scale, marks, rubric.criteria))):
            raise InputError(
                tr(
                    "Give each criterion of “{rubric}” one mark from its scale, and decide each "
                    "rule. Nothing was changed.",
                    rubric=tr_title(rubric.title),
                )
            )
        own = tuple(map(float, marks))
        score, passed = score_and_pass(rubric, own, rules)
        return OwnMark(
            score=score, passed=passed, note=note, marks=own, broken=rules, timestamp=time.time()
        )

    def _add(self, attempt: Attempt, entry: Entry) -> None:
        results, read = self.results, self.transcript(attempt)
        attempt = Attempt(*attempt)
        self._library.add_review(results.info.id, attempt, read, entry)
        before = results.reviews.get(attempt) or Review(original=results.outcomes[attempt].grade)
        self.results = results.reviewed(results.reviews | {attempt: before.after(entry)})
