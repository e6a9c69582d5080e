import contextlib
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elbench_desktop.suites.questions.formats.platforms.html_text import element_text, html_as_text
from elbench_desktop.suites.rows import BadRow


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>10<sup>3</sup> g H<sub>2</sub>O, e<sup>2x</sup></p>", "10³ g H₂O, e^{2x}"),
        ('2<span style="vertical-align: super">5</span>', "2⁵"),
        ("3 < 4 &amp;&nbsp;5 > 2<!-- key: B --><style>p{}</style>", "3 < 4 & 5 > 2"),
        ("<p>a<br></p>\n<p>b<br>c", "a\nb\nc"),
        ("<ol type=I start=4><li>a<ul><li>b</ul><li>c</ol>", "IV. a\n  - b\nV. c"),
        ("<pre><code>if a &lt; 1:\n    go()</code></pre>", "```\nif a < 1:\n    go()\n```"),
        ("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", "| a | b |\n|  | c |"),
        ("The <b>bold</b> and <u>this</u>", "The **bold** and <u>this</u>"),
        ('<img class="equation_image" data-equation-content="x>\\pi">', "$x>\\pi$"),
        ('<img class="equation_image" alt="LaTeX: x^2">', "$x^2$"),
        ("<math><mfrac><mn>2</mn><mn>4</mn></mfrac></math>", "$\\frac{2}{4}$"),
        ("<m:math><m:mroot><m:mi>x</m:mi><m:mn>3</m:mn></m:mroot></m:math>", "$\\sqrt[3]{x}$"),
        ('a<span style="display: none">key</span>', "a"),
    ],
)
def test_meaning_survives(html, text):
    assert html_as_text(html) == text


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ('<table><tr><td><IMG src="a.png" alt="a map"></table>', "picture"),
        ("<audio></audio>", "sound"),
        ('<a href="@@PLUGINFILE@@/poem.pdf">Read</a>', "file"),
        ("<math><menclose><mn>2</mn></menclose></math>", "equation"),
        ("<div>" * 5000, "nested"),
    ],
    ids=range(5),
)
def test_what_would_be_lost_is_refused(html, reason):
    with pytest.raises(BadRow, match=reason):
        html_as_text(html)


TAGS = ["p", "ol", "li", "table", "tr", "td", "pre", "sup", "u", "math", "mfrac", "semantics", "mi"]
PIECES = [f"<{end}{tag}>" for tag in TAGS for end in ("", "/")] + ["<", '"', "&#1;", "x", " ", "\1"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_tag_soup_gives_text_or_a_reason(pieces):
    with contextlib.suppress(BadRow):
        assert not set(html_as_text("".join(pieces))) & set("\1\2\3\4")


def test_a_passage_reads_the_same_for_each_of_its_questions():
    passage = fromstring("<p>Explain the <b>bold</b> word.</p>")
    assert [element_text(passage) for _ in range(2)] == ["Explain the **bold** word."] * 2
