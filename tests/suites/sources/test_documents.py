import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.app.sources import Sources
from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.haystack import Haystack
from elbench_desktop.suites.haystack.source import load_source
from elbench_desktop.suites.haystack.sources import pdf
from elbench_desktop.suites.haystack.sources.documents import read_document
from elbench_desktop.suites.haystack.sources.pdf_pages import PrintedPage
from elbench_desktop.suites.haystack.sources.reflow import reflow
from tests.support.documents import write_pdf, write_textbook, write_word, write_zip


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(parts)}</w:p>"


def write_epub(path, members=None):
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
        '<item id="a" href="a.xhtml"/><item id="b" href="text/b%20b.xhtml"/></manifest>'
        '<spine><itemref idref="b"/><itemref idref="a"/><itemref idref="a"/></spine></package>'
    )
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="O/book.opf"/></container>',
        "O/book.opf": package,
        "O/a.xhtml": "<title>Unseen</title><p>It is 10<sup>2</sup>&nbsp;m\nlong.</p>",
        "O/text/b b.xhtml": "<style>p {}</style><script/><h1>One</h1><p>Fish &amp; <i>chips</i>",
    }
    return write_zip(path, book | (members or {}))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_pdf_is_read_once_and_measured_in_its_own_pages(tmp_path, home, monkeypatch, language):
    path, progress = write_textbook(tmp_path / "book.PDF", 13, language), []
    info = Sources(home).describe(path, lambda *step: progress.append(step))
    assert (info.pages, info.own_pages, info.language) == (13, True, language)
    assert progress == [(page, 13) for page in range(1, 14)]
    monkeypatch.delattr(pdf, "read_pdf")
    source = load_source(Haystack(source=path, context_lengths=(1000,)), 1, home)
    assert (source.name, source.own_pages) == ("book.PDF", True)
    assert source.tokens_per_page == info.tokens / 13
    assert language == "en" or " " not in source.original


def test_printed_lines_become_paragraphs(tmp_path):
    pages = [
        [
            "Leaves",
            "A well-known fact is that green leaves live by photo-",
            "synthesis, which needs the light of the sun to work.",
            "It was explained to all of Europe by the very well-",
            "known Dutch doctor.",
            "Roots take up the water that all of the leaves evapo-",
        ],
        ["rate during a long and warm day in the summer, and", "hold the plant."],
        ["Stems carry the water upward from the roots below."],
    ]
    printed = [["Biology Today", *page, f"Page {n}"] for n, page in enumerate(pages, start=9)]
    assert read_document(write_pdf(tmp_path / "a.pdf", printed)).text.split("\n\n") == [
        "Leaves",
        "A well-known fact is that green leaves live by photosynthesis, which needs the light of "
        "the sun to work. It was explained to all of Europe by the very well-known Dutch doctor.",
        "Roots take up the water that all of the leaves evaporate during a long and warm day in "
        "the summer, and hold the plant.",
        "Stems carry the water upward from the roots below.",
    ]


@given(st.lists(st.lists(st.text("aB1.中。-\ufffe", min_size=1))))
def test_reflowing_loses_and_adds_nothing_but_spaces_and_hyphens(pages):
    printed = "".join(line for page in pages for line in page)
    assert re.sub(r"[\s-]", "", reflow(pages)) == re.sub("[-\ufffe]", "", printed)


def test_radicals_and_ligatures_become_ordinary_letters(tmp_path, monkeypatch):
    printed = [PrintedPage("\u2f08\u2ea0 \ufb01ne", False)]
    monkeypatch.setattr(pdf, "_extract", lambda *_: printed)
    assert pdf.read_pdf(b"", "a.pdf", lambda *_: None).text == "人民 fine"


def test_chinese_without_its_font_is_read_whichever_fonts_the_computer_has(tmp_path):
    line = "一片叶子有2000个气孔\u9ffd\u9fff。"  # few fonts have the last two, which are new
    assert read_document(write_pdf(tmp_path / "a.pdf", [[list(line)]])).text == line


def test_pdfs_can_be_read_from_several_threads(tmp_path):
    books = [write_textbook(tmp_path / f"{n}.pdf", n).read_bytes() for n in range(2, 8)]
    with ThreadPoolExecutor(6) as pool:
        read = pool.map(lambda data: pdf.read_pdf(data, "a", lambda *_: None).pages, books)
    assert list(read) == list(range(2, 8))


def test_scanned_pages_among_others_are_noted(tmp_path):
    document = read_document(write_pdf(tmp_path / "a.pdf", [["Some words."], []]))
    assert "1 of the 2 pages" in document.notes[0]
    assert document.tokens_per_page == document.tokens


def test_word_keeps_equations_and_scripts_and_drops_what_is_unseen(tmp_path):
    up, down = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))
    x, two = (f"<m:r><m:t>{text}</m:t></m:r>" for text in "x2")
    equation = (
        f"<m:oMath><m:f><m:num><m:sSup><m:e>{x}</m:e><m:sup>{two}</m:sup></m:sSup></m:num>"
        f"<m:den><m:rad><m:deg/><m:e>{two}</m:e></m:rad></m:den></m:f></m:oMath>"
    )
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in "AB")
    body = (
        paragraph(run("10"), run("-", up), run("3", up), run(" H"), run("2", down), run("O"))
        + paragraph(f"<w:del>{run('old')}</w:del>", run("key", "<w:vanish/>"), equation)
        + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    )
    text = read_document(write_word(tmp_path / "a.docx", body)).text
    assert text.split("\n\n") == ["10⁻³ H₂O", r"$\frac{x^{2}}{\sqrt{2}}$", "A\tB"]


@pytest.mark.parametrize(("characters", "pages"), [(4000, 3), (0, 0)])
def test_words_page_count_is_used_unless_it_is_stale(tmp_path, characters, pages):
    saved = {"docProps/app.xml": f"<P><Pages>3</Pages><Characters>{characters}</Characters></P>"}
    path = write_word(tmp_path / "a.docx", paragraph(run("word " * 1000)), members=saved)
    assert read_document(path).pages == pages


def test_an_epub_is_read_in_spine_order(tmp_path):
    text = read_document(write_epub(tmp_path / "a.epub")).text
    assert text == "One\n\nFish & chips\n\nIt is 10² m long."


@pytest.mark.parametrize("pinyin", ["<rt>yè</rt>", "<rt>yè", "<rp>(</rp><rt>yè</rt><rp>)</rp>"])
def test_pinyin_is_left_out_and_nothing_else(tmp_path, pinyin):
    (tmp_path / "a.html").write_text(f"<p><ruby>叶{pinyin}</ruby>子是绿的。", "utf-8")
    assert read_document(tmp_path / "a.html").text == "叶子是绿的。"


def test_a_folder_is_read_in_chapter_order_and_names_what_it_left_out(tmp_path):
    (tmp_path / "ch 10.md").write_text("Ten ![](data:image/png;base64,AAAA)")
    write_word(tmp_path / "Ch 2.docx", paragraph(run("Two")))
    write_pdf(tmp_path / "scan.pdf", [[]])
    for junk in ("~$Ch 2.docx", "._ch 10.md", "cover.png"):
        (tmp_path / junk).write_text("junk")
    document = read_document(tmp_path)
    assert document.text == "Two\n\nTen ![]()"
    assert ["scan.pdf is a scan" in note for note in document.notes] == [True]
    (tmp_path / "ch 10.md").write_text("Edited")
    assert read_document(tmp_path).text == "Two\n\nEdited"


LOCKED = {"META-INF/encryption.xml": '<e><CipherReference URI="O/a.xhtml"/></e>'}


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("a.pdf", lambda path: write_pdf(path, [[], []]), "is a scan"),
        ("a.pdf", lambda path: write_pdf(path, [["Text."]], locked=True), "protected by a pass"),
        ("a.pdf", lambda path: path.write_text("%PDF-1.7"), "damaged"),
        ("a.pdf", lambda path: path.touch(), "damaged"),
        ("a.docx", lambda path: path.write_text("no zip"), "damaged"),
        ("a.docx", lambda path: write_word(path, "<w:p>"), "damaged"),
        ("a.docx", lambda path: write_word(path, "&a;", '<!DOCTYPE d [<!ENTITY a "b">]>'), "entit"),
        ("a.docx", lambda path: write_word(path, "<w:p>" * 200 + "</w:p>" * 200), "100 deep"),
        ("a.docx", lambda path: write_word(path, " " * 2 * limits.MB), "limit of 1 MB"),
        ("a.epub", lambda path: write_epub(path, LOCKED), "copy-protected"),
        ("a.doc", lambda path: path.write_text("old"), "Save a copy as"),
        ("empty", lambda path: path.mkdir(), "holds no PDF"),
    ],
)
def test_what_cannot_be_read_is_explained(tmp_path, monkeypatch, name, write, message):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    write(tmp_path / name)
    with pytest.raises(InputError, match=message):
        read_document(tmp_path / name)
