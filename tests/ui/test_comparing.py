import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from elbench_desktop.app import api
from tests.support.running import elbench, experiment

MARKUP = (
    "<script>alert(1)</script> [go](javascript:alert(1)) <a href='javascript:x'>x</a> "
    "![p](http://127.0.0.1:1/p.png) <img src='http://127.0.0.1:1/q.png'>"
)
NAME = "<script>m</script><img src='http://127.0.0.1:1/m.png'>"


@pytest.fixture
def terms(tmp_path, serve):
    """A model gets six questions right, has them reused, and then gets them all wrong."""
    letter = ["A"]
    server = serve(lambda _: f"{MARKUP}\n\nAnswer: {letter[0]}")
    bank = tmp_path / "bank.jsonl"
    rows = (
        {"question": f"Question {n}? {MARKUP}", "choices": ["yes", "no"], "answer": "A"}
        for n in range(6)
    )
    bank.write_text("\n".join(map(json.dumps, rows)))
    model = server.model(NAME)
    api.run(experiment(bank, model, name="Autumn"), "autumn")
    api.run(experiment(bank, model, name="Copy"), "copy")
    letter[0] = "B"
    api.run(experiment(bank, model, name="Spring", reuse_answers=False), "spring")


def test_the_command_and_the_api(terms):
    (copied,) = api.compare("autumn", "copy").models
    assert (copied.reused, copied.overall.points) == (6, None)
    assert "only reused" in copied.cautions[0]
    assert api.compare("copy", "spring").models[0].reused == 0
    (model,) = json.loads(elbench("results", "compare", "autumn", "spring", "--json").stdout)[
        "models"
    ]
    assert (model["overall"]["points"], len(model["now_wrong"])) == (-100, 6)
    assert "Down 100.0 points" in elbench("results", "compare", "autumn", "spring").stdout


def test_the_window_shows_the_change_and_markup_stays_text(terms, user):
    user.menu("Compare experiments…")
    user.select("Run before", "Spring")
    user.sees("two different runs")
    user.select("Run before", "Autumn")
    user.select("Model before", "<script>")
    user.sees("Down 100.0 points")
    named = [label for label in user.in_front().findChildren(QLabel) if NAME in label.text()]
    assert {label.textFormat() for label in named} == {Qt.PlainText}
    user.click("Right before, wrong now (6)…")
    reader = user.control("Answers side by side")
    text = user.until(reader.toPlainText)
    assert text.count(MARKUP) == 3
    assert text.index(f"Before: {NAME}") < text.index("Answer: A") < text.index("Answer: B")
    assert not any(tag in reader.toHtml() for tag in ("<img", "<a ", "<script"))
    user.until(user.in_front().isActiveWindow)
    for key, place in ((Qt.Key_Left, "1 of 6"), (Qt.Key_Right, "2 of 6")):
        user.act(lambda key=key: QTest.keyClick(reader, key))
        user.sees(place)
    user.until(lambda: "Question 2 ·" in reader.toPlainText())


def test_one_run_is_not_enough(user):
    user.menu("Compare experiments…")
    user.dismiss("takes two runs")
