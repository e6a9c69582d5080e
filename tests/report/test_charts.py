import re
import struct
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.charts.png import to_png
from elbench_desktop.report.charts.text import width, wrap
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.summary import summarise
from tests.support.results import make_items, make_results


def drawn(results):
    return {chart.id: chart.svg for chart in charts(results, summarise(results), grids(results))}


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall("{*}text")]


def test_a_heatmap_tells_wrong_from_unmarked_from_waiting():
    svg = drawn(make_results({"a": [0, Status.FAILED, None]}, state=RunState.RUNNING))["topics"]
    assert {"n = 1", "no score", "to come"} <= set(texts(svg))
    assert "running: 2 of 3 answers" in svg


def test_the_leaderboard_sets_simulated_models_apart():
    shown = texts(drawn(make_results({"mock.a": [1, 1], "b": [1, 0]}))["leaderboard"])
    order = ["b", "50.0", "Simulated, and not ranked with the models above", "mock.a (simulated)"]
    assert [text for text in shown if text in order] == order


@given(st.text(st.characters(), max_size=200))
def test_any_topic_gives_well_formed_svg(topic):
    assert "n = 1" in texts(
        drawn(make_results({"a": [1]}, items=make_items(1, topic=topic)))["topics"]
    )


@given(st.text(max_size=400), st.integers(50, 300))
def test_wrapped_text_fits(text, room):
    lines = wrap(text, room, 12)
    assert len(lines) <= 3
    assert all(width(line, 12) <= room for line in lines)


def test_long_names_keep_the_ending_that_tells_them_apart():
    assert "".join(wrap("model-" * 50 + "v2", 200, 12)).endswith("v2")


def test_a_png_has_print_resolution_and_text_without_system_fonts():
    svg = drawn(make_results({"a": [1]}))["leaderboard"]
    png = to_png(svg, system_fonts=False)
    assert struct.unpack(">I", png[16:20])[0] > 2000
    assert png != to_png(re.sub("<text.*?</text>", "", svg), system_fonts=False)
