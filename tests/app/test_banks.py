import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from elbench_desktop.app import api
from elbench_desktop.app.banks import Banks, Unfinished, preview
from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.inventory import Hints, Question, Skipped
from elbench_desktop.suites.questions.writing import as_stored
from tests.support.running import write_bank

TRAPS = ["007", "1.50", "None", "=1+1", "-3", "'=x", "50%", "x²", "A", "b", "A. Lincoln", "B. Ross"]
texts = st.sampled_from(TRAPS) | st.text('ab 1,;"\n=|é中', min_size=1).map(str.strip).filter(bool)
LINCOLN = Question(
    id="1", question="Who?", type="choice", choices=("A. Lincoln", "B. Ross"), answer="A"
)


@st.composite
def questions(draw):
    kind = draw(st.sampled_from(["choice", "multi_choice", "math", "short_text", "open", "ifeval"]))
    fields = {}
    if "choice" in kind:
        options = tuple(draw(st.lists(texts, min_size=2, max_size=6, unique=True)))
        letters = st.sampled_from("ABCDEF"[: len(options)])
        key = draw(st.sets(letters, min_size=1, max_size=1 if kind == "choice" else 6))
        fields = {"choices": options, "answer": "".join(sorted(key))}
    elif kind == "math":
        answer = draw(st.sampled_from(["1.50", "-3", "1200", "0.125"]))
        fields = {"answer": answer, "tolerance": draw(st.sampled_from([0, 0.5, 1e-7]))}
    elif kind == "short_text":
        fields = {"answer": tuple(draw(st.lists(texts, min_size=1, max_size=3, unique=True)))}
    elif kind == "open":
        fields = {"answer": draw(st.none() | texts), "rubric": draw(texts)}
    else:
        rule = {"relation": "at least", "num_words": 5}
        fields = {"instruction_id_list": ("length_constraints:number_words",), "kwargs": (rule,)}
    topic = draw(st.just("") | texts)
    return as_stored(Question(id="", question=draw(texts), type=kind, topic=topic, **fields))


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".jsonl"])
@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(drawn=st.lists(questions(), min_size=1, max_size=5))
def test_an_export_imports_back_to_the_same_questions(tmp_path, suffix, drawn):
    numbered = tuple(replace(question, id=f"00{n}") for n, question in enumerate(drawn))
    Banks(tmp_path).export(numbered, tmp_path / f"out{suffix}")
    back = preview(tmp_path / f"out{suffix}", Hints())
    assert (back.items, back.skipped) == (numbered, ())


def test_the_template_imports_cleanly(tmp_path):
    Banks(tmp_path).write_template(tmp_path / "template.xlsx")
    bank = preview(tmp_path / "template.xlsx", Hints())
    assert [q.answer for q in bank.items] == ["B", "AC", "B", "3.14", "Mercury", None]
    assert bank.items[3].tolerance == 0.01
    assert not (bank.skipped or bank.reading.ambiguities or bank.reading.warnings)


def test_a_bank_keeps_its_questions_and_what_was_left_out(home):
    banks, entries = Banks(home), [LINCOLN, Skipped("row 3", "it needs a picture")]
    path = banks.add("../Year 7: maths", entries)
    assert banks.entries(path) == entries
    assert banks.add("../Year 7: maths", entries) == path
    other = banks.add("../Year 7: maths", [LINCOLN])
    assert banks.all() == [path, other]
    assert banks.entries(path) == entries


def test_a_failed_save_changes_nothing(home, tmp_path):
    banks = Banks(home)
    path = banks.add("Quiz", [LINCOLN])
    with pytest.raises(Unfinished, match="question 2"):
        banks.save(path, [LINCOLN, replace(LINCOLN, id="", answer=None)])
    assert banks.entries(path) == [LINCOLN]
    with pytest.raises(InputError, match="never changed"):
        banks.save(write_bank(tmp_path, 1), [LINCOLN])


def test_editing_or_deleting_a_bank_never_changes_a_past_result(home):
    with Workspace(home) as workspace:
        path = workspace.banks.add("Quiz", [LINCOLN])
        models = [{"id": "m", "provider": "mock", "model": "mock.default"}]
        api.run(parse_experiment({"models": models, "tests": [{"questions": path}]}))
        [run] = workspace.list_runs()
        before = workspace.results(run.id)
        assert len(before.outcomes) == 1
        workspace.banks.save(path, [replace(LINCOLN, question="Who else?", answer="B")])
    for change in (lambda: None, path.unlink):
        change()
        with Workspace(home) as workspace:
            after = workspace.results(run.id)
            assert (after.plan, after.outcomes) == (before.plan, before.outcomes)
