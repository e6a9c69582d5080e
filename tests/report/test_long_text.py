import json
from xml.etree import ElementTree

from elbench_desktop.cli.showing import say_results
from elbench_desktop.report.export import export
from tests.support.readers import cliff, searched, whole_grid, window
from tests.support.results import no_transcripts

TASKS = ("s-rt", "absent", "conflicting")
RESULTS = whole_grid({"<b>big": cliff(32_000), "small": window(8000)}, tasks=TASKS)


def exported(tmp_path, results, format, chart=None):
    export(results, no_transcripts, format, tmp_path / "out", chart)
    return (tmp_path / "out").read_text(encoding="utf-8")


def test_every_chart_names_what_it_shows(tmp_path):
    def texts(chart, results=RESULTS):
        svg = ElementTree.fromstring(exported(tmp_path, results, "svg", chart))
        return [text.text for text in svg.findall("{*}text")]

    assert texts("depths:s-rt:small").count("skipped") == 20
    assert texts("difference:s-rt:<b>big:small").count("–") == 20
    assert "<b>big" in texts("lengths:s-rt")
    assert "128,000 (256 pages)" in " ".join(texts("lengths:s-rt"))
    assert {"small", "75%"} <= set(texts("by-depth:s-rt"))
    assert {"Absent", "Conflicting"} <= set(texts("tasks"))
    assert "to come" not in texts("depths:s-rt:<b>big", searched(RESULTS))


def test_the_json_the_report_and_the_command_line_give_the_same_length(tmp_path, capsys):
    record = json.loads(exported(tmp_path, RESULTS, "json"))
    first = record["reading"][0]
    assert (first["length"], first["headline"]) == (
        {"tokens": 32_000, "pages": 64},
        "about 64 pages",
    )
    assert record["long_text"]["by_length"][0]["models"]["small"][-1]["skipped"] == 5
    page = exported(tmp_path, RESULTS, "html")
    assert "<b>big" not in page
    say_results(RESULTS, in_full=True)
    for shown in (page, capsys.readouterr().out):
        assert first["text"] in shown
        assert "Says it is not there" in shown
