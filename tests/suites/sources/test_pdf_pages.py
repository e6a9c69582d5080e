"""A slow PDF is read from both ends, by two processes."""

import os

import pytest

from elbench_desktop.core.processes import start_child
from elbench_desktop.suites.haystack.sources import pdf_pages
from elbench_desktop.suites.haystack.sources.pdf_pages import read_pages
from tests.support.documents import write_pdf

PAGES = [(f"第{number}页", False) for number in range(1, 9)] + [("", True)]


@pytest.fixture
def book(tmp_path):
    return write_pdf(tmp_path / "a.pdf", [text.split() for text, _ in PAGES]).read_bytes()


@pytest.fixture
def helpers(monkeypatch):
    """Those that were started. Every file counts as slow."""
    started = []

    def start(serve):
        started.append(start_child(serve))
        return started[-1]

    monkeypatch.setattr(pdf_pages, "start_child", start)
    monkeypatch.setattr(pdf_pages, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(pdf_pages, "_LONG_SECONDS", -1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    return started


def test_both_ends_meet_with_each_page_once(book, helpers):
    progress = []

    def wait_for_the_helper(done, total):
        progress.append(done)
        if helpers and done < total:
            assert helpers[0].pipe.poll(120)

    assert read_pages(book, wait_for_the_helper) == PAGES
    assert len(progress) < len(PAGES) == progress[-1]
    assert [helper.pipe.closed for helper in helpers] == [True]


def test_a_helper_that_dies_loses_nothing(book, helpers):
    def kill(done, total):
        if done == 2:
            helpers[0].process.kill()
            helpers[0].process.join()

    assert read_pages(book, kill) == PAGES
    assert len(helpers) == 1


def test_an_interruption_stops_the_helper(book, helpers):
    def interrupt(done, total):
        if helpers:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_pages(book, interrupt)
    assert helpers[0].pipe.closed


def test_a_quick_file_starts_no_process(book, helpers, monkeypatch):
    monkeypatch.setattr(pdf_pages, "_LONG_SECONDS", 3600)
    assert (read_pages(book, lambda done, total: None), helpers) == (PAGES, [])
