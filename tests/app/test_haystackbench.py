import pytest
import yaml

from elbench_desktop.app import api
from elbench_desktop.app.experiments import load_experiment, parse_experiment, save_experiment
from elbench_desktop.app.haystackbench.flags import depth_shares
from elbench_desktop.app.needles import SavedNeedles
from elbench_desktop.app.presets import presets
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import OwnNeedle

MOCK = [{"provider": "mock", "model": "mock.strong"}]
SMALL = {"context_lengths": [1000], "depth_percents": [0, 1], "models": MOCK}
EVERY_FIELD = """
name: Everything
description: All fields
tags: [a, b]
task_type: Multi_Needle_Reasoning
context_lengths: [2000, 4000]
depth_percents: [0.0, 0.5]
num_needles: [1, 3]
depth_distribution: centered
trials_per_cell: 2
max_concurrency: 4
timeout_seconds: 30
retry_attempts: 2
resume_from_checkpoint: true
needle_config:
  needle_type: numeric
  domain: science
  template: "{entity} has {value}"
  value_range: [100, 999]
  ensure_unique: false
  atc_structure: DAG
  atc_hop_depth: 4
  atc_relationship_type: family
  reasoning_type: average
haystack_config:
  source: wikipedia
  language: zh
  padding_strategy: mixed
  custom_path: book.txt
  wikipedia_topic: 火山
  arxiv_subject: cs.CL
  synthetic_paragraphs: 50
models:
  - {provider: google, model: g, temperature: 0.5, max_tokens: 99, system_prompt: Be brief.}
  - {provider: OpenAI, model: g, system_prompt: null, extra_params: {top_p: 0.9}}
scoring:
  method: llm_judge
  judge_model: j
  judge_provider: anthropic
  semantic_threshold: 0.7
  numeric_tolerance: 0.02
"""


def test_every_field_is_honoured_or_explained(tmp_path):
    (file := tmp_path / "old.yaml").write_text(EVERY_FIELD, encoding="utf-8")
    experiment = load_experiment(file)
    assert experiment.tests[0].haystack.model_dump(exclude_defaults=True) == {
        "task": "m-rs",
        "online": {"site": "wikipedia", "topic": "火山"},
        "language": "zh",
        "padding": "generated",
        "context_lengths": (2000, 4000),
        "depth_percents": (0, 0.5),
        "num_needles": (3,),
        "depth_distribution": "centered",
        "trials_per_cell": 2,
        "value_range": (100, 999),
        "reasoning_type": "mean",
        "atc_structure": "dag",
        "atc_hop_depth": 4,
        "scoring": {"method": "judge", "semantic_threshold": 0.7, "numeric_tolerance": 0.02},
    }
    first, second = experiment.models
    assert (first.provider, first.temperature, first.max_tokens) == ("gemini", 0.5, 99)
    assert (first.system_prompt, first.timeout, first.retries) == ("Be brief.", 30, 2)
    assert (second.provider, second.extra_params) == ("openai", {"top_p": 0.9})
    assert [(judge.provider, judge.model) for judge in experiment.judge] == [("anthropic", "j")]
    assert (experiment.tags, experiment.max_concurrency) == (("a", "b"), 4)
    unused = """needle_type domain template ensure_unique atc_relationship_type custom_path
        arxiv_subject synthetic_paragraphs resume_from_checkpoint num_needles padding_strategy"""
    assert [name for name in unused.split() if name not in " ".join(experiment.notes)] == []
    save_experiment(experiment, tmp_path / "new.yaml")
    assert load_experiment(tmp_path / "new.yaml") == experiment


@pytest.mark.parametrize(
    "task", ["s-rt", "m-rt", "m-rs", "atc", "counting", "key_value", "conflicting", "distractor"]
)
def test_each_task_runs_with_the_original_defaults(task):
    defaults = {
        "num_needles": [1],
        "depth_distribution": "uniform",
        "needle_config": {"value_range": [1, 999]},
        "scoring": {"method": "substring"},
    }
    results = api.results(api.run(SMALL | defaults | {"task_type": task}).id)
    assert {part.task for part in results.plan.parts.values()} == {task.replace("_", "-")}
    assert len(results.outcomes) == len(results.plan.items)
    assert any("1420" in note for note in results.plan.notes)


def test_a_short_own_text_and_a_needle_with_no_question(tmp_path):
    (tmp_path / "book.txt").write_text("Rivers wear valleys into the hills. " * 30)
    fields = SMALL | {
        "haystack_config": {"source": "custom", "custom_path": "book.txt"},
        "custom_needles": [{"needle_text": "Room 142 has 42 chairs.", "expected_answer": 42}],
    }
    (file := tmp_path / "old.yaml").write_text(yaml.safe_dump(fields))
    item = api.results(api.run(file).id).plan.items[0]
    assert "Room 142 has ____ chairs." in item.prompt
    assert item.reference == "42"


def test_a_needle_in_two_languages_keeps_the_question_that_stored_runs_hold():
    needle = {"needle_text": "The secret word in 北京 is mango", "expected_answer": "mango"}
    (own,) = parse_experiment(SMALL | {"custom_needles": [needle]}).tests[0].haystack.needles
    assert own.question == "请根据上文填空，只回答空缺的内容：The secret word in 北京 is ____"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"task_type": "riddle"}, "task_type: must be one of"),
        ({"needle_config": {"domian": "x"}}, "needle_config.domian.*Did you mean domain"),
        ({"haystack_config": {"source": "custom"}}, "custom_path"),
        ({"models": [MOCK[0] | {"api_key": "sk-1"}]}, "never holds a key"),
        ({"custom_needles": [{"needle_text": "Blue.", "expected_answer": "blue"}]}, "question"),
    ],
)
def test_errors_name_the_original_field(fields, said):
    with pytest.raises(InputError, match=said):
        parse_experiment(SMALL | fields)


def test_presets_have_the_original_grids_and_yield_to_explicit_ones():
    cells = [
        len(p.context_lengths) * len(p.depth_percents) * p.trials_per_cell
        for p in presets().values()
    ]
    assert cells == [15, 66, 567, 44, 66, 88, 77]
    test = {"haystack": {"preset": "full", "context_lengths": [1000]}}
    haystack = parse_experiment({"models": MOCK, "tests": [test]}).tests[0].haystack
    assert (haystack.context_lengths, haystack.trials_per_cell) == ((1000,), 3)
    assert haystack.depth_percents[:4] == (0, 0.05, 0.1, 0.15)
    with pytest.raises(InputError, match="needlebench_1m"):
        parse_experiment({"models": MOCK, "tests": [{"haystack": {"preset": "huge"}}]})


def test_depths_are_shares_or_percents_but_not_both():
    assert depth_shares("0,0.5,1") == depth_shares("0, 50, 100") == [0, 0.5, 1]
    assert depth_shares("1%") == [0.01]
    with pytest.raises(InputError, match="percent"):
        depth_shares("0.5,50")


@pytest.mark.parametrize(
    ("text", "question", "answer", "said"),
    [
        ("The code is Kestrel.", "Is the code KESTREL?", "Kestrel", "gives away"),
        ("密码是青鸟。", "密码是青鸟吗？", "青鸟", "gives away"),
        ("The hall has 1420 seats.", "How many are there?", "42 seats", "does not give"),
        ("The code is Kestrel.", "What is the code?", "the falcon", "does not give"),
    ],
)
def test_a_needle_that_tests_nothing_is_refused(tmp_path, text, question, answer, said):
    needle = OwnNeedle(text=text, question=question, answer=answer)
    with pytest.raises(InputError, match=said):
        SavedNeedles(tmp_path).add(needle)
    with pytest.raises(InputError, match=said):
        parse_experiment({"models": MOCK, "tests": [{"haystack": {"needles": [dict(needle)]}}]})
    assert SavedNeedles(tmp_path).all() == ()


def test_saved_needles_are_kept_and_never_replaced(tmp_path):
    saved = SavedNeedles(tmp_path)
    seats = OwnNeedle(
        text="Hall 14200 has 1,420 seats.", question="Hall 14200?", answer="1420", name="n"
    )
    saved.add(seats)
    with pytest.raises(InputError, match="Another fact"):
        saved.add(OwnNeedle(text="密码是青鸟。", question="密码是什么？", answer="青鸟", name="n"))
    assert SavedNeedles(tmp_path).all() == (seats,)
