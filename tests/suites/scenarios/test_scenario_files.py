import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.items import Role
from elbench_desktop.suites.scenarios.endings import next_speaker
from elbench_desktop.suites.scenarios.items import items_of
from elbench_desktop.suites.scenarios.reading import read_scenario
from elbench_desktop.suites.scenarios.routes import parse_direction
from elbench_desktop.suites.scenarios.scenario import END, Route
from tests.support.scenarios import FIXTURES

EXPLAIN, LESSON = ((FIXTURES / n).read_text("utf-8") for n in ("explain.yaml", "lesson.yaml"))


def scenario_items(text, home):
    return items_of(read_scenario(text.encode(), "own.yaml", "own", home), "own")


def test_a_list_of_tasks_with_its_fields_and_scales(home):
    items, rubrics = scenario_items(EXPLAIN, home)
    assert [(item.sample_id, item.prompt, item.solver.needs) for item in items] == [
        ("own-1", "Explain halves to a pupil of eight.", None),
        ("own-2", "Explain 3:4 to a pupil of twelve.", None),
    ]
    criteria = rubrics[items[0].grader.params["rubric"]].criteria
    assert [(c.name, c.low, c.high, c.whole_marks) for c in criteria] == [
        ("clarity", 1, 10, True),
        ("care: warmth", 1, 5, False),
        ("care: safe", 0, 1, True),
    ]
    assert "for a pupil of eight" in items[0].grader.params["guidance"]


def test_a_union_pairs_each_pupil_with_each_problem(home):
    items, _ = scenario_items(LESSON, home)
    assert len({tuple(item.metadata["variables"].values()) for item in items}) == 4
    assert len({item.cluster for item in items}) == 2
    assert {item.solver.needs for item in items} == {Role.STUDENT}


def test_a_tasks_text_is_kept_as_typed(home):
    text = EXPLAIN.replace("query: halves", "query: 1.50").replace("3:4", "{image}")
    items, _ = scenario_items(text, home)
    assert [item.prompt.split()[1] for item in items] == ["1.50", "{image}"]


def test_the_users_settings_override_the_file(home):
    (home / "configs").mkdir(parents=True)
    (home / "configs" / "scenarios.yaml").write_text(
        "own: {max_turns: 3, keep_turns: 0, scale: [0, 4], tested: student}"
    )
    scenario = read_scenario(LESSON.encode(), "lesson.yaml", "own", home)
    assert scenario.script.max_turns == 3
    assert [(a.role, a.keep_turns) for a in scenario.script.agents.values()] == [
        (Role.STUDENT, 0),
        (Role.TESTED, 0),
    ]
    assert {(c.low, c.high) for c in scenario.rubric.criteria} == {(0, 4)}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("student -> teacher", "student -> head", "“head”, who is not an agent"),
        ("  - student -> teacher\n", "", "who speaks after “student”"),
        ("  - START -> teacher\n", "", "START -> teacher"),
        ("mode: union", "mode: iter", "takes a list of tasks"),
        ("[a shy pupil, a hasty pupil]", "[]", "no tasks"),
        ("field: accuracy", "field: guidance", "given twice"),
        ("recursion_limit: 11", "recursion_limit: 0", "recursion_limit"),
        ('"goodbye"', "“goodbye”", "straight quotes"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(home, old, new, cause):
    with pytest.raises(InputError, match=f"lesson.yaml.*{cause}"):
        read_scenario(LESSON.replace(old, new).encode(), "lesson.yaml", "own", home)


def test_an_empty_file_is_told_what_it_needs(home):
    with pytest.raises(InputError, match="“agents”, “directions” and “tasks”"):
        read_scenario(b"# nothing yet", "lesson.yaml", "own", home)


def test_a_router_is_never_evaluated(tmp_path):
    trace = tmp_path / "trace"
    code = f"open({str(trace)!r}, 'w').name"
    for router in (code, f"any_keyword_route([{code}], END, 'student')"):
        with pytest.raises(InputError):
            parse_direction(f"teacher -> router:{router}")
    assert not trace.exists()


@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=4), st.booleans())
def test_any_keywords_survive_parsing(keywords, needs_all):
    name = "all_keyword_route" if needs_all else "any_keyword_route"
    line = f"a -> router:{name}(keywords={keywords!r}, exists_to=END, else_to='b')"
    assert parse_direction(line) == ("a", Route(END, tuple(keywords), "b", needs_all))


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("Well done. Goodbye!", True),
        ("Goodbye, Sam. See you on Monday.", True),
        ("Before we say goodbye, check your sum.", False),
        ("Goodbye! But first, what is 7 x 8?", False),
        ("今天就到这里。下课啦!", True),
        ("下课后小明买了三支笔。", False),
        ("做完这道题我们就下课。", False),
        ("That\u2019s all for today.", True),
        ("Goodbye Sam!", True),
        ("Try again.", False),
    ],
)
def test_only_a_real_farewell_ends_a_lesson(text, ends):
    route = Route(END, ("goodbye", "下课", "that's all"), "student")
    assert next_speaker(route, text) == (END if ends else "student")


def test_all_keywords_are_needed_where_the_router_says_so():
    route = Route(END, ("summary", "homework"), "student", needs_all=True)
    assert next_speaker(route, "A summary.") == "student"
    assert next_speaker(route, "A Summary, then homework.") == END
