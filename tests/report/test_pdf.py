from itertools import combinations

import pytest

from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.report.content import Bullets, Document, Section
from elbench_desktop.report.export import export
from elbench_desktop.report.pdf import fonts
from elbench_desktop.report.pdf.pages import memo_pdf
from elbench_desktop.report.phrases import score_text
from elbench_desktop.stats.summary import summarise
from tests.support.pdf import pdf_pages, pdf_text_boxes
from tests.support.results import (
    haystack_items,
    make_items,
    make_part,
    no_transcripts,
    random_results,
)

LONG = "some-provider/a-very-long-model-name-instruct-2026-preview-中文模型-"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.pdf"


def compared(names):
    modules = ("safety", "general", "basic", "high")
    items = [item for module in modules for item in make_items(23, module)]
    strengths = {name: 0.9 - 0.05 * n for n, name in enumerate(names)}
    return random_results(strengths, items=items, parts=[make_part(m, m) for m in modules])


@pytest.mark.parametrize("memo", [PupilUse(), None], ids=["memo", "report"])
@pytest.mark.parametrize("count", [1, 2, 12])
def test_the_figures_are_the_summarys_and_stay_within_the_margins(path, count, memo):
    results = compared([f"{LONG}{n}" for n in range(count)])
    export(results, no_transcripts, "pdf", path, memo=memo)
    pages, summary = pdf_pages(path), summarise(results)
    text = " ".join(pages)
    assert (len(pages) == 1) == bool(memo)
    assert ("leaves out the answers" in text) != bool(memo)
    assert "What is 1 + 1" not in text or not memo
    for model in summary.models:
        assert score_text(model.overall) in text
        assert memo or all(score_text(score) in text for score in model.modules.values())
    for boxes in pdf_text_boxes(path):
        assert all(x0 > 40 and x1 < 555 and y0 > 20 and y1 < 802 for x0, y0, x1, y1 in boxes)
        for a, b in combinations(boxes, 2):
            across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
            assert min(across, down) < 2, "text overlaps"


def test_the_charts_of_a_long_document_test_are_drawn(path):
    export(
        random_results({"a": 0.9, "b": 0.5}, items=haystack_items()), no_transcripts, "pdf", path
    )
    assert "Length of the text, in tokens" in " ".join(pdf_pages(path))


def test_a_memo_too_long_for_its_page_loses_nothing(path):
    lines = tuple(f"Point {n}." for n in range(90))
    sections = (Section("s", "Points", (Bullets("", lines),)),)
    path.write_bytes(
        memo_pdf(Document(kicker="", title="A (b\\", subtitle="", sections=sections, footer="End"))
    )
    (page,) = pdf_pages(path)
    assert all(line in page for line in (*lines, "A (b\\", "End"))


def test_chinese_can_be_selected_and_only_what_is_used_is_embedded(path):
    export(compared(["高中人文"]), no_transcripts, "pdf", path, memo=PupilUse())
    assert "高中人文" in pdf_pages(path)[0].replace(" ", "")
    assert path.stat().st_size < 200_000


def test_with_no_fonts_on_the_computer_the_pdf_says_so(path, monkeypatch):
    monkeypatch.setattr(fonts, "font_folders", tuple)
    export(compared(["高中人文", "owl🦉"]), no_transcripts, "pdf", path, memo=PupilUse())
    (page,) = pdf_pages(path)
    assert b"STSong-Light" in path.read_bytes()
    assert all(words in page for words in ("no Chinese font", "owl?", "no font was found"))
