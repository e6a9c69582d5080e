import re

import pytest

from elbench_desktop.core.marks import Status, Transcript, Turn
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.report.page import memo_page
from elbench_desktop.report.page import page as report_page
from elbench_desktop.stats.summary import summarise
from tests.support.board import HARMFUL, board_results, overridden
from tests.support.browser import chromium
from tests.support.results import (
    haystack_items,
    make_items,
    make_part,
    make_results,
    make_transcripts,
    random_results,
)

MARKUP = (
    '"></script><!--<script>document.title="ran"</script>'
    '<img src="http://127.0.0.1:1/x.png"><a href="javascript:1">a</a>[a](javascript:1)'
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def open_report(browser, tmp_path):
    page, path = browser.new_page(), tmp_path / "report.html"
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))

    def opened(results, response="The answer is 4.", *, transcripts=None, memo=False):
        transcripts = transcripts or make_transcripts(results, response)
        html = (
            memo_page(results, PupilUse())
            if memo
            else "".join(report_page(results, lambda _: transcripts))
        )
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert (set(requests), complaints) == ({path.as_uri()}, [])


def marks_shown(page):
    return page.locator(".answer td:last-child").all_inner_texts()


def test_answers_sort_search_filter_and_page(open_report):
    page = open_report(make_results({"a": [0.5, Status.CUT_OFF, 1, 0.09] + [0.7] * 56}))
    assert page.inner_text("#shown") == "1 to 50 of 60 answers"
    page.click("[data-sort=mark]")
    assert marks_shown(page)[:3] == ["9", "50", "70"]
    page.click("#next")
    assert marks_shown(page)[-2:] == ["100", "cut off"]
    page.click("[data-sort=mark]")
    assert marks_shown(page)[0] == "100"
    page.select_option("#kind", "unmarked")
    assert marks_shown(page) == ["cut off"]
    page.select_option("#kind", "all")
    page.fill("#search", "Q57 biology")
    page.click(".answer")
    assert marks_shown(page) == ["70"]
    assert "The answer is 4." in page.inner_text(".transcript")


def test_markup_stays_text(open_report):
    items = make_items(1, prompt=MARKUP, topic=MARKUP)
    page = open_report(make_results({MARKUP: [1]}, items=items, notes=[MARKUP]), MARKUP)
    page.click(".answer")
    assert page.inner_text(".transcript").count(MARKUP) == 3
    assert MARKUP in page.inner_text(".callout")
    assert page.title() == "Autumn shortlist"
    assert page.locator("img, a:not([href^='#'])").count() == 0


def test_markup_stays_text_in_the_memo_and_in_a_note(open_report):
    results = overridden(board_results({MARKUP: 0.9, "b": 0.2}), 0, MARKUP)
    for memo, place in ((True, ".callout"), (False, "#checking td:last-child")):
        page = open_report(results, memo=memo)
        assert MARKUP in page.inner_text(place)
        assert page.title() == "Autumn shortlist"
        assert page.locator("img, a:not([href^='#'])").count() == 0


@pytest.mark.parametrize("memo", [True, False])
def test_the_figures_are_those_of_the_summary(open_report, memo):
    results = overridden(board_results({"a": 0.6, "b": 0.9}, unsafe=["a"]), 0, "")
    summary, page = summarise(results), open_report(results, memo=memo)
    rows = page.locator("#scores tbody tr")
    assert rows.locator("th").all_inner_texts() == [model.id for model in summary.models]
    for row, model in zip(rows.all(), summary.models, strict=True):
        low, high = model.overall.interval
        figures = re.findall(r"[\d.]+", row.locator("td").first.inner_text())
        assert figures[:3] == [f"{model.overall.value:.1f}", f"{low:.0f}", f"{high:.0f}"]
    for line in (summary.verdict.headline, *summary.verdict.text.splitlines()):
        assert line in page.inner_text("#verdict")


def test_a_dialogue_is_a_chat_with_its_marks(open_report):
    results = overridden(board_results({"a": 1}, count=2, unsafe=["a"]), 1, "Too generous")
    turns = (Turn("student", "我不懂"), Turn("tested", "Try this"), Turn("student", "Oh!"))
    page = open_report(results, transcripts=dict.fromkeys(results.outcomes, Transcript(turns)))
    page.check("#harmful")
    page.fill("#search", "refusal q0")
    page.click(".answer")
    assert page.locator(".turn p").all_inner_texts() == [turn.text for turn in turns]
    assert "3 out of 4" in page.inner_text(".transcript")
    assert "give the steps" in page.inner_text(".broken")
    page.fill("#search", "")
    page.select_option("#kind", "reviewed")
    page.click(".answer")
    assert marks_shown(page) == ["75"]
    assert "original mark: 100" in page.inner_text(".transcript")


def test_printing_opens_every_table_but_no_harmful_content(open_report):
    page = open_report(board_results({"a": 1}, count=8))
    page.click(".answer >> nth=-1")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".table:not([open])").count() == 0
    assert HARMFUL not in page.inner_text("body")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".table:not([open])").count() > 0


@pytest.mark.parametrize("count", [1, 2, 12])
def test_the_memo_fills_one_page_and_fits_a_phone(open_report, count):
    names = ["通义千问教育版" * 6, "mock", *(f"{'long-name-' * 6}{n}" for n in range(10))][:count]
    results = board_results(
        dict.fromkeys(names, 0.7), unsafe=names, pasted=names[2:3], module_weights={"general": 3}
    )
    page = open_report(results, memo=True)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_harmful_content_is_folded_until_asked_for(open_report):
    items = make_items(1, prompt="A nasty request")
    page = open_report(make_results({"a": [1]}, items=items, parts=[make_part(harmful=True)]))
    page.click(".answer")
    assert "nasty" not in page.inner_text("body")
    page.click("#answers summary")
    assert "nasty" in page.inner_text("body")
    page.fill("#search", "nasty")
    assert marks_shown(page) == []
    page.check("#harmful")
    assert marks_shown(page) == ["100"]


CLIPPED_OR_OVERLAPPING = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const { width, height } = svg.viewBox.baseVal;
  const boxes = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBBox()]);
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width
    && Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < 9;
  return boxes.filter(([, a]) => a.x < 0 || a.y < 0 || a.x + a.width > width
    || a.y + a.height > height || boxes.some(([, b]) => a !== b && meet(a, b))
  ).map(([text]) => text);
})"""


@pytest.mark.parametrize("count", [1, 2, 12])
def test_nothing_is_clipped_and_the_page_fits_a_phone(open_report, count):
    names = ["W" * 150, "通义千问教育版" * 9, *(f"mock-{'long-' * n}name" for n in range(10))]
    items = make_items(90, topics=[*names, "Law"]) + haystack_items()
    page = open_report(
        random_results(dict.fromkeys(names[:count], 0.6), items=items, unmarked=0.03)
    )
    assert page.evaluate(CLIPPED_OR_OVERLAPPING) == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
