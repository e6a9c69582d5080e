import csv

import openpyxl
import pytest

from elbench_desktop.core.marks import Status
from elbench_desktop.core.reviews import OwnMark, Review
from elbench_desktop.core.runs import Attempt
from elbench_desktop.core.sheets import write_csv
from elbench_desktop.report.export import export
from elbench_desktop.stats.summary import summarise
from tests.support.results import make_results, make_transcripts, random_results


@pytest.fixture
def exported(tmp_path):
    def write(format, reply="4", results=None):
        results, path = results or make_results({"=a": [1, 0]}), tmp_path / f"out.{format}"
        export(results, lambda _: make_transcripts(results, reply), format, path)
        if format == "xlsx":
            return openpyxl.load_workbook(path)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return write


def first_answer(book):
    headings, cells, *_ = book["Answers"].rows
    return {heading.value: cell for heading, cell in zip(headings, cells, strict=True)}


@pytest.mark.parametrize("reply", ["=6*7", "- first point", "+1", "@SUM(A1)", "-2"])
def test_formulas_stay_text_and_numbers_stay_numbers(exported, reply):
    cells = first_answer(exported("xlsx", reply))
    assert (cells["Reply"].value, cells["Reply"].data_type) == (reply, "s")
    assert (cells["Model"].value, cells["Model"].data_type) == ("=a", "s")
    assert (cells["Mark (0 to 1)"].value, cells["Mark (0 to 1)"].data_type) == (1, "n")
    row = exported("csv", reply)[0]
    assert (row["Reply"], row["Model"], row["Mark (0 to 1)"]) == (f"'{reply}", "'=a", "1.0")


def test_a_negative_number_is_not_guarded(tmp_path):
    write_csv(tmp_path / "out.csv", [["=6*7", -2]])
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig") == "'=6*7,-2\n"


@pytest.mark.parametrize(
    ("reply", "shown"),
    [("你好\x00\x1b\ud83d\n007", "你好␀␛�\n007"), ("<r>1 < 2 & 3</r>", "<r>1 < 2 & 3</r>")],
)
def test_awkward_text_gives_a_file_that_opens(exported, reply, shown):
    assert first_answer(exported("xlsx", reply))["Reply"].value == shown
    assert exported("csv", reply)[0]["Reply"] == shown


@pytest.mark.parametrize("reply", ["x" * 40_000, "🦉" * 20_000], ids=["letters", "emoji"])
def test_a_reply_too_long_for_a_cell_is_cut_and_says_so(exported, reply):
    text = first_answer(exported("xlsx", reply))["Reply"].value
    assert len(text.encode("utf-16-le")) <= 2 * 32_767
    assert text.endswith(f"has all {len(reply):,} characters]")
    assert exported("csv", reply)[0]["Reply"] == reply


def test_the_scores_are_the_summarys_and_a_withheld_one_is_empty(exported):
    results = random_results({"a": 0.7})
    score = summarise(results).models[0].overall
    row = list(exported("xlsx", results=results)["Scores"].values)[1]
    assert row[3:7] == (*(round(x, 1) for x in (score.value, *score.interval)), 40)
    book = exported("xlsx", results=make_results({"a": [Status.EMPTY] * 9 + [1]}))
    row = list(book["Scores"].values)[1]
    assert row[3] is None
    assert row[8]


def test_an_override_keeps_the_original_mark(exported):
    results, attempt = make_results({"a": [0, 0]}), Attempt(0, "a", 1)
    own = OwnMark(score=1, passed=True, note="Right")
    review = Review(original=results.outcomes[attempt].grade, override=own)
    changed, other = exported("csv", results=results.reviewed({attempt: review}))
    assert (float(changed["Mark (0 to 1)"]), changed["Original mark"]) == (1, "0.0")
    assert other["Original mark"] == ""
