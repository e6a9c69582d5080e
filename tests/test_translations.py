"""`python -m tests.messages` lists, adds and prunes translations."""

import html
import re

import pytest

from elbench_desktop.app import api
from elbench_desktop.app.experiments import demo_experiment, parse_experiment
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import in_a_list, tr_title, use_language
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.providers.mock import Simulated
from elbench_desktop.suites.haystack.tasks.registry import TASKS
from tests.messages import gaps, messages, translations
from tests.support.english import english_in

STRONG = {"provider": "mock", "model": "mock.strong"}
WEAK = {"provider": "mock", "model": "mock.weak"}
JUDGE = {"provider": "mock", "model": "mock.judge"}


@pytest.fixture(scope="module")
def used():
    return messages()


def test_every_message_is_a_literal(used):
    assert used.get(None) is None


def test_every_message_is_translated(used):
    known = translations()
    assert {m: file for m, file in used.items() if m and not known.get(m)} == {}


def test_no_translation_is_stale(used):
    assert translations().keys() - used.keys() == set()


def test_translations_have_the_same_gaps():
    assert [m for m, text in translations().items() if gaps(m) != gaps(text)] == []


def test_only_shipped_titles_are_translated(chinese):
    assert in_a_list(map(tr_title, ["Safety", "Cancel", "Year 8"])) == "安全可信、Cancel、Year 8"


@pytest.mark.parametrize(
    "wrong",
    [{"trials": 0}, {"trials": "x"}, {"budget_usd": "x"}, {"name": []}, {"mark_later": "x"}],
)
def test_a_bad_setting_is_explained_in_chinese(chinese, wrong):
    with pytest.raises(InputError, match=f"{min(wrong)}: 应") as raised:
        parse_experiment({"models": [STRONG], "tests": [{"suite": "starter"}], **wrong})
    assert english_in([str(raised.value)]) == []


def test_the_language_changes_no_request_order_or_mark(chinese, monkeypatch, tmp_path):
    grid = {"context_lengths": [2000], "depth_percents": [0.5]}
    tests = [{"suite": "starter", "size": "quick"}]
    tests += [{"haystack": {"task": task, **grid}} for task in TASKS]
    fields = {"models": [WEAK], "judge": JUDGE, "student": STRONG, "seed": 3, "tests": tests}
    complete = Simulated.complete

    def run_in(code):
        sent = []

        def record(self, request):
            sent.append(repr(request))
            return complete(self, request)

        use_language(code)
        monkeypatch.setenv("ELBENCH_HOME", str(tmp_path / code))
        monkeypatch.setattr(Simulated, "complete", record)
        results = api.results(api.run(fields).id)
        marks = {at: (o.grade.status, o.grade.score) for at, o in results.outcomes.items()}
        return sorted(sent), results.plan.items, results.plan.rubrics, marks

    english = run_in("en")
    assert all(english)
    assert run_in("zh") == english


def test_both_reports_are_in_chinese(chinese, tmp_path):
    demo = demo_experiment()
    tests = [{"suite": "starter", "size": "quick"}, {"haystack": {"context_lengths": [1000, 2000]}}]
    fields = {"name": demo.name, "models": [STRONG, WEAK], "judge": JUDGE, "tests": tests}
    run, path = api.run(fields), tmp_path / "report.html"
    for memo in (None, PupilUse()):
        api.export(run.id, "html", path, memo=memo)
        page = path.read_text(encoding="utf-8")
        assert '<html lang="zh-Hans"' in page
        shown = re.sub(r"(?s)<(script|style).*?</\1>", "", page)
        assert "通用能力" in shown
        assert english_in(map(html.unescape, re.findall(r">([^<]+)<", shown))) == []


def test_the_demo_is_in_chinese(chinese):
    run = api.run(demo_experiment().model_copy(update={"models": demo_experiment().models[:1]}))
    plan = api.results(run.id).plan
    assert {part.language for part in plan.parts.values()} == {"zh"}
    assert english_in(model.id for model in plan.experiment.models) == []
