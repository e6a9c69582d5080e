"""The real data, and the published table."""

import json
import shutil
from collections import Counter

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.stats.summary import summarise
from elbench_desktop.suites.elbench.benchmark import Benchmark
from tests.support.elbench import whole_copy
from tests.support.results import make_items, make_results
from tests.support.running import elbench, statuses, write_experiment
from tests.support.shared import shared_data


@pytest.fixture
def published(tmp_path):
    """The 2,439 questions at hand, 102 samples of the edu file, and the 3 of GSM8K."""
    extra = shared_data("elbench-extra")
    folder = tmp_path / "data"
    shutil.copytree(shared_data("elbench"), folder / "root", copy_function=shutil.copyfile)
    shutil.copyfile(extra / "gsm8k_sampled.jsonl", folder / "gsm8k_sampled.jsonl")
    samples = b"\n".join(path.read_bytes() for path in sorted(extra.glob("edu-*.jsonl")))
    (folder / "高阶育人-edu.jsonl").write_bytes(samples)
    return folder


def test_every_question_runs_from_the_command_line(published, tmp_path, home):
    elbench("data", "add", published, check=True)
    roles = {"models": "mock.default", "judge": "mock.judge", "student": "mock.weak"}
    fields = {role: {"provider": "mock", "model": name} for role, name in roles.items()}
    file = write_experiment(tmp_path, fields | {"tests": [{"suite": "elbench"}]})
    elbench("run", file, "--run-id", "all", "--yes", check=True)

    items = api.results("all").plan.items
    counts = Counter(item.part for item in items)
    assert (len(counts), counts.pop("edu"), counts.pop("gsm8k")) == (19, 102, 3)
    assert counts.total() == 2439
    assert statuses("all") == {"graded": len(items)}
    assert api.summary("all").models[0].overall.value is not None
    ids = [item.sample_id for item in items]
    assert len(set(ids)) == len(ids)
    again = Benchmark(home).select(SuiteTest(suite="elbench"), seed=2)  # in another process
    assert sorted(item.sample_id for item in again.items) == sorted(ids)
    keys = Counter(item.reference for item in items if item.part == "omni")
    assert keys == {"A": 80, "B": 179, "C": 123, "D": 118}


def test_sizes_draw_on_every_file_but_the_extra(published, home):
    benchmark = Benchmark(home)
    benchmark.add(published)
    quick, standard = (
        benchmark.select(SuiteTest(suite="elbench", size=size), 1).items
        for size in ("quick", "standard")
    )
    assert (len(quick), len(standard)) == (150, 700)
    assert quick == standard[:150]
    counts = Counter(item.part for item in quick)
    assert (len(counts), min(counts.values())) == (18, 7)


@pytest.mark.parametrize(
    ("settings", "exceptions"),
    [
        # GLM-5.1's files total 43 AIME passes, and its published score uses 40.
        ("gsm8k: {weight: 3}", {"GLM-5.1"}),
        # As shipped, GSM8K is an extra, and Safe-InnoSpark's published score counts it.
        ("", {"GLM-5.1", "Safe-InnoSpark"}),
    ],
)
def test_the_published_figures_by_file_give_the_published_table(
    home, tmp_path, settings, exceptions
):
    (home / "configs").mkdir(parents=True)
    (home / "configs" / "files.yaml").write_text(settings)
    table = json.loads(shared_data("elbench-extra", "published-results.json").read_bytes())
    benchmark = Benchmark(home)
    benchmark.add(whole_copy(tmp_path / "copy"))
    parts = benchmark.select(SuiteTest(suite="elbench"), 1).parts
    items, marks = [], {model["name"]: [] for model in table["models"]}
    for part in parts:
        count = table["models"][0]["per_file"][part.source_file]["count"]
        items += make_items(count, part.id)
        for model in table["models"]:
            figures = model["per_file"][part.source_file]
            score = figures["mean_score"] / table["scale_max"].get(part.source_file, 1)
            passes = round(figures["pass_rate_pct"] * count / 100)
            marks[model["name"]] += [
                Grade(status=Status.GRADED, score=score, passed=n < passes) for n in range(count)
            ]
    ours = {m.id: m for m in summarise(make_results(marks, items=items, parts=parts)).models}

    gaps = {}
    for model in table["models"]:
        scores = ours[model["name"]].modules | {"overall": ours[model["name"]].overall}
        for name, figure in model["published"].items():
            gaps[model["name"], name] = abs(scores[name].value - figure)
    assert len(gaps) == 45
    far = {cell for cell, gap in gaps.items() if gap > 0.1}
    assert far - {("GLM-5.1", "overall")} == {(name, "general") for name in exceptions}
    assert max(gaps.values()) < 0.4
