from dataclasses import replace

import pytest
from msgspec import structs

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.stats.foresight import widest_interval
from tests.support.running import experiment, write_bank

MOCK = {"id": "sim", "provider": "mock", "model": "mock.default"}


@pytest.fixture
def plan(home, tmp_path):
    workspace = Workspace(home)
    yield workspace.plan(parse_experiment(experiment(write_bank(tmp_path, 100), MOCK)))
    workspace.close()


def test_certainty_is_wilsons_interval_at_half_marks(plan):
    assert widest_interval(plan) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_a_search_for_the_limit_promises_no_score(plan):
    searched = {name: structs.replace(part, searched=True) for name, part in plan.parts.items()}
    assert widest_interval(replace(plan, parts=searched)) is None
