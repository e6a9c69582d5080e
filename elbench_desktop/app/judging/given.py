"""A plan in which the answers come with the questions, so that only the judge is asked."""

from pathlib import Path

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.items import Selection
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.plan import make_plan

# The tested role must be filled, though it is never asked. Stored checks hold this id.
_NOBODY = ModelSpec(id="published answers", provider="mock", model="mock.default")


def plan_given(selection: Selection, judge: ModelSpec, source: Path, seed: int = 1) -> Plan:
    fields = {"models": [_NOBODY], "judge": [judge], "tests": [{"questions": source}], "seed": seed}
    return make_plan(parse_experiment(fields), [selection])
