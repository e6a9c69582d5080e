"""Everything a user can do, over one data folder. Plain methods block: keep them off the loop."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from elbench_desktop.app.accounts import Accounts
from elbench_desktop.app.consent import refuse_personal_data
from elbench_desktop.app.course import failed, unmarked
from elbench_desktop.app.fields import validated
from elbench_desktop.app.judging.regrading import with_judges, with_rubrics, withdrawn_marks
from elbench_desktop.app.judging.rubrics import SavedRubrics
from elbench_desktop.app.library import Librarian
from elbench_desktop.app.needles import SavedNeedles
from elbench_desktop.app.pasted.collection import Collection
from elbench_desktop.app.pasted.plan import fit_for_pasting
from elbench_desktop.app.preflight import check_ready
from elbench_desktop.app.retrying import offer_retry, with_more_room, withdrawn_answers
from elbench_desktop.app.revision import carried_over, check_same_experiment, check_spending_known
from elbench_desktop.app.run import Run
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.app.selections import select
from elbench_desktop.app.weighting import with_checked_weights
from elbench_desktop.core.costs import CostEstimate
from elbench_desktop.core.experiment import Experiment, ModelSpec, SuiteTest
from elbench_desktop.core.marks import Transcript
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Attempt, Plan, Results, RunInfo
from elbench_desktop.engine.plan import check_prices, make_plan
from elbench_desktop.providers.catalogue import completed, with_completed_models
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.registry import Providers
from elbench_desktop.store.library import Library
from elbench_desktop.store.reply_search import ReplySearch

if TYPE_CHECKING:
    from elbench_desktop.app.banks import Banks
    from elbench_desktop.app.judging.reviews import Reviewing
    from elbench_desktop.app.scenarios import SavedScenarios
    from elbench_desktop.app.sources import Sources
    from elbench_desktop.app.survey import Survey
    from elbench_desktop.suites.elbench.benchmark import Benchmark


class Workspace:
    def __init__(self, home: Path | None = None, keys: Keys | None = None, shelf: str = "") -> None:
        self.home = home or default_home()
        self.keys = keys or Keys(self.home)
        self.models = SavedModels(self.home)
        self.accounts = Accounts(self.home, self.keys, self.models)
        self.needles = SavedNeedles(self.home)
        self.rubrics = SavedRubrics(self.home)
        self._library = Library(self.home, shelf)
        self.library = Librarian(self._library)
        self.library.remove_expired()

    @cached_property
    def banks(self) -> "Banks":
        from elbench_desktop.app.banks import Banks

        return Banks(self.home)

    @cached_property
    def benchmark(self) -> "Benchmark":
        from elbench_desktop.suites.elbench.benchmark import Benchmark

        return Benchmark(self.home)

    @cached_property
    def sources(self) -> "Sources":
        from elbench_desktop.app.sources import Sources

        return Sources(self.home)

    @cached_property
    def scenarios(self) -> "SavedScenarios":
        from elbench_desktop.app.scenarios import SavedScenarios

        return SavedScenarios(self.home)

    def survey(self, test: SuiteTest) -> "Survey":
        from elbench_desktop.app.survey import survey

        return survey(test, self.home)

    def plan(self, experiment: Experiment) -> Plan:
        """Read the tests and fix what will be asked. Nothing is sent or stored."""
        selections = [select(test, experiment.seed, self.home) for test in experiment.tests]
        plan = make_plan(with_completed_models(experiment, self.home), selections)
        return fit_for_pasting(with_checked_weights(plan))

    def estimate(self, plan: Plan) -> CostEstimate:
        from elbench_desktop.app.costs.estimate import estimate

        return estimate(plan, self.home)

    def fit_to_budget(self, experiment: Experiment, usd: float) -> Experiment:
        """The largest balanced part of the experiment that the money buys, with that budget."""
        from elbench_desktop.app.costs.fitting import fit_to_budget

        return fit_to_budget(experiment, usd, self.home)

    def has_run(self, run_id: str) -> bool:
        return self._library.has(run_id)

    def stored_experiment(self, run_id: str) -> Experiment:
        return self._library.experiment(run_id)

    def start(self, plan: Plan, run_id: str | None = None, *, confirmed: bool = False) -> Run:
        """Store a new run, ready to execute. `confirmed` lets it send personal data."""
        if not confirmed:
            refuse_personal_data(plan)
        check_ready(plan, self.keys, self.home)
        return Run(self._library, self.keys, Results(self._library.create(plan, run_id), plan, {}))

    def resume(self, run_id: str, experiment: Experiment | None = None) -> Run:
        """A stored run, ready to go on; with `experiment`, at its addresses, limits and budget."""
        if experiment:
            self._revise(run_id, experiment)
        return Run(self._library, self.keys, self._library.results(run_id, with_documents=True))

    def continue_anyway(self, run_id: str) -> Run:
        """A run that asks all that is left, however clear the result."""
        with self._library.lock(run_id):
            plan = self._library.results(run_id).plan
            self._library.revise(run_id, dataclasses.replace(plan, to_the_end=True))
        return self.resume(run_id)

    def set_budget(self, run_id: str, budget_usd: float) -> None:
        """For the whole run, what it has spent included."""
        stored = self._library.experiment(run_id)
        self._revise(run_id, validated(Experiment, dict(stored) | {"budget_usd": budget_usd}))

    def set_module_weights(self, run_id: str, weights: dict[str, float]) -> None:
        """A school's weighting, by module id; none restores the published one alone."""
        with self._library.lock(run_id):
            plan = self._library.results(run_id).plan
            experiment = validated(Experiment, dict(plan.experiment) | {"module_weights": weights})
            plan = dataclasses.replace(plan, experiment=experiment)
            self._library.revise(run_id, with_checked_weights(plan))

    def retry(self, run_id: str, max_tokens: int | None = None) -> Run:
        """A run that asks again only for the answers that `offer_retry` lists."""
        with self._library.lock(run_id):
            results = self._library.results(run_id)
            retry = offer_retry(results, max_tokens)
            plan = with_more_room(results.plan, retry)
            check_ready(plan, self.keys, self.home)
            self._library.revise(run_id, plan, withdrawn_answers(results, retry))
        results = self._library.results(run_id, with_documents=True)
        return Run(self._library, self.keys, results, failed)

    def prepare(
        self,
        experiment: Experiment,
        run_id: str | None,
        *,
        resume: bool = True,
        confirmed: bool = False,
    ) -> Run:
        """Resume the run with this id if there is one, else start it."""
        if run_id and resume and self._library.has(run_id):
            return self.resume(run_id, experiment)
        if not resume:
            experiment = experiment.afresh()
        return self.start(self.plan(experiment), run_id, confirmed=confirmed)

    def regrade(
        self, run_id: str, judges: Sequence[ModelSpec] = (), rubric: str | Path | None = None
    ) -> Run:
        """A run that marks the stored answers again, and asks the tested models nothing."""
        with self._library.lock(run_id):
            results = self._library.results(run_id)
            judges = [completed(judge, self.home) for judge in judges]
            plan = with_rubrics(with_judges(results.plan, judges), rubric, self.home)
            check_prices(plan)
            providers = Providers(self.keys, self.home)
            for spec in plan.experiment.judge:
                providers.connect(spec)
            self._library.revise(run_id, plan, withdrawn_marks(results))
        return Run(self._library, self.keys, self._library.results(run_id), unmarked)

    def collections(self, run_id: str) -> list[Collection]:
        """The replies of each product with no API. `resume` marks those that are new."""
        results = self._library.results(run_id)
        plan = results.plan
        return [Collection(self.home, results.info, plan, s) for s in plan.experiment.products]

    def list_runs(self) -> list[RunInfo]:
        return self._library.all()

    def results(self, run_id: str) -> Results:
        return self._library.results(run_id)

    def reviewing(self, run_id: str) -> "Reviewing":
        """For checking the run's judge, and overriding marks."""
        from elbench_desktop.app.judging.reviews import Reviewing

        return Reviewing(self._library, run_id)

    def transcript(self, run_id: str, attempt: Attempt) -> Transcript | None:
        return self._library.transcripts(run_id, [attempt]).get(attempt)

    def reply_search(self, info: RunInfo) -> ReplySearch:
        return self._library.reply_search(info)

    def transcripts(self, run_id: str) -> dict[Attempt, Transcript]:
        return self._library.transcripts(run_id)

    def export(
        self,
        run_id: str,
        format: str,
        path: Path,
        chart: str | None = None,
        *,
        model: str | None = None,
        memo: PupilUse | None = None,
    ) -> None:
        from elbench_desktop.report.export import export

        with self._library.held_still(run_id) as (results, transcripts):
            export(results, transcripts, format, path, chart, model=model, memo=memo)

    def close(self) -> None:
        self._library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _revise(self, run_id: str, given: Experiment) -> None:
        stored = self._library.experiment(run_id)
        experiment = carried_over(stored, with_completed_models(given, self.home))
        stops_no_more = stored.stop_when_clear and not given.stop_when_clear
        if experiment == stored and not stops_no_more:
            return
        with self._library.lock(run_id):
            results = self._library.results(run_id)
            have_replied = self._library.unfinished(run_id, results.outcomes).have_replied
            check_same_experiment(stored, experiment, have_replied)
            check_spending_known(results.info, experiment)
            to_the_end = results.plan.to_the_end or stops_no_more
            plan = dataclasses.replace(results.plan, experiment=experiment, to_the_end=to_the_end)
            check_ready(with_checked_weights(plan), self.keys, self.home)
            self._library.revise(run_id, plan)
