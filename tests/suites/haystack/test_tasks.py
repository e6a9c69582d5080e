"""Each task's settings, checked on the prompts that it builds."""

import re
from itertools import islice
from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elbench_desktop.core import haystack
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import HaystackTest
from elbench_desktop.core.items import Role
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.tokens import encoding
from elbench_desktop.suites.haystack.prose import generate_prose
from elbench_desktop.suites.haystack.recipe import Recipe
from elbench_desktop.suites.haystack.selection import select_haystack
from elbench_desktop.suites.haystack.tasks.registry import TASKS
from tests.support import reader

PLACEMENTS = get_args(haystack.Placement)
ONE_CELL = {"context_lengths": [2000], "depth_percents": [0.5]}
LOCKER = {"text": "Ana's locker is mauve.", "question": "Ana's locker colour?", "answer": "mauve"}
BUS = {"text": "Bo takes bus 71.", "question": "Which bus does Bo take?", "answer": "71"}
languages = pytest.mark.parametrize("language", ["en", "zh"])


def select(seed=1, **fields):
    test = HaystackTest(haystack=haystack.Haystack(**fields))
    return select_haystack(test, seed, default_home())


def prompts(selection):
    (document,) = selection.documents.values()
    return [msgspec.convert(i.solver.params, Recipe).prompt(document) for i in selection.items]


def recount(text):
    return len(encoding().encode_ordinary(text))


def check(selection):
    """Solvable, unrepeated, and as long and as deep as is stated."""
    sent = prompts(selection)
    assert len(set(sent)) == len(sent)
    for item, prompt in zip(selection.items, sent, strict=True):
        right = [item.reference, *(item.grader.params["answers"] or [reader.NOT_GIVEN])]
        assert reader.read(prompt) in right
        facts = item.metadata
        length = facts["context_length"]
        assert 0.995 * length <= recount(prompt) <= length
        text, start, depths = reader.split(prompt)[0], 0, []
        whole = recount(text)
        for needle in facts["needle_texts"]:
            start = text.index(needle, start)
            depths.append(recount(text[:start]) / (whole - recount(needle)))
            start += len(needle)
        assert depths == pytest.approx(facts["actual_depths"], abs=0.002 + 12 / length)
        single = facts["actual_depth"] in facts["actual_depths"]
        if length >= 4000 and single and facts["depth"] in (0.25, 0.5, 0.75):
            recounted = depths[facts["actual_depths"].index(facts["actual_depth"])]
            assert recounted == pytest.approx(facts["depth"], abs=0.01)


def test_every_task_that_can_be_named_is_built():
    assert set(TASKS) == set(get_args(haystack.Task))


@languages
@pytest.mark.parametrize("task", TASKS)
def test_every_task_holds_in_text_with_no_paragraphs(tmp_path, task, language):
    book = tmp_path / "book.txt"
    text = "".join(islice(generate_prose(Random(7), language), 4))
    book.write_text(text.replace("\n\n", " "), "utf-8")
    selection = select(task=task, source=book, context_lengths=[1000, 4000])
    check(selection)
    assert len({tuple(sorted(i.metadata["needle_texts"])) for i in selection.items}) == 1
    assert selection.notes == ()


@settings(max_examples=40)
@given(
    st.sampled_from(list(TASKS)),
    st.sampled_from(["en", "zh"]),
    st.sampled_from(PLACEMENTS),
    st.integers(1, 15),
    st.integers(1000, 3000),
    st.integers(0, 10**6),
)
def test_any_task_placement_and_count_is_valid(task, language, placement, count, length, seed):
    fields = {"depth_distribution": placement, "num_needles": count, "context_lengths": [length]}
    check(select(seed, task=task, language=language, depth_percents=[0, 0.1, 0.9, 1], **fields))


@pytest.mark.parametrize("task", ["s-rt", "conflicting", "atc"])
def test_close_depths_in_a_short_text_repeat_no_prompt(task):
    check(select(task=task, context_lengths=[1000], depth_percents=[n / 20 for n in range(21)]))


@pytest.mark.parametrize(
    ("placement", "depth", "expected"),
    [
        ("uniform", None, [0.05, 0.35, 0.65, 0.95]),
        ("bookends", None, [0.05, 0.1, 0.9, 0.95]),
        ("centered", 0, [0, 0.067, 0.133, 0.2]),
    ],
)
def test_placements(placement, depth, expected):
    items = select(
        task="m-rt", num_needles=4, depth_distribution=placement, context_lengths=[8000]
    ).items
    assert len(items) == (1 if depth is None else 5)
    assert items[0].metadata["depth"] == depth
    assert items[0].metadata["actual_depths"] == pytest.approx(expected, abs=0.01)


def test_random_placement_changes_with_the_trial_and_has_no_sweep():
    items = select(depth_distribution="random", trials_per_cell=4, context_lengths=[4000]).items
    assert [item.metadata["depth"] for item in items] == [None] * 4
    assert len({item.metadata["actual_depth"] for item in items}) == 4


def test_each_needle_count_is_a_part_and_an_impossible_one_is_noted():
    selection = select(task="m-rs", num_needles=[1, 2, 5], **ONE_CELL)
    assert (
        len({part.id for part in selection.parts}) == len({p.title for p in selection.parts}) == 2
    )
    assert [item.metadata["needle_count"] for item in selection.items] == [2, 5]
    assert "set to 1" in selection.notes[0]


def test_the_count_varies_by_trial():
    items = select(task="counting", trials_per_cell=9, **ONE_CELL).items
    assert sorted(int(item.reference) for item in items) == list(range(4, 13))


@languages
def test_reasoning_types_vary_unless_one_is_set(language):
    varied = select(task="m-rs", language=language, trials_per_cell=10, **ONE_CELL)
    check(varied)
    assert len({item.metadata["reasoning_type"] for item in varied.items}) == 5
    chains = select(task="m-rs", language=language, reasoning_type="chain", **ONE_CELL)
    assert chains.items[0].metadata["reasoning_type"] == "chain"


@languages
@pytest.mark.parametrize("structure", ["chain", "tree", "dag"])
@pytest.mark.parametrize("hops", [2, 20])
def test_a_family_has_decoys_and_is_asked_about_its_middle(language, structure, hops):
    fields = {"atc_structure": structure, "atc_hop_depth": hops}
    selection = select(task="atc", language=language, context_lengths=[1000], **fields)
    check(selection)
    item = selection.items[0]
    pairs = [re.findall(reader.NAME, needle) for needle in item.metadata["needle_texts"]]
    parents, children = zip(*pairs, strict=True)
    assert item.reference in set(parents) & set(children)
    assert len(set(parents) - set(children)) == 3
    assert (len(set(parents)) < len(parents)) == (structure != "chain")
    assert (len(set(children)) < len(children)) == (structure == "dag")


@languages
def test_a_paraphrased_question_shares_almost_no_words_with_its_needle(language):
    def words(text):
        return set(re.findall(r"[a-z]{4,}|(?=([一-鿿]{2}))", text) if language == "zh"
                   else re.findall(r"[a-z]{4,}", text))  # fmt: skip

    selection = select(task="paraphrase", language=language, trials_per_cell=50, **ONE_CELL)
    assert len({item.prompt for item in selection.items}) == 12
    for item, prompt in zip(selection.items, prompts(selection), strict=True):
        (needle,) = (text for text in item.metadata["needle_texts"] if item.reference in text)
        assert not words(needle) & words(item.prompt)
        assert reader.read(prompt) == item.reference


def test_absent_and_present_questions_share_a_text():
    selection = select(task="absent", **ONE_CELL)
    present, absent = selection.items
    assert (present.metadata["absent"], absent.metadata["absent"]) == (False, True)
    assert present.metadata["needle_texts"] == absent.metadata["needle_texts"]
    assert present.reference in absent.grader.params["decoys"]


def test_value_range_is_kept_to():
    selection = select(task="m-rt", value_range=(7, 9), **ONE_CELL)
    assert sorted(selection.items[0].grader.params["answers"]) == ["7", "8", "9"]
    assert "lucky guess" in selection.notes[0]


def test_scoring_reaches_the_grader():
    (item,) = select(scoring={"method": "judge", "numeric_tolerance": 0.1}, **ONE_CELL).items
    assert (item.grader.needs, item.grader.params["tolerance"]) == (Role.JUDGE, 0.1)


@pytest.mark.parametrize(("task", "together"), [("s-rt", False), ("m-rt", True)])
def test_each_own_needle_is_asked_for(task, together):
    selection = select(task=task, needles=[LOCKER, BUS], trials_per_cell=3, **ONE_CELL)
    assert [item.reference for item in selection.items] == ["mauve", "71"]
    first = prompts(selection)[0]
    assert first.endswith(LOCKER["question"])
    assert (first.count(LOCKER["text"]), BUS["text"] in first) == (1, together)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"value_range": (9, 1)}, "smaller number first"),
        ({"task": "m-rt", "value_range": (1, 2)}, "too few numbers"),
        ({"task": "key-value", "num_needles": 200}, "hide fewer facts"),
        ({"task": "atc", "needles": [BUS]}, "Your own facts"),
        ({"needles": [BUS | {"question": "Is it bus 71?"}]}, "gives away"),
        ({"needles": [BUS | {"text": "the"}]}, "already in the text"),
    ],
)
def test_settings_that_cannot_make_a_fair_test_are_refused(fields, message):
    with pytest.raises(InputError, match=message):
        select(**fields)
