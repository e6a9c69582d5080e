import pytest

from elbench_desktop.core.marks import Status
from elbench_desktop.report.export import export
from tests.support.browser import chromium
from tests.support.results import (
    haystack_items,
    make_items,
    make_part,
    make_results,
    make_transcripts,
    random_results,
)

MARKUP = '</script><!--<script>document.title="ran"</script><img src=x.png>[a](javascript:1)'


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

    def opened(results, response="The answer is 4."):
        export(results, lambda: make_transcripts(results, response), "html", path)
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert (requests, complaints) == ([path.as_uri()], [])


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
    assert MARKUP in page.inner_text(".verdict")
    assert page.title() == "Autumn shortlist"
    assert page.locator("img, a:not([href^='#'])").count() == 0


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
