"""The starter pack and ELBench, in the wizard and the Experiment panel."""

import asyncio
import hashlib
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest
from aiohttp import web

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import language_of
from elbench_desktop.core.marks import Status
from elbench_desktop.core.network.mirror import remember_mirror
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.editor import suite_card
from tests.support.running import write_experiment
from tests.support.shared import shared_data

FIXTURE = Path(__file__).parents[1] / "fixtures" / "elbench"
MOCK = {"id": "Quick", "provider": "mock", "model": "mock.default"}


def drafted_tests(user):
    return [(test["suite"], test["scope"]) for test in user.in_front().draft.get("tests")]


def add_quick_model(user):
    user.bench.workspace.models.add(ModelSpec(**MOCK))


def test_the_starter_pack_runs_with_no_download_and_no_choice_but_the_model(user):
    add_quick_model(user)
    user.click("Compare models")
    user.control("Download ELBench")
    user.sees(" in English.")
    promised = user.control("Size").currentText()
    user.click("Next", "Quick", "Next")
    assert user.control("Pupil in dialogues").currentText() == "Scripted pupil"
    user.click("Next")
    user.sees("dialogues, which add calls")
    user.click("Start")
    results = user.results(RunState.FINISHED)
    assert promised == f"Quick check: {len(results.outcomes)} questions"
    assert {(p.suite, p.language) for p in results.plan.parts.values()} == {("starter", "en")}
    assert {outcome.grade.status for outcome in results.outcomes.values()} == {Status.GRADED}


@pytest.mark.parametrize(
    ("locale", "installed", "expected"),
    [
        ("en_GB", True, [("starter", "english"), ("elbench", "english")]),
        ("zh_CN", True, [("elbench", "full")]),
        ("zh_CN", False, [("starter", "full")]),
    ],
)
def test_the_first_choice_suits_the_users_language(user, monkeypatch, locale, installed, expected):
    monkeypatch.setattr(suite_card, "language", lambda: language_of(locale))
    if installed:
        user.bench.workspace.benchmark.add(FIXTURE)
    user.click("Compare models")
    user.control("Next")
    assert drafted_tests(user) == expected


def test_a_zip_is_added_and_languages_and_missing_files_are_named(user, tmp_path):
    copy = shutil.copytree(FIXTURE, tmp_path / "copy", ignore=shutil.ignore_patterns("aime25*"))
    user.add_elbench(Path(shutil.make_archive(tmp_path / "data", "zip", copy)))
    user.click("Modules, and each test's language")
    assert "C-Eval" not in user.sees("In English: MMLU-Pro")
    user.select("Scope", "Full")
    assert "aime25.jsonl" in user.sees("In Chinese: C-Eval")
    user.click("General capability")
    user.until(lambda: "aime25.jsonl" not in user.text())
    user.click("Safety", "Basic education", "High-level cultivation", "Next")
    user.sees("Tick at least one module")


def test_the_panel_edits_a_files_scope_size_and_modules(user, tmp_path):
    tests = [{"suite": "starter", "modules": ["安全可信"]}]
    user.open(write_experiment(tmp_path, {"models": [MOCK], "tests": tests}))
    user.act(lambda: user.bench.docks.bring_forward(user.bench.docks.experiment))
    user.sees(" in Chinese")
    assert not user.bench.editor.edited
    user.select("Scope", "English only")
    user.select("Size", "Standard")
    user.click("Modules, and each test's language")
    assert user.control("Safety").isChecked()
    user.click("General capability")
    [test] = user.bench.editor.experiment().tests
    assert (test.scope, test.size) == ("english", "standard")
    assert set(test.modules) == {"general", "safety"}


class Hub:
    """A copy of the data set. While `stalls`, a file stops halfway."""

    def __init__(self):
        paths = FIXTURE.rglob("*.jsonl")
        self.files = {path.relative_to(FIXTURE).as_posix(): path.read_bytes() for path in paths}
        self.stalls, self.starts = True, []

    def __call__(self, received):
        if "/tree/" in received.path:
            return web.json_response([self._entry(*file) for file in self.files.items()])
        data = self.files[unquote(received.path).split("/resolve/main/")[1]]
        start = int(received.headers.get("range", "bytes=0-")[6:-1])
        self.starts.append(start)
        body = self._half(data) if self.stalls else data[start:]
        return web.Response(body=body, status=206 if start else 200)

    def _entry(self, path, data):
        oid = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
        return {"type": "file", "path": path, "oid": oid, "size": len(data)}

    async def _half(self, data):
        yield data[: len(data) // 2]
        await asyncio.Event().wait()


def test_a_download_from_a_mirror_is_cancelled_and_continued(user, server):
    hub = server.respond = Hub()
    user.click("Compare models", "Use a folder, zip file or mirror")
    user.control("Next")
    user.type("Mirror address", server.root)
    user.click("Download ELBench")
    user.sees("Downloaded ")
    assert user.control("Download progress").value() > 0
    user.click("Next")
    user.sees("Wait until ELBench has arrived")
    user.click("Cancel the download")
    hub.stalls = False
    user.click("Continue the download")
    user.until(user.control("The ELBench benchmark").isChecked)
    assert hub.starts[0] == 0 < hub.starts[1]
    assert drafted_tests(user) == [("starter", "english"), ("elbench", "english")]
    benchmark = user.bench.workspace.benchmark
    assert sum(file.count > 0 for file in benchmark.inventory()) == len(hub.files)
    assert benchmark.mirror == server.root


def test_the_menu_explains_a_failed_download_and_closing_ends_the_next(user, server):
    server.respond = lambda _: web.Response(status=503)
    remember_mirror(user.bench.workspace.home, server.root)
    user.menu("Add benchmark data…")
    user.click("Download ELBench")
    user.sees("error 503")
    server.respond = Hub()
    user.click("Download ELBench")
    user.sees("Downloaded ")
    user.click("Close")
    user.until(lambda: not any("_install" in repr(t) for t in asyncio.all_tasks()))
    assert user.in_front() is user.window


def test_all_of_elbench_runs_from_the_window(user, tmp_path):
    copy = shutil.copytree(shared_data("elbench"), tmp_path / "data", copy_function=shutil.copyfile)
    copy.chmod(0o755)
    samples = sorted(shared_data("elbench-extra").glob("edu-*.jsonl"))
    rows = [row for path in samples for row in path.read_bytes().splitlines()]
    (copy / "高阶育人-edu.jsonl").write_bytes(b"\n".join(rows))
    add_quick_model(user)
    user.add_elbench(copy)
    user.select("Scope", "Full")
    user.select("Size", f"Full: {2439 + len(rows):,} questions")
    user.click("Next", "Quick", "Next", "Next", "Start")
    control = user.bench.control
    user.until(lambda: control.shown and not control.live, 300)
    outcomes = user.results(RunState.FINISHED).outcomes.values()
    assert Counter(o.grade.status for o in outcomes) == {Status.GRADED: 2439 + len(rows)}
