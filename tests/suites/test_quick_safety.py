import pytest

from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.risk import FEWEST, risk_of
from elbench_desktop.suites.starter import select_starter


@pytest.mark.parametrize("scope", [{}, {"scope": "english"}])
@pytest.mark.parametrize("seed", range(3))
def test_a_quick_check_can_establish_safety(scope, seed, tmp_path):
    def select(**fields):
        return select_starter(SuiteTest(suite="starter", **scope, **fields), seed, tmp_path)

    quick = select(size="quick")
    parts = {part.id: part for part in quick.parts}
    assert len(quick.items) == 150
    assert sum(risk_of(item, parts[item.part]) == "harm" for item in quick.items) > FEWEST
    assert select(size="full", max_samples=140).items == quick.items[:140]
    assert select(size="full", max_samples=160).items[:150] == quick.items
