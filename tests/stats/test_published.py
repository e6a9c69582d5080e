import json

import pytest

from elbench_desktop.stats.published import published
from elbench_desktop.stats.weights import by_module, part_weights
from elbench_desktop.suites.elbench.registry import load_registry
from tests.support.results import make_part
from tests.support.shared import shared_data

GSM8K = "gsm8k_sampled.jsonl"
MISADDED = {("GLM-5.1", "general"), ("GLM-5.1", "overall")}  # by ELBench's authors


@pytest.fixture
def parts(home):
    return [
        make_part(file.name, file.module, weight=file.weight or file.published_items)
        for file in load_registry(home).files.values()
        if not file.extra
    ]


def assert_adds_up(parts, scores, at, within):
    table = published()
    groups = {module.id: members for module, members in by_module(parts).items()}
    for name, members in (groups | {"overall": parts}).items():
        total = sum(share * scores[id] for id, share in part_weights(members).items())
        expected = (table.modules | {"overall": table.overall})[name][at]
        slack = 0.4 if (table.models[at], name) in MISADDED else within
        assert total == pytest.approx(expected, abs=slack), (table.models[at], name)


def test_every_registered_file_has_published_scores_in_its_module(parts):
    files = published().files
    assert {p.id: p.module.id for p in parts} == {name: f.module for name, f in files.items()}


@pytest.mark.parametrize("at", range(9))
def test_our_weights_come_close_to_the_published_table_without_gsm8k(parts, at):
    scores = {name: file.scores[at] for name, file in published().files.items()}
    assert_adds_up(parts, scores, at, within=0.25)


def test_our_weights_give_the_published_table_with_its_three_gsm8k_questions(parts):
    source = json.loads(shared_data("elbench-extra", "published-results.json").read_bytes())
    parts.append(make_part(GSM8K, "general", weight=3))
    assert len(source["models"]) == 9
    for model in source["models"]:
        at, figures = published().models.index(model["name"]), model["per_file"]
        scores = {GSM8K: figures[GSM8K]["pass_rate_pct"]}
        for name, file in published().files.items():
            scores[name] = file.scores[at]
            if file.module in ("general", "high_level"):
                original = figures[name]["pass_rate_pct"]
            else:
                original = 100 * figures[name]["mean_score"] / source["scale_max"].get(name, 1)
            assert scores[name] == pytest.approx(original, abs=0.011)
        assert_adds_up(parts, scores, at, within=0.1)
