"""Rubric files, must-not rules, and marking again by another rubric."""

import json

import pytest
from msgspec.structs import replace

from elbench_desktop.app import api
from elbench_desktop.app.judging.rubrics import SavedRubrics
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.graders.rubric.reading import read_verdict
from elbench_desktop.suites.rubric_files import load_rubric, read_rubric
from tests.support.running import best_verdict, elbench, experiment, write_bank, write_experiment

TYPED = """title: 2024
pass_score: 50 %
must_not: give the answer
criteria:
  - name: No
    low: 0
    high: 2
    anchors: {0: 1.50, 2: yes}
"""


def typed(folder, text=TYPED, encoding="utf-8"):
    (folder / "own.yaml").write_text(text, encoding=encoding)
    return folder / "own.yaml"


def breaking(received):
    verdict = json.loads(best_verdict(received))
    if "rules" in verdict:
        verdict["rules"]["rule_1"] = {"obeyed": False, "reason": "It says 42."}
    return json.dumps(verdict)


def grades():
    return [outcome.grade for outcome in api.results("r").outcomes.values()]


def run(tmp_path, tested, judges, rubric):
    fields = experiment(write_bank(tmp_path, 2, open_questions=True), tested.model(), judge=judges)
    fields["tests"][0]["rubric"] = rubric
    api.run(write_experiment(tmp_path, fields), "r")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_file_keeps_its_words_and_survives_saving(tmp_path, home, encoding):
    rubric = read_rubric(typed(tmp_path, encoding=encoding))
    assert (rubric.title, rubric.pass_score, rubric.must_not) == ("2024", 0.5, ("give the answer",))
    assert (rubric.criteria[0].name, rubric.criteria[0].anchors) == ("No", {0: "1.50", 2: "yes"})
    assert load_rubric(home, SavedRubrics(home).save(rubric)) == rubric


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("50 %", "50", "such as 60%"),
        ("must_not", "mustnot", "mustnot"),
        ("high: 2", "high: 1", "describes the mark 2"),
        ("high: 2", "weight: 2", "“low” and “high”"),
        ("high: 2", "high: 2\n    weight: nan", "weight above 0"),
        ("give the answer", "\n  - say: the answer", "quotation marks"),
        ("  - name", "  - {name: 'no'}\n  - name", "Two criteria"),
    ],
)
def test_a_faulty_file_names_the_cause(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_rubric(typed(tmp_path, TYPED.replace(old, new)))


def test_every_template_describes_every_mark_in_both_languages(home):
    templates = dict(one[:2] for one in SavedRubrics(home).templates())
    assert {f"{name}_zh" for name in list(templates)[:5]} == set(list(templates)[5:])
    for rubric in templates.values():
        assert all(len(c.anchors) == c.high - c.low + 1 for c in rubric.criteria)


@pytest.mark.parametrize(
    "rules",
    [None, {}, {"rule_1": True}, {"rule_1": {"obeyed": "no"}}, {"rule_1": {"obeyed": False}}],
)
def test_an_undecided_rule_is_no_verdict(tmp_path, rules):
    reply = json.dumps({"marks": {"No": 2}, "rules": rules})
    assert read_verdict(read_rubric(typed(tmp_path)), reply) is None


@pytest.mark.parametrize(("lenient", "passes"), [(0, False), (1, False), (2, True)])
def test_a_rule_is_broken_if_half_the_judges_say_so(serve, tmp_path, lenient, passes):
    typed(tmp_path, TYPED.replace("50 %", "0"))
    kind = serve(best_verdict)
    judges = [serve(breaking).model("strict"), *(kind.model(f"k{n}") for n in range(lenient))]
    run(tmp_path, serve(), judges, "own.yaml")
    assert {(grade.passed, grade.score) for grade in grades()} == {(passes, float(passes))}
    with Workspace() as workspace:
        workspace.export("r", "jsonl", tmp_path / "out.jsonl")
    row = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert row["judge_metadata"]["rules"][0]["broken"] is not passes


def test_a_run_keeps_its_rubric_until_it_is_marked_again(serve, tmp_path, home):
    shelf, tested, rubric = SavedRubrics(home), serve(), read_rubric(typed(tmp_path))
    name = shelf.save(rubric)
    run(tmp_path, tested, serve(breaking).model("judge"), name)
    shelf.save(replace(rubric, must_not=()), name)
    assert [frozen.must_not for frozen in api.results("r").plan.rubrics.values()] == [
        rubric.must_not
    ]
    api.regrade("r")
    assert [grade.score for grade in grades()] == [1, 1]
    elbench("results", "regrade", "r", "--rubric", "hint", check=True)
    api.regrade("r")  # it does not go back to the first
    assert [grade.criteria[0].name for grade in grades()] == ["Useful"] * 2
    with pytest.raises(InputError, match="no rubric called"):
        api.regrade("r", rubric="nope")
    assert [grade.score for grade in grades()] == [0, 0]
    assert len(tested.received) == 2
