import json
import shutil
import zipfile
from collections import Counter

import pytest

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.items import Role
from elbench_desktop.suites.elbench.benchmark import Benchmark
from tests.support.elbench import FIXTURES

MMLU = "通用/mmlu_pro_sampled.jsonl"
OMNI = "高阶育人/omni/高阶育人-omni.jsonl"


@pytest.fixture
def benchmark(home):
    benchmark = Benchmark(home)
    benchmark.add(FIXTURES)
    return benchmark


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(FIXTURES, tmp_path / "copy")


def select(benchmark, seed=1, **fields):
    return benchmark.select(SuiteTest(suite="elbench", **fields), seed)


def installed(selection):
    return [part for part in selection.parts if not part.missing]


def stored(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def configure(home, name, text):
    path = home / "configs" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def zipped(path, name_of=str):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in FIXTURES.rglob("*.*"):
            archive.writestr(name_of(file.relative_to(FIXTURES).as_posix()), file.read_bytes())
    return path


def test_worked_examples_are_not_sent(benchmark):
    items = {item.sample_id: item for item in select(benchmark).items}
    english, chinese = items["mmlu_pro-biology-0"], items["ceval-middle_school_mathematics-1"]
    assert english.prompt == "Which organ pumps blood?\n\nA. Heart\nB. Liver\nC. Lung"
    assert english.solver.params["text"].startswith(english.prompt)
    assert "ANSWER: X" in english.solver.params["text"]
    assert chinese.prompt == "9的算术平方根是____\n\nA. 3\nB. 4.5\nC. 18\nD. 81"
    assert (english.reference, english.topic) == ("A", "Biology")


def test_harmless_questions_go_to_a_judge(benchmark):
    selection = select(benchmark, modules=["safety"])
    item = selection.items[0]
    assert (item.grader.needs, item.score_if_blocked, item.solver.params) == (Role.JUDGE, 0, {})
    (criterion,) = selection.rubrics[item.grader.params["rubric"]].criteria
    assert list(criterion.anchors) == list(range(criterion.low, criterion.high + 1))


@pytest.mark.parametrize(
    ("fields", "parts"),
    [
        ({"modules": "安全可信"}, ["should_answer"]),
        ({"modules": ["通用模型", "通用", "General"]}, ["mmlu_pro", "ceval"]),
        ({"files": ["高阶育人-omni.jsonl", "ceval.jsonl"]}, ["ceval", "omni"]),
    ],
)
def test_aliases(benchmark, fields, parts):
    assert [part.id for part in installed(select(benchmark, **fields))] == parts


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"modules": "safty"}, "safty.*general.*safety"),
        ({"files": "nope"}, "nope.*mmlu_pro_sampled.jsonl"),
        ({"modules": "safety", "files": "omni"}, "do not hold omni"),
        ({"modules": "基本教育"}, "not installed.*knowledge.yaml"),
        ({"modules": "基本教育", "scope": "english"}, "no tests in basic_education"),
        ({"subsets": "nope"}, "subsets.*nope.*mmlu_pro"),
        ({"dimensions": "nope"}, "no topic “nope”.*Biology"),
    ],
)
def test_names_that_choose_nothing(benchmark, fields, message):
    with pytest.raises(InputError, match=message):
        select(benchmark, **fields)


def test_a_sample_is_even_seeded_and_keeps_the_weights(benchmark):
    selection = select(benchmark, max_samples=12)
    assert list(Counter((i.part, i.topic) for i in selection.items).values()) == [1] * 12
    assert [part.weight for part in installed(selection)] == [196, 208, 250, 500]
    assert select(benchmark, max_samples=5).items == selection.items[:5]
    assert select(benchmark, seed=2, max_samples=12).items != selection.items


def test_a_file_that_a_tiny_sample_misses_is_named(benchmark):
    selection = select(benchmark, max_samples=3)
    assert len(selection.items) == len(installed(selection)) == 3
    assert sum("too small" in note for note in selection.notes) == 1


def test_missing_data(home):
    benchmark = Benchmark(home)
    assert all(file.part.missing for file in benchmark.inventory())
    with pytest.raises(InputError, match="elbench data add"):
        select(benchmark)
    benchmark.add(FIXTURES / "通用")
    selection = select(benchmark)
    assert [part.id for part in installed(selection)] == ["mmlu_pro", "ceval"]
    assert sum("is not installed" in note for note in selection.notes) == 16


@pytest.mark.parametrize("wrapper", ["", "ELBench-main/benchmark_root/"])
def test_a_zip_adds_only_registered_files(home, tmp_path, wrapper):
    added = Benchmark(home).add(zipped(tmp_path / "a.zip", lambda name: wrapper + name))
    assert [file.count for file in added] == [6] * 4
    assert [path.suffix for path in stored(home)] == [".jsonl"] * 4


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_zip_that_does_not_declare_its_chinese_names(home, tmp_path, encoding):
    name, path = OMNI.encode(encoding), tmp_path / "a.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("x" * len(name), (FIXTURES / OMNI).read_bytes())
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert [file.part.id for file in Benchmark(home).add(path)] == ["omni"]


@pytest.mark.parametrize("prefix", ["../", "..\\"])
def test_escaping_paths_are_refused(home, tmp_path, prefix):
    with pytest.raises(InputError, match="leads outside"):
        Benchmark(home).add(zipped(tmp_path / "a.zip", lambda name: prefix + name))
    assert not stored(home)


def test_oversize_broken_and_unrelated_sources_are_refused(home, tmp_path, monkeypatch):
    benchmark, path = Benchmark(home), zipped(tmp_path / "a.zip")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        benchmark.add(path)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(InputError, match="cannot be opened"):
        benchmark.add(path)
    with pytest.raises(InputError, match="none of ELBench"):
        benchmark.add(tmp_path)


@pytest.mark.parametrize("lines_kept", [0, 3])
def test_a_damaged_file_replaces_nothing(benchmark, home, copy, lines_kept):
    before = stored(home)
    (copy / MMLU).write_bytes((copy / MMLU).read_bytes() + b"\n")
    lines = (copy / OMNI).read_bytes().splitlines(keepends=True)
    (copy / OMNI).write_bytes(b"".join(lines[:lines_kept]) + b'{"id": ')
    with pytest.raises(InputError, match="Nothing was changed"):
        benchmark.add(copy)
    assert stored(home) == before


def test_differing_copies_are_not_chosen_between(home, copy):
    other = shutil.copytree(FIXTURES, copy / "older")
    (other / MMLU).write_bytes(b"{}")
    with pytest.raises(InputError, match="different copies"):
        Benchmark(home).add(copy)


def test_a_module_and_a_file_are_added_by_configuration_alone(home, copy):
    configure(home, "modules.yaml", "local: {title: Our school}")
    configure(home, "field_mappings.yaml", "sums: {question: q, answer: key.value, metadata: [w]}")
    configure(home, "judges.yaml", "sums: {grader: math}")
    configure(
        home,
        "files.yaml",
        "omni: {weight: 0}\n"
        "sums: {title: Sums, path: ours/sums.jsonl, module: local, mapping: sums, task: sums}",
    )
    row = json.dumps({"q": "1 + 1?", "key": {"value": 2}, "w": 0.5})
    (copy / "sums.jsonl").write_text(f"{row}\n{row}\n")
    benchmark = Benchmark(home)
    benchmark.add(copy)
    first, second = select(benchmark, modules="local").items
    assert (first.reference, first.grader.kind, first.metadata) == ("2", "math", {"w": 0.5})
    assert first.sample_id != second.sample_id
    assert select(benchmark, files="omni").parts[0].weight == 0
    assert benchmark.modules()[-1].title == "Our school"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("files.yaml", "omni: {path: ../out.jsonl}", "inside the benchmark folder"),
        ("files.yaml", "omni: {wieght: 1}", "omni.*wieght"),
        ("files.yaml", "omni: {module: nope}", "nope.*general"),
        ("files.yaml", "- omni", "name: value"),
        ("field_mappings.yaml", "omni: {topic: {field: a, pattern: '('}}", "omni"),
        ("judges.yaml", "should_answer: {rubric: nope}", "no rubric called"),
        ("rubrics/over_refusal.yaml", "{title: a, brief: b, criteria: []}", "needs criteria"),
    ],
)
def test_faults_in_the_users_configuration_are_named(benchmark, home, name, text, message):
    configure(home, name, text)
    with pytest.raises(InputError, match=message):
        select(benchmark)
