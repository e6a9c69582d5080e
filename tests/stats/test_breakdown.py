import json

import pytest

from elbench_desktop.core.items import Step
from elbench_desktop.report.breakdown import breakdown_tables
from elbench_desktop.report.export import export
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.guessing import guesses
from elbench_desktop.stats.summary import summarise
from tests.support.results import make_items, make_part, make_results, no_transcripts

OMNI = make_part("omni", "high_level", suite="elbench", source_file="高阶育人-omni.jsonl")


def choices(keys, options=("no", "the longest", "yes", "so"), kind="choice"):
    grader = Step(kind, {"options": list(options)})
    return [make_items(1, "omni", grader=grader, reference=key)[0] for key in keys]


def values(breakdown, facet):
    return {group.id: group.scores["a"].value for group in breakdown.groups[facet]}


def test_files_keep_their_weight_in_a_task_whatever_the_sample():
    parts = [make_part("big", weight=3, task="sums"), make_part("small", task="sums")]
    items = make_items(2, "big", ["x"], metadata={"scene": "QG"}) + make_items(4, "small", "yz")
    found = break_down(make_results({"a": [1, 1, 0, 1, 0, 0]}, items=items, parts=parts))
    assert values(found, "subset") == {"big": 100, "small": 25}
    assert values(found, "task") == {"sums": 81.25}
    assert values(found, "module") == {"general": 81.25}
    assert values(found, "dimension") == {"x": 100, "y": 0, "z": 50}
    assert values(found, "scene") == {"QG": 100}
    assert not found.published_files


def test_a_missing_file_is_named_and_complete_ones_keep_their_scores():
    parts = [make_part("here"), make_part("gone", missing=True), make_part("care", "safety")]
    items = make_items(2, "here") + make_items(2, "care")
    results = make_results({"a": [1, 0, 1, 1]}, items=items, parts=parts)
    found, summary = break_down(results), summarise(results)
    assert summary.models[0].overall.value is None
    assert values(found, "module") == {"general": None, "safety": 100}
    assert values(found, "subset") == {"here": 50, "gone": None, "care": 100}
    shown = {table.id: table for table in breakdown_tables(summary, found)}
    assert all("gone.jsonl" in shown[id].warnings[0] for id in ("subset", "module"))
    assert shown["module"].rows[0][1].lines == ("partly installed",)
    assert not shown["dimension"].warnings


def test_guessing_is_computed_from_the_items():
    found = guesses(OMNI, choices("BCCCA"))
    assert (found.random, found.letter, found.commonest_letter) == (25, "C", 60)
    assert (found.longest_option, found.longest_beats_published) == (20, False)
    assert guesses(OMNI, make_items(3)) is None


@pytest.mark.parametrize(
    ("measure", "random", "longest"), [("score", 2 / 7, 50), ("pass", 1 / 7, 0)]
)
def test_select_all_guesses_earn_part_marks_only_where_those_count(measure, random, longest):
    items = choices(["AB"], ("long", "b", "c"), "multi_choice")
    found = guesses(make_part(measure=measure), items)
    assert (found.random, found.longest_option) == (pytest.approx(100 * random), longest)


def test_published_scores_stand_beside_the_run_and_outside_its_verdict(tmp_path):
    items = choices("BBBA") + make_items(4, "own")
    parts = [OMNI, make_part("own", "high_level")]
    results = make_results({"a": [1] * 4 + [0] * 4}, items=items, parts=parts)
    for format in ("json", "html"):
        export(results, no_transcripts, format, tmp_path / format)
    record = json.loads((tmp_path / "json").read_bytes())
    assert list(record["models"]) == ["a"]
    (module,), (file,) = record["published"]["modules"], record["published"]["files"]
    assert module["models"]["a"]["score"] == 100
    assert module["published_models"]["DeepSeek-V4-Flash"] == 71.5
    assert (len(file["published_models"]), file["judged"]) == (9, False)
    assert record["guessing"]["omni"]["longest_option"] == 75
    page = (tmp_path / "html").read_text(encoding="utf-8")
    assert all(text in page for text in ("above all nine", "ZeroLoss-Lab", "4 of 500 questions"))


def test_a_scene_is_shown_in_words_and_keeps_its_code():
    codes = {"scene": "QG", "topic_code": "QG"}
    items = make_items(2, topics=["Writing questions"], metadata=codes)
    (scene,) = break_down(make_results({"a": [1, 0]}, items=items)).groups["scene"]
    assert (scene.id, scene.title) == ("QG", "Writing questions")
