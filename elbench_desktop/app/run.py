"""One stored run while it executes: start it, watch it, pause it."""

import asyncio
import dataclasses
import time
from collections.abc import Container
from contextlib import AsyncExitStack, aclosing

from msgspec.structs import replace

from elbench_desktop.app.course import Course, unmarked, until_clear, whole_plan
from elbench_desktop.app.pasted.collection import Collection
from elbench_desktop.app.selections import solver
from elbench_desktop.core.calls import Provider
from elbench_desktop.core.errors import StorageError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.journal import Callee
from elbench_desktop.core.runs import Attempt, Outcome, Plan, Progress, Results, RunInfo, RunState
from elbench_desktop.engine.cast import cast_of, open_lines
from elbench_desktop.engine.runner import Runner
from elbench_desktop.graders.registry import Graders
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.registry import Providers
from elbench_desktop.store.library import Library
from elbench_desktop.store.recorder import Recorder


class Run:
    def __init__(
        self, library: Library, keys: Keys, results: Results, course: Course = until_clear
    ) -> None:
        self._course = course
        self.id = results.info.id
        self.plan: Plan = results.plan
        self._library = library
        self._keys = keys
        self._info = results.info
        self._outcomes: dict[Attempt, Outcome] = results.unreviewed.outcomes
        self.reviews = results.reviews
        self._runner: Runner | None = None
        self._working: asyncio.Task[tuple[bool, bool]] | None = None
        self._asked_for: RunState | None = None
        self._began = (0.0, 0)
        self._redoing: set[Attempt] = set()

    async def execute(self) -> RunInfo:
        """Run what is left. Problems that the user can mend pause it; see `RunInfo.problem`."""
        self._asked_for = None
        async with AsyncExitStack() as stack:
            stack.enter_context(self._library.lock(self.id))
            providers = await stack.enter_async_context(
                aclosing(Providers(self._keys, self._library.home))
            )
            graders = Graders(self.plan.rubrics, self._library.home)
            stack.push_async_callback(graders.aclose)
            recorder = self._library.recorder(self.id)
            runner = await asyncio.to_thread(self._prepare, recorder, providers, graders)
            try:
                await self._work(runner, recorder)
            except StorageError as error:
                self._info = replace(self._info, state=RunState.PAUSED, problem=str(error))
        return self._info

    def pause(self) -> None:
        """Calls in flight finish and are saved."""
        self._asked_for = self._asked_for or RunState.PAUSED
        if self._runner:
            self._runner.pause()

    def cancel(self) -> None:
        """Stop at once. The run can still continue later."""
        self._asked_for = RunState.CANCELLED
        if self._working:
            self._working.cancel()

    def rename(self, name: str) -> None:
        """For its snapshots; the library has the name already."""
        self._info = replace(self._info, name=name)

    @property
    def state(self) -> RunState:
        return self._info.state

    def progress(self) -> Progress:
        info = self._live_info()
        done = info.done - (len(self._redoing & self._runner.left) if self._runner else 0)
        began, done_before = self._began
        fresh = done - done_before
        return Progress(
            done=done,
            total=done
            if info.state is RunState.FINISHED and not info.stopped_early
            else info.total,
            cost_usd=info.cost_usd,
            seconds_left=(info.total - done) * (time.monotonic() - began) / fresh
            if self._runner and fresh >= 3
            else None,
            problems=self._runner.troubles() if self._runner else tuple(info.problem.splitlines()),
        )

    def snapshot(self) -> Results:
        return Results(self._live_info(), self.plan, self._outcomes.copy()).reviewed(self.reviews)

    def _live_info(self) -> RunInfo:
        if not self._runner:
            return self._info
        return replace(self._info, done=len(self._outcomes), cost_usd=self._runner.budget.spent)

    def _prepare(self, recorder: Recorder, providers: Providers, graders: Graders) -> Runner:
        # Read again under the lock: another process may have gone on with it meanwhile.
        self._info = self._library.info(self.id)
        self._outcomes = self._library.outcomes(self.id)
        products = () if self._course is unmarked else self.plan.experiment.products
        collected = {
            spec.id: Collection(self._library.home, self._info, self.plan, spec)
            for spec in products
        }
        corrected = self._withdraw_corrected(list(collected.values()))
        self.reviews = self._library.reviews(self.id, self._outcomes)
        settled = {attempt for attempt, done in self._outcomes.items() if done.settled}
        self._redoing = self._outcomes.keys() - settled
        experiment = self.plan.experiment
        cast = cast_of(experiment)
        for model_id, room in self.plan.rooms.items():
            tested = Callee(Role.TESTED, model_id)
            cast[tested] = cast[tested].model_copy(update={"max_tokens": room})
        if self._course is unmarked:
            cast = {callee: spec for callee, spec in cast.items() if callee.role is Role.JUDGE}

        def connect(spec: ModelSpec) -> Provider:
            return collected[spec.id].answers() if spec.pasted else providers.connect(spec)

        lines = open_lines(experiment, cast, connect)
        unfinished = self._library.unfinished(self.id, settled)
        for attempt in corrected:
            del unfinished.answers[attempt]
        origins = {line.origin for line in lines.values() if experiment.reuse_answers} - {""}
        return Runner(
            self.plan,
            self._outcomes,
            unfinished,
            self._info.cost_usd,
            recorder,
            self._library.cache(self.id, origins),
            lines,
            solver(self.plan.documents),
            graders.grade,
        )

    def _withdraw_corrected(self, collected: list[Collection]) -> set[Attempt]:
        """Also notes which rows of the files of replies are not used."""
        if not collected:
            return set()
        transcripts = self._library.transcripts(self.id)
        withdrawn = {a: o for each in collected for a, o in each.overtaken(transcripts).items()}
        notes = tuple(note for each in collected for note in each.notes)
        if withdrawn or notes != self.plan.reply_notes:
            self.plan = dataclasses.replace(self.plan, reply_notes=notes)
            self._library.revise(self.id, self.plan, withdrawn)
            self._outcomes |= withdrawn
        return set(withdrawn)

    async def _work(self, runner: Runner, recorder: Recorder) -> None:
        self._began = (time.monotonic(), len(self._outcomes) - len(self._redoing))
        await self._enter(RunState.RUNNING, "", recorder)
        self._runner = runner
        finished = spared = False
        try:
            if not self._asked_for:
                self._working = asyncio.create_task(self._follow_course(runner))
                finished, spared = await self._working
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
        finally:
            self._info, self._runner, self._working = self._live_info(), None, None
            state, problem = self._ending(runner, finished)
            await self._enter(state, problem, recorder, runner.budget.ended, spared)

    async def _follow_course(self, runner: Runner) -> tuple[bool, bool]:
        """Whether the run needs no more answers, and whether the plan holds more all the same."""
        handed_over: set[Attempt] = set()
        while due := await asyncio.to_thread(self._due, self._course, handed_over):
            handed_over.update(due)
            await runner.work(due)
        unasked = await asyncio.to_thread(self._due, whole_plan, self._outcomes)
        needed = unasked and await asyncio.to_thread(self._due, until_clear, self._outcomes)
        return not (runner.left or needed), bool(unasked)

    def _due(self, course: Course, but: Container[Attempt]) -> list[Attempt]:
        return [attempt for attempt in course(self.snapshot().unreviewed) if attempt not in but]

    def _ending(self, runner: Runner, finished: bool) -> tuple[RunState, str]:
        if problems := runner.reasons_for_halting():
            return self._asked_for or RunState.PAUSED, "\n".join(problems)
        if finished:
            return RunState.FINISHED, ""
        return self._asked_for or RunState.PAUSED, ""

    async def _enter(
        self,
        state: RunState,
        problem: str,
        recorder: Recorder,
        out_of_budget: bool = False,
        spared: bool = False,
    ) -> None:
        self._info = replace(
            self._info,
            state=state,
            problem=problem,
            out_of_budget=out_of_budget,
            stopped_early=spared and state is RunState.FINISHED,
        )
        recorder.set_state(self._info)
        await recorder.saved()
