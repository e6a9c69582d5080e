import dataclasses
import re
import struct
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.report.breakdown import breakdown_tables
from elbench_desktop.report.charts.catalogue import charts
from elbench_desktop.report.charts.palette import PAPER, darkened
from elbench_desktop.report.charts.png import to_png
from elbench_desktop.report.charts.text import width, wrap
from elbench_desktop.stats.breakdown import break_down
from elbench_desktop.stats.grids import grids
from elbench_desktop.stats.summary import summarise
from tests.support.results import (
    haystack_items,
    make_items,
    make_part,
    make_results,
    random_results,
)


def drawn(results):
    return {chart.id: chart.svg for chart in charts(results, summarise(results), grids(results))}


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall("{*}text")]


def test_a_heatmap_tells_wrong_from_unmarked_from_waiting():
    svg = drawn(make_results({"a": [0, Status.FAILED, None]}, state=RunState.RUNNING))["topics"]
    assert {"n = 1", "no score", "to come"} <= set(texts(svg))
    assert "running: 2 of 3 answers" in svg


def test_a_run_that_stopped_early_is_not_said_to_have_searched():
    results = make_results({"a": [1, 0, None]})
    results = dataclasses.replace(results, info=replace(results.info, stopped_early=True))
    note = next(text for text in texts(drawn(results)["topics"]) if text.startswith("Not needed"))
    assert "search" not in note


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
    at = png.index(b"pHYs") + 4
    assert struct.unpack(">IIB", png[at : at + 9]) == (11811, 11811, 1)  # 300 dpi, per metre
    assert png != to_png(re.sub("<text.*?</text>", "", svg), system_fonts=False)


def every_kind(names):
    parts = [make_part(f"p{n}", module=f"高阶育人 {n % 3} " * 4) for n in range(4)]
    items = [item for n, part in enumerate(parts) for item in make_items(8 + 4 * n, part.id)]
    parts.append(make_part("hay", suite="haystack", module="hay", tokens_per_page=500))
    items += haystack_items(part="hay")
    results = random_results(dict.fromkeys(names, 0.7), items=items, parts=parts)
    summary = summarise(results)
    return summary, {chart.id: chart for chart in charts(results, summary, grids(results))}


def boxes(root):
    for text in root.findall("{*}text"):
        size, x, y = (float(text.get(key)) for key in ("font-size", "x", "y"))
        wide = width(text.text or "", size)
        left = x - wide * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
        yield left, left + wide, y - 0.8 * size, y + 0.1 * size, text.text


@pytest.mark.parametrize("count", [1, 2, 12])
@pytest.mark.parametrize("name", ["a-very-long-model-name " * 3, "通义千问教育辅导大模型" * 4])
def test_no_words_are_clipped_or_overlap(name, count):
    for chart in every_kind([f"{name}{n}" for n in range(count)])[1].values():
        root = ElementTree.fromstring(chart.svg)
        seen = []
        for left, right, top, bottom, text in boxes(root):
            assert 0 <= left <= right <= float(root.get("width")), (chart.id, text)
            assert 0 <= top <= bottom <= float(root.get("height")), (chart.id, text)
            hit = [t for a, b, c, d, t in seen if a < right and left < b and c < bottom and top < d]
            assert not hit, (chart.id, text)
            seen.append((left, right, top, bottom, text))


def test_the_radar_and_the_heatmap_give_the_summarys_module_scores():
    summary, found = every_kind(["a"])
    expected = [f"{score.value:.1f}" for score in summary.models[0].modules.values()]
    for chart_id in ("radar", "modules"):
        assert [row.cells[2] for row in found[chart_id].table.rows] == expected
        assert f"Score: {expected[0]}" in found[chart_id].description
    assert "(32 pages)" in " ".join(texts(found["lengths:hay"].svg))


def test_markup_in_a_name_stays_text_in_both_themes():
    name = f'<a b="{PAPER}">'
    for chart in every_kind([name, "b"])[1].values():
        light, dark = (ElementTree.fromstring(svg) for svg in (chart.svg, darkened(chart.svg)))
        assert light.find(".//{*}a") is None
        assert list(light.itertext()) == list(dark.itertext())


def test_unknown_cost_is_said_and_only_a_free_model_is_drawn_at_zero():
    results = make_results({name: [1, 0] for name in ("free", "paid", "unknown", "site")})
    summary = summarise(results)
    costs = {"free": 0, "paid": 0.004, "unknown": None, "site": 0}
    models = [replace(m, cost_usd=costs[m.id], pasted=m.id == "site") for m in summary.models]
    found = {c.id: c for c in charts(results, replace(summary, models=tuple(models)), ())}
    shown = texts(found["cost"].svg)
    assert {"50.0 · $0.00", "50.0 · $2.00"} <= set(shown)
    assert shown[shown.index("Not drawn") + 1 :] == [
        "unknown: 50.0 · price unknown",
        "site: 50.0 · pasted in by hand, so not measured",
    ]
    # Two models, each in the plot and by its name: the first as a dot, the second as a square.
    assert [found["cost"].svg.count(shape) for shape in ("<circle", "<polygon")] == [2, 2]
    assert "site: 50.0 · pasted in by hand, so not measured" in texts(found["speed"].svg)


def test_a_pasted_product_is_labelled_in_the_leaderboard_and_the_breakdown():
    results = make_results({"asked": [1, 0], "site": [1, 0]})
    summary = summarise(results)
    models = tuple(replace(m, pasted=m.id == "site") for m in summary.models)
    summary = replace(summary, models=models)
    found = {chart.id: chart for chart in charts(results, summary, ())}
    assert {"asked", "site (pasted in)"} <= set(texts(found["leaderboard"].svg))
    assert breakdown_tables(summary, break_down(results))[0].columns[1:] == (
        "asked",
        "site (pasted in)",
    )
