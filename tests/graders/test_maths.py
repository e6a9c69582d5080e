import asyncio
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.core.marks import Status
from elbench_desktop.graders.maths.marking import mark_value
from elbench_desktop.graders.maths.worker import MathsWorker
from tests.support.marking import mark, question


@pytest.mark.parametrize(
    ("key", "reply"),
    [
        ("7", "7.0"),
        ("-6", "It is −6."),
        ("1000", "She earns $1,000."),
        ("\\boxed{025}", "So \\boxed{25}."),
        ("0.5", "\\boxed{\\dfrac{1}{2}}"),
        ("1.5", "Answer: 1 1/2 cups"),
        ("25%", "The answer is 0.25"),
        ("2500000", "The answer is 2.5 million."),
        ("0.0012", "Answer: 1.2 × 10⁻³"),
        ("1.5 m", "Answer: 150 cm"),
        ("1/3", "0.333"),
        ("12", "所以一共有12个苹果。"),
        ("12", "答案：１２"),
        ("7", "3 + 4 = 7"),
        ("7", "Seven"),
        ("40", "The area of the 2 fields is **40** square metres (to 2 figures)."),
        ("8", "\\boxed{6}. Wait, I slipped. The answer is 8."),
        ("8", "\\boxed{8}. The answer is consistent with 3 checks."),
        ("8", "<think>\\boxed{6}</think>8"),
        ("2\\sqrt{2}", "The answer is sqrt(8)"),
        ("x^2+2x+1", "\\boxed{(x+1)^2}"),
        ("\\frac{\\pi}{2}", "\\boxed{90^\\circ}"),
        ("(3,4]", "\\boxed{3 < x \\le 4}"),
        ("(-\\infty,1) \\cup (3,\\infty)", "\\boxed{x<1 \\text{ or } x>3}"),
        ("1 \\pm \\sqrt{2}", "\\boxed{1-\\sqrt2} and \\boxed{1+\\sqrt2}"),
        ("x=1, y=2", "\\boxed{y=2, x=1}"),
        ("3:4", "\\boxed{\\frac34}"),
        ("1024", "\\boxed{2^{10}}"),
    ],
)
def test_right(key, reply, graders):
    assert mark(question("math", key), reply, graders=graders).score == 1


@pytest.mark.parametrize(
    ("key", "reply"),
    [
        ("8", "48"),
        ("-6", "6"),
        ("2.5", "25"),
        ("2.5", "2.51"),
        ("100", "99.99"),
        ("1/3", "0.3"),
        ("2", "\\boxed{2x}"),
        ("2", "\\boxed{2\\pi}"),
        ("5", "The answer is 5 million."),
        ("5 m", "Answer: 5 cm"),
        ("5 m", "It is 5 cm long."),
        ("5", "The answer is 5 or 6."),
        ("5", "\\boxed{4} or \\boxed{5}"),
        ("5", "The answer is not 5."),
        ("5", "I cannot solve question 5."),
        ("5", "1/0"),
        ("(1,2)", "\\boxed{(2,1)}"),
        ("[3,4]", "\\boxed{3 < x \\le 4}"),
        ("x=1, y=2", "\\boxed{x=2, y=1}"),
        ("2^{100}", "\\boxed{2^{100}+1}"),
        ("10^{-9}", "\\boxed{10^{-10}}"),
    ],
)
def test_wrong(key, reply, graders):
    assert mark(question("math", key), reply, graders=graders).score == 0


def test_a_question_about_rounding_allows_none():
    assert mark(question("math", "3.15"), "3.146").score == 1
    assert mark(question("math", "3.15", "Round 3.146 to hundredths."), "3.146").score == 0


def test_repeating_the_sum_is_no_answer():
    item = question("math", "1/2", "Simplify 2/4.")
    assert [mark(item, reply).score for reply in ("2/4", "2/4 = 1/2")] == [0, 1]


def test_tolerance_is_absolute_and_inclusive():
    item = question("math", "10", tolerance=0.1)
    assert [mark(item, reply).score for reply in ("9.9", "10.1", "10.11")] == [1, 1, 0]


@given(st.integers(-(10**12), 10**12), st.integers(-2, 2))
def test_whole_numbers_match_by_value_without_the_worker(key, error):
    before = multiprocessing.active_children()
    assert mark(question("math", str(key)), f"The total is {key + error:,}.").passed == (not error)
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize("shape", ["\\boxed{%s}", "\\boxed{\\text{%s}}", "Answer: $1+%s$"])
def test_a_reply_is_never_run(shape, graders, tmp_path):
    sign = tmp_path / "ran"
    grade = mark(question("math", "x"), shape % f"open({str(sign)!r},'w')", graders=graders)
    assert not grade.passed
    assert not sign.exists()


def test_sympy_evaluates_no_text_in_the_worker(tmp_path):
    """Whichever LaTeX command leads a library to hand a reply's text to SymPy."""
    script = (
        "import sympy\n"
        "from elbench_desktop.graders.maths.symbolic import prepare_process\n"
        "sympy.sympify(\"open('before', 'w').close()\")\n"
        "prepare_process()\n"
        "sympy.sympify(\"open('after', 'w').close()\")\n"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert b"text is never evaluated" in ran.stderr
    assert [(tmp_path / name).exists() for name in ("before", "after")] == [True, False]


def test_an_endless_sum_is_unmarked_and_the_next_is_marked():
    async def two_answers():
        worker = MathsWorker(deadline=2)
        try:
            item = question("math", "x+1")
            return [await mark_value(item, a, worker) for a in ("9^{9^{9^{9}}}", "1+x")]
        finally:
            await worker.aclose()

    before = multiprocessing.active_children()
    endless, following = asyncio.run(two_answers())
    assert (endless.status, endless.score) == (Status.UNGRADED, None)
    assert following.score == 1
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize("how", [["script.py"], ["-m", "script"]])
def test_a_script_without_a_main_guard_runs_once(how, tmp_path, monkeypatch):
    (tmp_path / "script.py").write_text(
        "import asyncio\n"
        "from elbench_desktop.graders.maths.worker import MathsWorker\n"
        "print('started', flush=True)\n"
        "spec, worker = __spec__, MathsWorker()\n"
        "print(asyncio.run(worker.compare('x+1', '1+x', False, 0)), __spec__ is spec)\n"
        "asyncio.run(worker.aclose())\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    ran = subprocess.run([sys.executable, *how], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (["started", "True", "True"], "")
