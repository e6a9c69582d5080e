import json
import re

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QTabBar

from elbench_desktop.app.experiments import load_experiment
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.haystack import OwnNeedle
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.editor.haystack.lengths import lengths_within
from elbench_desktop.ui.editor.haystack.options import marking_options
from elbench_desktop.ui.fields import Fields
from tests.support.documents import write_pdf, write_textbook
from tests.support.running import write_experiment

MOCK = {"provider": "mock", "model": "mock.default"}


def haystacks(user):
    return [test["haystack"] for test in user.in_front().draft.get("tests")]


def test_from_dropping_a_textbook_to_a_result_in_pages(user, tmp_path):
    write_textbook(tmp_path / "Biology.pdf", 300)
    user.drop(user.control("Test with my textbook"), tmp_path / "Biology.pdf")
    user.sees("300 pages, in English")
    assert user.control("300 pages", QCheckBox).isChecked()
    assert user.control("Method").currentText().startswith("Find the limit")
    user.click("Next", "Strong", "Next")
    user.sees("can take all 300 pages")
    user.click("Start")
    results = user.results(RunState.FINISHED)
    settings = results.plan.experiment.tests[0].haystack
    assert (min(settings.context_lengths), settings.padding) == (1000, None)
    assert results.info.name == "Biology"
    assert 0 < len(results.outcomes) < results.plan.attempt_count
    tabs = user.bench.results.findChild(QTabBar)
    user.act(lambda: tabs.setCurrentIndex(0))
    user.until(lambda: re.search(r"(about|at least) \d+ pages", user.text()), 10)


def test_lengths_never_outgrow_the_document():
    for tokens in (1000, 1249, 1300, 4100, 150_321, 9_000_000):
        lengths = lengths_within(tokens)
        assert lengths == sorted(set(lengths))
        assert lengths[0] == 1000
        assert 0.8 * min(tokens, 4_000_000) <= lengths[-1] <= min(tokens, 4_000_000)


def test_a_scan_is_explained_and_another_file_can_be_dropped(user, tmp_path):
    write_pdf(tmp_path / "old.pdf", [[], [], []])
    write_textbook(tmp_path / "new.pdf", 12, "zh")
    user.click("Test with my textbook", "Choose a text…")
    user.choose(tmp_path / "old.pdf")
    user.sees("scan")
    user.click("Next")
    assert user.in_front().title.text() == "What to test"
    user.drop(user.control("Document"), tmp_path / "new.pdf", tmp_path / "old.pdf")
    user.dismiss("Drop one file")
    user.drop(user.control("Document"), tmp_path / "new.pdf")
    assert "scan" not in user.sees("12 pages, in Chinese")


def test_a_preset_that_outgrows_the_document_needs_padding(user, tmp_path):
    write_textbook(tmp_path / "short.pdf", 8)
    user.drop(user.window, tmp_path / "short.pdf")
    user.sees("8 pages")
    user.click("More options")
    user.select("Preset", "Quick")
    user.sees("too short for the longest length")
    user.select("If the text is too short", "Repeat")
    assert "too short for" not in user.text()
    assert haystacks(user)[0]["context_lengths"] == [1000, 4096, 16384, 65536]


def test_each_ticked_task_is_a_test_and_the_review_names_what_is_skipped(user):
    user.bench.workspace.models.add(ModelSpec(id="Small", context_window=8000, **MOCK))
    user.click("Test with my textbook", "More options", "Finding a fact asked in other words")
    assert [settings["task"] for settings in haystacks(user)] == ["s-rt", "paraphrase"]
    user.click("Next", "Small", "Next")
    user.sees("Small cannot take 32 pages or more. 30 questions are skipped")


def test_own_facts_are_added_changed_and_removed(user):
    library = user.bench.workspace.needles
    user.click("Test with my textbook", "More options", "Add a fact…")
    fact = {"text": "The cat is called Zorble.", "question": "Who is the cat?", "answer": "Zorble"}
    user.type("Sentence to hide", fact["text"])
    user.type("Question", fact["question"])
    user.type("Right answer", fact["answer"])
    user.type("Name (optional)", "Cat")
    user.click("Save", "Change Cat")
    user.type("Question", "What is the cat called?")
    user.click("Save")
    user.control("Change Cat")
    fact |= {"question": "What is the cat called?", "name": "Cat"}
    user.until(lambda: haystacks(user)[0]["needles"] == [fact])
    assert library.all() == (OwnNeedle(**fact),)
    user.click("Remove Cat")
    user.sees("keep their copy")
    user.click("Remove")
    user.until(lambda: "needles" not in haystacks(user)[0])
    assert library.all() == ()


def test_every_setting_survives_opening_editing_and_saving(user, tmp_path):
    rich = {
        "source": "gone.pdf",
        "language": "zh",
        "padding": "repeat",
        "context_lengths": [9000, 777, 778],
        "depth_percents": [0.123456],
        "num_needles": [7, 2],
        "depth_distribution": "bookends",
        "value_range": [5, 5000],
        "find_limit": True,
        "scoring": {"method": "numeric", "numeric_tolerance": 0.00012},
    }
    own = {"text": "The key is 81.", "question": "What is the key?", "answer": "81"}
    tests = [
        rich | {"task": "m-rs"},
        rich | {"task": "m-rt"},
        rich | {"task": "m-rt"},
        {"online": {"site": "arxiv", "topic": "cs.CL"}, "needles": [own]},
        {},
    ]
    fields = {"models": [MOCK], "tests": [{"haystack": test} for test in tests]}
    path = write_experiment(tmp_path, fields)
    user.open(path)
    user.click("A long document", "A long document", "Save as…")
    user.choose(tmp_path / "copy")
    user.until((tmp_path / "copy.yaml").exists)
    assert load_experiment(tmp_path / "copy.yaml") == load_experiment(path)


def test_a_text_is_downloaded_previewed_and_deleted(user, server, home):
    article = {"pageid": 1, "title": "Bees", "extract": "Bees dance to share news."}
    server.respond = lambda _: {"query": {"search": [article], "pages": [article]}}
    (home / "configs").mkdir(parents=True, exist_ok=True)
    site = {"wikipedia": {"address": f"{server.root}/w/api.php", "pause": 0}}
    (home / "configs" / "sources.yaml").write_text(json.dumps(site))
    user.click("Test with my textbook", "More options")
    user.select("Text from the web", "Wikipedia")
    user.type("Topic", "bees")
    user.click("Download now")
    user.sees("saved on this computer")
    user.click("Saved texts…")
    preview = user.control("How the text begins", QPlainTextEdit)
    user.until(lambda: article["extract"] in preview.toPlainText())
    user.click("Delete")
    user.sees("Results are kept")
    user.click("Delete")
    user.sees("Nothing is saved yet")
    assert user.bench.workspace.sources.all() == []


def test_marking_by_meaning_opens_with_its_threshold_in_place(qtbot):
    options = marking_options(Fields({"scoring": {"method": "semantic"}}))
    qtbot.addWidget(options)
    assert options.layout().isRowVisible(2)
