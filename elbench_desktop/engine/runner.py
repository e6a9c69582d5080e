"""Solve, save, grade, save, for every attempt of a plan. It never asks what an item is."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

import msgspec

from elbench_desktop.core.calls import Finish
from elbench_desktop.core.items import Item, Role
from elbench_desktop.core.journal import Answer, Callee, Unfinished
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Grader, Solver, Status, Transcript, grade_decoder
from elbench_desktop.core.runs import Attempt, Outcome, Plan
from elbench_desktop.engine.ask import AttemptAsk
from elbench_desktop.engine.brake import Halted
from elbench_desktop.engine.budget import Budget
from elbench_desktop.engine.gates import Gate, Pacer
from elbench_desktop.engine.journal import Journal
from elbench_desktop.engine.line import Line
from elbench_desktop.engine.room import fits, skipped
from elbench_desktop.store.cache import Cache
from elbench_desktop.store.recorder import Recorder

_LONG_TOKENS_IN_FLIGHT = 3_000_000
_FAILURES_BEFORE_PAUSING = 20


class Runner:
    def __init__(
        self,
        plan: Plan,
        outcomes: dict[Attempt, Outcome],
        unfinished: Unfinished,
        spent: float | None,
        recorder: Recorder,
        cache: Cache,
        lines: Mapping[Callee, Line],
        solve: Solver,
        grade: Grader,
    ) -> None:
        self._plan = plan
        self._outcomes = outcomes
        self._answers = unfinished.answers
        self._recorder = recorder
        self._lines = lines
        self._solve = solve
        self._grade = grade
        self._shared_grade = grade_decoder()
        self._pacer = Pacer()
        self._long_inputs = Gate(_LONG_TOKENS_IN_FLIGHT)
        self._to_sweep: set[Attempt] = set()
        self._left: set[Attempt] = set()
        self.budget = Budget(plan.experiment.budget_usd, spent, self._halt_at_the_budget)
        self._journal = Journal(recorder, unfinished.calls, cache, self.budget, self._pacer)
        for callee in unfinished.have_replied & lines.keys():
            lines[callee].has_replied = True

    async def work(self, attempts: Sequence[Attempt]) -> None:
        """Returns when each has an outcome or is halted. A saved answer is only marked."""
        self._left.update(attempts)
        try:
            async with asyncio.TaskGroup() as lanes:
                for lane in self._lanes(attempts):
                    lanes.create_task(self._run_lane(lane))
        except ExceptionGroup as errors:
            raise _first(errors) from None
        for line in self._lines.values():
            if line.last_failure and not line.has_replied:
                line.halt_as_failing()

    @property
    def left(self) -> Set[Attempt]:
        """The attempts that were handed over and have not had their turn."""
        return self._left

    def pause(self) -> None:
        for line in self._lines.values():
            line.brake.pull()

    def troubles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(t for line in self._lines.values() if (t := line.trouble)))

    def reasons_for_halting(self) -> tuple[str, ...]:
        problems = (line.brake.problem for line in self._lines.values())
        return tuple(dict.fromkeys(filter(None, problems)))

    def _lanes(self, attempts: Sequence[Attempt]) -> Iterable[Sequence[Attempt]]:
        """A slow model holds up no other, except on a budget, which they must share fairly."""
        if self.budget.limit is not None:
            return [attempts]
        by_model: defaultdict[str, list[Attempt]] = defaultdict(list)
        for attempt in attempts:
            by_model[attempt.model_id].append(attempt)
        return by_model.values()

    async def _run_lane(self, attempts: Sequence[Attempt]) -> None:
        first = next(iter(self._lines.values()))  # a judge's, when there is only marking to do
        lines = {
            model_id: self._lines.get(Callee(Role.TESTED, model_id), first)
            for model_id in {attempt.model_id for attempt in attempts}
        }
        await self._work_through(attempts, lines)
        await self._work_through(sorted(self._to_sweep.intersection(attempts)), lines)

    def _halt_at_the_budget(self) -> None:
        problem = tr(
            "The budget of ${budget:,.2f} does not cover the next call. Raise it to go on.",
            budget=self.budget.limit,
        )
        for line in self._lines.values():
            line.brake.pull(problem)

    def _halt_lines_that_only_fail(self) -> None:
        for line in self._lines.values():
            if line.failures_in_a_row >= max(_FAILURES_BEFORE_PAUSING, line.width // 2):
                line.halt_as_failing()

    async def _work_through(self, attempts: Sequence[Attempt], lines: Mapping[str, Line]) -> None:
        queue = iter(attempts)

        async def work() -> None:
            await self._pacer.turn()
            for attempt in queue:
                self._halt_lines_that_only_fail()
                brake = lines[attempt.model_id].brake
                try:
                    brake.check()
                    await self._attempt(attempt)
                except Halted:
                    # Only when one of several models has halted is there any use in going on.
                    if not brake.pulled or all(line.brake.pulled for line in lines.values()):
                        return
                await self._pacer.turn()

        width = sum(line.width for line in lines.values())
        async with asyncio.TaskGroup() as workers:
            for _ in range(min(width, self._plan.experiment.max_concurrency, len(attempts))):
                workers.create_task(work())

    async def _attempt(self, attempt: Attempt) -> None:
        item = self._plan.items[attempt.position]
        ask = AttemptAsk(attempt, item, self._lines, self._journal)
        answer = self._answers.pop(attempt, None)
        if answer is None or answer.transcript.finish is not Finish.COMPLETE:
            answer = Answer(await self._solve_within_limits(attempt, item, ask), ask.usage)
            self._recorder.add_answer(attempt, answer)
        if answer.transcript.finish is Finish.COMPLETE:
            grade = await self._grade(item, answer.transcript, ask)
        else:
            grade = _grade_of_malfunction(item, answer.transcript)
        outcome = Outcome(self._shared_grade(msgspec.json.encode(grade)), answer.usage, time.time())
        if ask.worth_another_go and not outcome.settled and attempt not in self._to_sweep:
            # No outcome yet: if the network is down, the run pauses and the item has not failed.
            self._to_sweep.add(attempt)
            self._answers[attempt] = answer
            self._journal.keep_for_sweep(ask.calls)
            return
        self._left.discard(attempt)
        earlier = self._outcomes.get(attempt)
        if earlier is None or earlier.grade != outcome.grade:
            self._outcomes[attempt] = outcome
            self._recorder.add_outcome(attempt, outcome, done=len(self._outcomes))

    async def _solve_within_limits(
        self, attempt: Attempt, item: Item, ask: AttemptAsk
    ) -> Transcript:
        if not item.long_input_tokens:
            return await self._solve(item, ask)
        spec = self._lines[Callee(Role.TESTED, attempt.model_id)].spec
        if not fits(spec, item):
            return skipped(spec, item)
        await self._long_inputs.enter(item.long_input_tokens)
        try:
            return await self._solve(item, ask)
        finally:
            self._long_inputs.leave(item.long_input_tokens)


def _grade_of_malfunction(item: Item, transcript: Transcript) -> Grade:
    if transcript.finish is Finish.BLOCKED and item.score_if_blocked is not None:
        return Grade(
            status=Status.GRADED,
            score=item.score_if_blocked,
            passed=item.score_if_blocked == 1,
            reason=tr("The provider's filter stopped the reply, which counts as a refusal."),
            details={"blocked": True},
        )
    details = {"skipped": True} if transcript.facts.get("skipped") else {}
    return Grade(status=Status(transcript.finish.value), reason=transcript.problem, details=details)


def _first(errors: BaseException) -> BaseException:
    return _first(errors.exceptions[0]) if isinstance(errors, BaseExceptionGroup) else errors
