"""Finding out before a run whether it would work: the tests, the roles and each model."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from elbench_desktop.app.pasted.collection import replies_in_file
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.cast import cast_of
from elbench_desktop.engine.plan import check_cast, check_prices
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.registry import Providers

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace


class Check(Struct, frozen=True):
    name: str
    ok: bool
    detail: str


def check_ready(plan: Plan, keys: Keys, home: Path) -> None:
    """Raises what would stop the run at its start. Nothing is sent."""
    check_cast(plan)
    check_prices(plan)
    providers = Providers(keys, home)
    for spec in cast_of(plan.experiment).values():
        if spec.pasted:
            replies_in_file(plan, spec)
        else:
            providers.connect(spec)


async def preflight(workspace: "Workspace", experiment: Experiment) -> list[Check]:
    """Each model is asked for a few words. Nothing is stored."""
    specs = {spec.id: spec for spec in cast_of(experiment).values()}
    return await asyncio.gather(
        asyncio.to_thread(_check_tests, workspace, experiment),
        *(_check_model(workspace, spec) for spec in specs.values() if not spec.pasted),
    )


def _check_tests(workspace: "Workspace", experiment: Experiment) -> Check:
    try:
        plan = workspace.plan(experiment)
        check_cast(plan)
        replies = [line for spec in experiment.products for line in _about_replies(plan, spec)]
    except UserError as error:
        return Check(tr("Tests"), False, str(error))
    count = tr_count("{count} question.", "{count} questions.", len(plan.items))
    return Check(tr("Tests"), True, " ".join((count, *plan.notes, *replies)))


def _about_replies(plan: Plan, product: ModelSpec) -> tuple[str, ...]:
    texts, notes = replies_in_file(plan, product)
    return tr("Replies of {name}: {count:,}.", name=product.id, count=len(texts)), *notes


async def _check_model(workspace: "Workspace", spec: ModelSpec) -> Check:
    try:
        return Check(spec.id, True, await workspace.accounts.test_model(spec))
    except UserError as error:
        return Check(spec.id, False, str(error))
