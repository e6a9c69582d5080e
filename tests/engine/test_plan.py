from collections import Counter

import pytest

from elbench_desktop.app import api
from tests.support.running import MOCK, experiment, planned, statuses, write_bank


def test_the_order_depends_on_the_seed_alone(tmp_path):
    bank = write_bank(tmp_path, 30)
    first = planned(experiment(bank, MOCK)).items
    assert planned(experiment(bank, {**MOCK, "model": "mock.weak"})).items == first
    assert planned(experiment(bank, MOCK, seed=2)).items != first


def test_two_banks_of_one_name_stay_apart_and_interleave_in_proportion(tmp_path):
    (tmp_path / "other").mkdir()
    banks = write_bank(tmp_path, 90), write_bank(tmp_path / "other", 30)
    made = planned({"models": [MOCK], "tests": [{"questions": str(bank)} for bank in banks]})
    assert sorted(Counter(item.part for item in made.items).values()) == [30, 90]
    assert 9 <= min(Counter(item.part for item in made.items[:40]).values()) <= 11


def test_a_run_that_needs_a_judge_does_not_start_without_one(tmp_path):
    fields = experiment(write_bank(tmp_path, 2, open_questions=True), MOCK)
    with pytest.raises(api.UserError, match="judge"):
        api.run(fields)
    assert api.list_results() == []
    assert statuses(api.run(fields | {"mark_later": True}).id) == {"ungraded": 2}


def test_a_million_attempts_is_the_limit(tmp_path):
    with pytest.raises(api.UserError, match="1,000,000"):
        planned(experiment(write_bank(tmp_path, 2), MOCK, trials=500_001))
