"""Trying a rubric on one answer, by the engine that marks a run. Nothing is kept."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from elbench_desktop.app.judging.given import plan_given
from elbench_desktop.app.run import Run
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Item, Module, Part, Role, Selection, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.core.rubrics import Rubric, checked
from elbench_desktop.core.runs import Plan, Results
from elbench_desktop.providers.catalogue import completed
from elbench_desktop.providers.keys import Keys
from elbench_desktop.store.library import Library

_NAME = "trial"


def plan_trial(rubric: Rubric, question: str, answer: str, judge: ModelSpec, home: Path) -> Plan:
    item = Item(
        sample_id=_NAME,
        part=_NAME,
        prompt=question,
        solver=Step("given", {"answer": answer}),
        grader=Step("rubric", {"rubric": _NAME}, Role.JUDGE),
    )
    part = Part(id=_NAME, title=_NAME, suite=_NAME, module=Module(_NAME, _NAME), source_file="")
    selection = Selection(parts=(part,), items=(item,), rubrics={_NAME: checked(rubric)})
    return plan_given(selection, completed(judge, home), home)


async def run_trial(plan: Plan, keys: Keys, home: Path) -> tuple[Grade, float | None]:
    """The grade and what it cost. Raises InputError, with the reason, if there is no grade."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = await asyncio.to_thread(Library, home, folder)
        try:
            info = await asyncio.to_thread(library.create, plan, None)
            run = Run(library, keys, Results(info, plan, {}))
            info = await run.execute()
        finally:
            await asyncio.to_thread(library.close)
    for outcome in run.snapshot().outcomes.values():
        if outcome.grade.status is Status.GRADED:
            return outcome.grade, info.cost_usd
    raise InputError(
        info.problem or tr("The judge gave no usable marks. Try again, or choose another judge.")
    )
