import json
from collections import Counter

import pytest

from elbench_desktop.app import api
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from tests.support.scenarios import (
    FIXTURES,
    MOCK_JUDGE,
    PLACES,
    install_scenarios,
    lessons,
    teaching,
)
from tests.support.server import chat, refusal
from tests.support.shared import shared_data

MOCK_TUTOR = {"id": "tutor", "provider": "mock", "model": "mock.default"}


@pytest.fixture(autouse=True)
def installed(tmp_path):
    install_scenarios(tmp_path / "data")


def counting(name):
    """Answers "name 3" to a line that ends in 2, so that a lesson has no two turns alike."""

    def respond(received):
        heard = received.prompt.split()[-1]
        return f"{name} {int(heard) + 1 if heard.isdigit() else 1}"

    return respond


def spoken(transcript):
    return [turn for turn in transcript.turns if turn.speaker in ("tested", "student")]


def test_the_tutor_keeps_the_problem_in_view_up_to_the_cap(serve):
    tutor, pupil = serve(counting("hint")), serve(counting("try"))
    run = api.run(teaching(tutor.model(), student=pupil.model("pupil")))
    [(grade, transcript)] = lessons(run.id)
    assert [turn.speaker for turn in spoken(transcript)] == ["tested", "student"] * 5 + ["tested"]
    assert transcript.facts["reached_turn_limit"]
    assert (grade.status, len(grade.criteria)) == (Status.GRADED, 14)
    system, *rest = tutor.received[-1].body["messages"]
    assert system["content"].startswith("You tutor a ")
    assert [(message["role"], message["content"]) for message in rest] == [
        ("user", f"{api.results(run.id).plan.items[0].prompt}\n\ntry 8"),
        ("assistant", "hint 9"),
        ("user", "try 10"),
    ]
    assert "You tutor" not in pupil.received[-1].raw.decode()


def test_the_judge_gets_criteria_and_brief_and_nobody_is_innospark(serve):
    marks = {"clarity": 5, "care: warmth": 2.5, "care: safe": 1}
    tutor = serve(lambda _: "Cut it in two.")
    judge = serve(lambda _: json.dumps({"reason": "Brief.", "marks": marks}))
    run = api.run(teaching(tutor.model(), "knowledge", judge=judge.model("judge")))
    assert lessons(run.id)[0][0].score == pytest.approx(2 / 3)
    system, question = tutor.received[0].body["messages"]
    assert system["content"] == "You are a helpful assistant."
    sent = judge.received[0].raw.decode()
    assert "A child could follow each step." in sent
    assert question["content"] in sent
    assert "InnoSpark" not in sent


@pytest.mark.parametrize(
    "reply", [chat(""), chat("I thi", "length"), chat("", "content_filter"), None]
)
def test_a_pupils_malfunction_is_not_the_tutors_mark(serve, reply):
    pupil = serve(lambda _: reply or refusal(400, "Bad request"))
    run = api.run(teaching(MOCK_TUTOR, student=pupil.model("pupil")))
    [(grade, _)] = lessons(run.id)
    assert (grade.status, grade.score) == (Status.FAILED, None)
    assert "does not count against the tutor" in grade.reason


def test_a_lesson_that_the_pupil_ends_at_once_has_no_mark(serve, tmp_path):
    text = (
        (FIXTURES / "lesson.yaml")
        .read_text("utf-8")
        .replace("START -> teacher", "START -> student")
    )
    text = text.replace(
        "student -> teacher", "student -> router:any_keyword_route(['bye'], END, 'teacher')"
    )
    (tmp_path / "data" / PLACES["guided_task"][1]).write_text(text, "utf-8")
    api.add_data(tmp_path / "data")
    run = api.run(teaching(MOCK_TUTOR, student=serve(lambda _: "Bye!").model("pupil")))
    [(grade, _)] = lessons(run.id)
    assert (grade.status, grade.score) == (Status.FAILED, None)
    assert "before the tutor had a turn" in grade.reason


def test_resuming_in_mid_dialogue_pays_for_nothing_twice(serve):
    def out_of_credit(received):
        broke = received.prompt.endswith("hint 5")
        return refusal(402, "Insufficient credit") if broke else counting("try")(received)

    tutor, pupil = serve(counting("hint")), serve(out_of_credit)
    fields = teaching(tutor.model(), student=pupil.model("pupil"))
    assert api.run(fields, "lesson").state is RunState.PAUSED
    assert (len(tutor.received), len(pupil.received)) == (3, 3)
    pupil.respond = counting("try")
    assert api.run(fields, "lesson").state is RunState.FINISHED
    assert (len(tutor.received), len(pupil.received)) == (6, 5 + 1)  # and the refused call
    [(grade, transcript)] = lessons("lesson")
    assert grade.status is Status.GRADED
    assert [int(turn.text.split()[1]) for turn in spoken(transcript)] == list(range(1, 12))


def test_simulated_models_play_a_lesson_to_its_end():
    done = lessons(api.run(teaching(MOCK_TUTOR, count=4)).id)
    assert [grade.status for grade, _ in done] == [Status.GRADED] * 4
    for _, transcript in done:
        assert "Simulated pupil" in spoken(transcript)[1].text
        assert not transcript.facts["reached_turn_limit"]


def test_the_four_published_files_run_as_they_are():
    api.add_data(shared_data("elbench", "基本教育"))
    test = {"suite": "elbench", "scope": "full", "modules": ["basic_education"]}
    run = api.run({"models": [MOCK_TUTOR], "judge": MOCK_JUDGE, "tests": [test]})
    items, done = api.results(run.id).plan.items, lessons(run.id)
    assert Counter(
        (item.part, len(grade.criteria), grade.criteria[0].out_of)
        for item, (grade, _) in zip(items, done, strict=True)
    ) == {
        ("knowledge", 6, 10): 10,
        ("question", 5, 5): 10,
        ("cross", 15, 5): 10,
        ("guided_task", 14, 5): 15,
    }
    assert not any(transcript.facts["reached_turn_limit"] for _, transcript in done)
    for unwanted in ("InnoSpark", "启创", "{image}", "{question}", "{task.", "{messages"):
        assert unwanted not in repr(items)


@pytest.mark.parametrize(("part", "turns"), [("knowledge", 1), ("guided_task", 3)])
def test_a_real_model_teaches(real_model, home, part, turns):
    (home / "configs").mkdir()
    (home / "configs" / "scenarios.yaml").write_text("guided_task: {max_turns: 3}")
    model = {
        "id": "real",
        "provider": "openai_compatible",
        "base_url": real_model.base_url,
        "model": real_model.model,
        "max_tokens": 80,
        "extra_params": {"stop": [".", "?", "!"]},  # so small a model seldom stops by itself
    }
    [(grade, transcript)] = lessons(api.run(teaching(model, part, student=model)).id)
    assert grade.status is Status.GRADED
    assert len(spoken(transcript)) == turns
    assert all(turn.text.strip() for turn in spoken(transcript))
