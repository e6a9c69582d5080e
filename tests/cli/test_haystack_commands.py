import json

import pytest
from typer.testing import CliRunner

from elbench_desktop.app import api
from elbench_desktop.cli.main import commands
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.tokens import count_tokens
from elbench_desktop.suites.haystack.sources.saved import SavedSource, Shelf
from tests.support.running import elbench
from tests.support.server import chat


def said(line, *more):
    result = CliRunner().invoke(commands, [*line.split(), *map(str, more)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_flags_override_an_original_file_and_reach_a_server(serve, tmp_path):
    server = serve(lambda _: chat("12"))
    (file := tmp_path / "old.yaml").write_text("task_type: atc\ntimeout_seconds: 9\n")
    flags = """run S-RT --model m --preset quick --context-lengths 1000,2000 --trials 2
        --concurrency 3 --language zh --yes --run-id r"""
    address, out = server.url, tmp_path / "out"
    elbench(*flags.split(), "--config", file, "--base-url", address, "--output", out, check=True)
    experiment = api.results("r").plan.experiment
    haystack = experiment.tests[0].haystack
    assert (haystack.task, haystack.language) == ("s-rt", "zh")
    assert (experiment.max_concurrency, experiment.models[0].timeout) == (3, 9)
    assert len(server.received) == 2 * 5 * 2
    assert sorted(path.name for path in out.iterdir()) == ["r.html", "r.json", "r.jsonl"]


def test_a_run_keeps_its_copy_of_a_saved_needle():
    fact = ("--text", "We go to Varnholm.", "--question", "Where do we go?", "--answer", "Varnholm")
    said("needle add --name trip", *fact)
    assert "Varnholm" in said("needle list")
    said("run s-rt --needle trip --model-id mock.weak --context-lengths 1000 --run-id r")
    said("needle remove 1")
    assert json.loads(said("needle list --json")) == []
    assert {item.reference for item in api.results("r").plan.items} == {"Varnholm"}


def test_texts_and_needles_are_generated(tmp_path):
    path = tmp_path / "text.txt"
    shown = said("haystack generate --source synthetic --tokens 3000 --preview --output", path)
    text = path.read_text(encoding="utf-8")
    assert shown.startswith(text[:200])
    assert 2985 <= count_tokens(text) <= 3000
    needles = json.loads(said("needle generate --count 3 --type factual --preview --json"))
    assert len({needle["answer"] for needle in needles}) == 3
    assert all(needle["answer"] in needle["texts"][0] for needle in needles)


def test_a_saved_source_is_listed_previewed_and_deleted():
    source = SavedSource("wikipedia-1", "Wikipedia: Lava", "wikipedia", "Lava", "en", "")
    Shelf(default_home()).add(source, "page", "Lava cools into rock.")
    assert "wikipedia-1" in said("haystack sources list")
    assert "Lava cools" in said("haystack sources preview wikipedia-1")
    said("haystack sources delete wikipedia-1")
    assert "No texts" in said("haystack sources list")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run s-rt", "which model"),
        ("run riddle --model-id mock.weak", "no task"),
        ("run s-rt --model m", "needs --provider"),
        ("run s-rt --model-id mock.weak --context-lengths long", "plain numbers"),
        ("run s-rt --model-id mock.weak --output r.doc", "give a folder"),
        ("haystack sources delete nothing", "no saved text"),
        ("needle remove 7", "no saved fact"),
        ("haystack sources fetch synthetic", "Choose from"),
    ],
)
def test_bad_flags_are_explained(line, message):
    with pytest.raises(InputError, match=message):
        said(line)
