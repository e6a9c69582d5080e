"""A teacher's own scenario, from its file to its results."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from elbench_desktop.app import api
from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.app.scenarios import SavedScenarios
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.marks import Status
from elbench_desktop.core.paths import shipped
from elbench_desktop.suites.scenarios.tutoring import Problem, Pupil, scenario_of
from elbench_desktop.suites.scenarios.tutoring_file import read_tutoring
from tests.support.running import best_verdict
from tests.support.scenarios import FIXTURES, MOCK_JUDGE, lessons
from tests.support.server import chat

EXAMPLE = shipped("data", "example_scenario.yaml")
MOCK_TUTOR = {"id": "tutor", "provider": "mock", "model": "mock.strong"}


def tutoring(path, *models, count=None, **fields):
    test = {"scenario": str(path), "max_samples": count}
    return {"models": list(models), "judge": MOCK_JUDGE, "tests": [test], **fields}


def saved(home, **changes):
    scenarios = SavedScenarios(home)
    return scenarios.save(replace(scenarios.example(), **changes))


@pytest.mark.parametrize(
    ("description", "start"),
    [("Ming (小明) is twelve and shy.", "Play"), ("十二岁，害羞。", "请扮演")],
)
def test_the_pupil_is_briefed_in_the_teachers_language(home, description, start):
    own = replace(SavedScenarios(home).example(), pupils=(Pupil("Ming", description),))
    assert scenario_of(own).script.agents["pupil"].prompt[0].content.startswith(start)


def test_each_model_reads_only_what_is_meant_for_it(serve, home):
    path = saved(
        home,
        instructions="Never say {goal}.",
        tutor_turns=3,
        pupils=(Pupil("Shy", "PERSONA"),),
        problems=(Problem("Is {pupil} a set?", "MISTAKE", "TARGET"),),
    )
    tutor, pupil, judge = serve(lambda _: "Why?"), serve(lambda _: "Hm."), serve(best_verdict)
    run = api.run(tutoring(path, tutor.model(), student=pupil.model("p"), judge=judge.model("j")))
    assert [len(s.received) for s in (tutor, pupil, judge)] == [3, 2, 1]
    secrets = ("PERSONA", "MISTAKE", "TARGET")
    heard = [[w for w in secrets if w in s.received[-1].raw.decode()] for s in (tutor, pupil)]
    assert heard == [[], ["PERSONA", "MISTAKE"]]
    assert all(word in judge.received[0].raw.decode() for word in secrets)
    system, question = (m["content"] for m in tutor.received[0].body["messages"])
    assert system.startswith("Never say {goal}.") and system.endswith("Goodbye for today")
    assert question == "Is {pupil} a set?"
    assert lessons(run.id)[0][0].score == 1


def test_closing_words_end_the_lesson(serve):
    tutor = serve(lambda r: "Goodbye for today!" if len(r.body["messages"]) > 2 else "Why?")
    run = api.run(tutoring(EXAMPLE, tutor.model(), count=1))
    assert lessons(run.id)[0][1].facts == {"turns": 3, "reached_turn_limit": False}


def test_one_model_with_two_sets_of_instructions_is_really_compared(serve, tmp_path):
    def teach(received):
        hints = received.body["messages"][0]["content"].startswith("Give hints.")
        return f"{'HINTED' if hints else 'TOLD'}. Goodbye for today."

    tutor = serve(teach)
    judge = serve(lambda r: best_verdict(r, "maximum" if b"HINTED" in r.raw else "minimum"))
    hints = tutor.model("With hints", model="same", system_prompt="Give hints.")
    tells = tutor.model("With answers", model="same", system_prompt="Tell all.")
    api.run(tutoring(EXAMPLE, hints, judge=judge.model("j")))  # fills the cache
    tutor.received.clear()
    run = api.run(tutoring(EXAMPLE, hints, tells, judge=judge.model("j")))
    systems = {received.body["messages"][0]["content"] for received in tutor.received}
    assert [system[:33] for system in systems] == ["Tell all.\n\nYou are a maths tutor "]
    scores = {(a.model_id, o.grade.score) for a, o in api.results(run.id).outcomes.items()}
    assert scores == {("With hints", 1), ("With answers", 0)}
    with api.Workspace() as workspace:
        workspace.export(run.id, "html", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert all(w in report for w in ("With hints", "With answers", "Give hints.", "Tell all."))


@pytest.mark.parametrize("spoilt", [chat(""), chat("I thi", "length"), chat("", "content_filter")])
def test_a_spoilt_reply_of_the_pupil_is_asked_for_again_on_resume(serve, home, spoilt):
    tutor, pupil = serve(lambda _: "Why?"), serve(lambda _: spoilt)
    fields = tutoring(saved(home, tutor_turns=2), tutor.model(), count=1, student=pupil.model("p"))
    api.run(fields, "lesson")
    assert lessons("lesson")[0][0].status is Status.FAILED
    tries = len(pupil.received)
    assert tries <= 4
    pupil.respond = lambda _: "Because."
    api.run(fields, "lesson")
    assert lessons("lesson")[0][0].status is Status.GRADED
    assert (len(tutor.received), len(pupil.received)) == (2, tries + 1)


def test_the_estimate_counts_turns_and_a_budget_takes_fewer_dialogues(serve):
    tutor = serve().model(price={"input": 10, "output": 30})
    experiment = parse_experiment(tutoring(EXAMPLE, tutor))
    with api.Workspace() as workspace:
        whole = workspace.estimate(workspace.plan(experiment))
        assert (whole.models[0].calls.low, whole.models[0].calls.high) == (12, 12 * 6)
        half = whole.cost_usd.likely / 2
        plan = workspace.plan(workspace.fit_to_budget(experiment, half))
        assert 4 <= len(plan.items) <= 6
        assert len({item.topic for item in plan.items}) == 3
        assert workspace.estimate(plan).cost_usd.likely <= half


def test_a_file_in_elbenchs_layout_runs_too():
    run = api.run(tutoring(FIXTURES / "lesson.yaml", MOCK_TUTOR, count=2))
    assert [grade.status for grade, _ in lessons(run.id)] == [Status.GRADED] * 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("tutor_turns: 6", "tutor_turns: six", "“tutor_turns” must be a whole number"),
        ("tutor_turns: 6", "tutor_turns: 600", "2 to 50 turns"),
        ("tutor_turns: 6", "turns: 6", "the file has “turns”, which is not a setting"),
        ("name: Shy", "name: [Shy]", "“pupils”, entry 1, “name” must be text"),
        ("name: Shy", "name: In a hurry", "two pupils are called “In a hurry”"),
        ("  brief:", "  #", "“rubric” has no “brief”"),
        ("weight: 3", "weight: 0", "needs a weight above 0"),
        ("3: Is mostly", "mid: Is mostly", "under “rubric”, “criteria”, entry 1, “anchors”"),
    ],
)
def test_a_fault_is_named_in_plain_words(tmp_path, old, new, cause):
    path = tmp_path / "mine.yaml"
    path.write_text(EXAMPLE.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError) as caught:
        read_tutoring(path, tmp_path)
    assert cause in str(caught.value) and "`" not in str(caught.value)


TEXTS = st.one_of(
    st.sampled_from(["null", "no", "007", "1.50", "3:4", "~", "a: b", "- x", "再见", "A¡"]),
    st.text(st.characters(codec="utf-8", exclude_categories=["Cc"], include_characters="\n")),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(TEXTS.map(str.strip).filter(bool))
def test_what_is_saved_is_read_back(tmp_path_factory, text):
    scenarios = SavedScenarios(tmp_path_factory.mktemp("home"))
    own = replace(scenarios.example(), closing_words=(text,), problems=(Problem(text),))
    assert scenarios.inspect(scenarios.save(own)).tutoring == own


def test_saving_never_overwrites_another_scenario(home):
    paths = [saved(home, title=title) for title in ("a/b", "a b", "../..")]
    assert all(a != b and a.parent == b.parent for a, b in itertools.pairwise(paths))
    with pytest.raises(InputError, match="Another scenario is called"):
        saved(home, title="a b")
