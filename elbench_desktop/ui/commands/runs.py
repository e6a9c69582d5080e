"""The commands that make a stored run go on."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtWidgets import QWidget

from elbench_desktop.app.consent import Called, real_models
from elbench_desktop.app.retrying import offer_retry
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.experiment import Experiment, ModelSpec, with_each_model
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results
from elbench_desktop.ui.commands.going_on import (
    agrees_to_retry,
    choose_higher_budget,
    choose_new_key,
)
from elbench_desktop.ui.commands.marking_again import choose_new_marking
from elbench_desktop.ui.consent import agrees_to_send_keys
from elbench_desktop.ui.dialogs import confirm, show_error
from elbench_desktop.ui.models.words import no_password_store
from elbench_desktop.ui.run_control import RunControl


class RunCommands:
    """`on_launched` is awaited once a run is under way."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        control: RunControl,
        on_launched: Callable[[], Awaitable[None]],
    ) -> None:
        self._window, self._workspace = window, workspace
        self._control, self._on_launched = control, on_launched

    async def may_interrupt(self) -> bool:
        question = tr("A run is under way. It pauses when this one starts, and can continue later.")
        return not self._control.live or await confirm(self._window, question, tr("Go on"))

    async def resume(self, run_id: str) -> None:
        results = await self._results(run_id)
        if await self._may_launch(results.plan.experiment) and await self._has_money(results):
            await self._control.resume(run_id)
            await self._on_launched()

    async def continue_anyway(self, run_id: str) -> None:
        if await self._may_launch((await self._results(run_id)).plan.experiment):
            await self._control.continue_anyway(run_id)
            await self._on_launched()

    async def paste(self, run_id: str) -> None:
        """Each product's screen in turn. Then whatever is new is marked."""
        from elbench_desktop.ui.pasting.screen import paste_replies

        collections = await asyncio.to_thread(self._workspace.collections, run_id)
        for collection in collections:
            await paste_replies(self._window, collection)
        if self._control.live and self._control.live.id == run_id:
            await self._control.resume(run_id)
        elif any(each.changed or each.texts() for each in collections):
            await self.resume(run_id)

    async def change_key(self, run_id: str) -> None:
        results = await self._results(run_id)
        experiment = results.plan.experiment
        real = {(spec.id, _key_source(spec)): spec for spec in real_models(experiment)}
        blamed_first = sorted(real.values(), key=lambda s: f"{s.id}:" not in results.info.problem)
        if not (chosen := await choose_new_key(self._window, blamed_first)):
            return
        spec, key = chosen
        accounts = self._workspace.accounts
        if not await asyncio.to_thread(accounts.save_key, spec.provider, key, spec.base_url):
            await show_error(self._window, no_password_store())
        if (revised := _using_saved_key(experiment, spec)) != experiment:
            await asyncio.to_thread(self._workspace.resume, run_id, revised)
        await self.resume(run_id)

    async def retry(self, run_id: str) -> None:
        results = await self._results(run_id)
        retry = await asyncio.to_thread(offer_retry, results)
        if await agrees_to_retry(self._window, results, retry) and await self._may_launch(
            results.plan.experiment
        ):
            await self._control.retry(run_id)
            await self._on_launched()

    async def mark_again(self, run_id: str) -> None:
        results = await self._results(run_id)
        judges, rubric = await choose_new_marking(self._window, self._workspace, results)
        if judges and await self._may_launch(judges):
            await self._control.regrade(run_id, judges, rubric)
            await self._on_launched()

    async def _results(self, run_id: str) -> Results:
        return await asyncio.to_thread(self._workspace.results, run_id)

    async def _may_launch(self, called: Called) -> bool:
        return await self.may_interrupt() and await agrees_to_send_keys(
            self._window, self._workspace.accounts, called
        )

    async def _has_money(self, results: Results) -> bool:
        """A run that stopped at its budget would only stop again, so more is asked for."""
        if not results.info.out_of_budget:
            return True
        if budget := await choose_higher_budget(self._window, results):
            await asyncio.to_thread(self._workspace.set_budget, results.info.id, budget)
        return budget is not None


def _key_source(spec: ModelSpec) -> tuple[str | None, ...]:
    return spec.provider, spec.base_url, spec.api_key_env


def _using_saved_key(experiment: Experiment, at: ModelSpec) -> Experiment:
    """A named environment variable would win over the key that was just saved."""

    def revised(spec: ModelSpec) -> ModelSpec:
        alike = _key_source(spec) == _key_source(at)
        return spec.model_copy(update={"api_key_env": None}) if alike else spec

    return with_each_model(experiment, revised)
