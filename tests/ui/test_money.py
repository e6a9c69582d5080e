import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.marks import Status
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.results.answer_rows import Column, cell_text
from tests.support.running import best_verdict, experiment, number_of, write_bank, write_experiment
from tests.support.server import chat, refusal

PRICE = {"input": 100, "output": 100}


@pytest.fixture
def opened(user, tmp_path):
    def open_file(count, *models, open_questions=False, **fields):
        bank = write_bank(tmp_path, count, open_questions)
        user.open(write_experiment(tmp_path, experiment(bank, *models, **fields)))

    return open_file


def test_a_budget_is_preselected_for_a_paid_model_and_can_be_declined(user, server, opened):
    judge = server.model("marker", price={"input": 1, "output": 4})
    opened(20, server.model(price=PRICE), open_questions=True, judge=judge)
    user.click("Estimate cost and time")
    user.sees("In all")
    user.click("Run…")
    assert "marker" in user.sees("In all")
    assert user.control("Spend at most").isChecked()
    assert user.control("Budget").value() > 0
    assert server.received == []
    user.click("Spend at most", "Start")
    assert user.until(lambda: user.bench.control.shown).plan.experiment.budget_usd is None


def test_an_unknown_price_is_asked_for_only_with_a_budget(user, server, opened):
    saved = user.bench.workspace.models
    saved.add(ModelSpec(**server.model()))
    opened(4, server.model())
    user.click("Run…")
    assert "needs the price" not in user.sees("price unknown")
    user.click("Spend at most", "Start")
    user.sees("Enter the price of local")
    user.type("Price of reading for local", "2")
    user.type("Price of writing for local", "8")
    user.until(lambda: "price unknown" not in user.text())
    user.click("Start")
    results = user.results(RunState.FINISHED)
    assert results.info.cost_usd == pytest.approx(4 * (20 * 2 + 5 * 8) / 1e6)
    user.sees("of $5.00")
    assert saved.all()[0].price.output == 8


def test_a_price_can_be_typed_straight_after_a_click(user, server, opened, qtbot):
    opened(4, server.model(), server.model("other"))
    user.click("Run…", "Spend at most")
    box = user.control("Price of reading for local")
    assert user.text().count("needs the prices") == 1
    qtbot.mouseClick(box.lineEdit(), Qt.MouseButton.LeftButton)
    qtbot.keyClicks(box, "2.5")
    assert box.value() == 2.5


def test_at_the_limit_the_run_goes_on_with_more(user, server, opened):
    server.respond = lambda _: chat("ANSWER: A", usage=(50, 50))
    opened(30, server.model(price=PRICE, max_tokens=100), budget_usd=0.15)
    user.click("Run…", "Start")
    assert user.results(RunState.PAUSED).info.cost_usd <= 0.15
    user.sees("of $0.15")
    user.click("Go on with more…")
    user.type("Add to the budget", "1")
    user.sees("up to $1.15")
    user.click("Go on")
    assert user.results(RunState.FINISHED).plan.experiment.budget_usd == 1.15
    assert len(server.received) == 30


def test_fit_to_my_budget_asks_fewer_questions(user, server, opened):
    opened(200, server.model(price=PRICE, max_tokens=100), budget_usd=1)
    user.click("Run…", "Fit to my budget")
    user.sees("of the 200 questions")
    user.click("Start")
    assert 0 < len(user.results(RunState.FINISHED).plan.items) < 200


def test_a_variable_is_sent_only_after_consent_and_a_wrong_key_is_mended(
    user, server, opened, monkeypatch
):
    monkeypatch.setenv("SCHOOL_KEY", "stale")
    server.respond = lambda got: (
        "ANSWER: A" if got.headers["authorization"] == "Bearer good" else refusal(401, "Bad key")
    )
    opened(3, server.model(api_key_env="SCHOOL_KEY"))
    user.click("Run…", "Start")
    user.sees("Tick the box")
    assert server.received == []
    user.click("I trust this address", "Start")
    user.results(RunState.PAUSED)
    user.click("Change a key…")
    user.type("Key", "good")
    user.click("Save and continue")
    user.dismiss("until you close the app")
    assert user.results(RunState.FINISHED).info.done == 3


def test_the_key_of_a_model_can_be_changed_when_its_judge_has_the_same_name(user, server, opened):
    server.respond = lambda _: refusal(401, "Bad key")
    judge = server.model() | {"base_url": server.model()["base_url"] + "/marking"}
    opened(1, server.model(), open_questions=True, judge=judge)
    user.click("Run…", "Start")
    user.results(RunState.PAUSED)
    user.click("Change a key…")
    user.control("Key")
    assert user.control("Model").count() == 2
    user.click("Cancel")


def test_only_cut_off_answers_are_asked_again(user, server, opened):
    server.respond = lambda got: chat("Hm", "length") if number_of(got) < 2 else "ANSWER: A"
    opened(5, server.model(price=PRICE, max_tokens=100))
    user.click("Run…", "Start")
    user.results(RunState.FINISHED)
    user.sees("cost at most $0.08")
    server.respond = lambda _: "ANSWER: A"
    server.received.clear()
    user.click("Ask again for the 2 cut-off or failed answers…", "Ask again")
    user.until(lambda: len(server.received) == 2)
    outcomes = user.results(RunState.FINISHED).outcomes.values()
    assert [outcome.grade.status for outcome in outcomes] == [Status.GRADED] * 5


def test_reused_answers_are_marked_and_can_be_asked_afresh(user, server, opened):
    opened(3, server.model(price=PRICE))
    user.click("Run…", "Start")
    user.results(RunState.FINISHED)
    user.click("Run…", "Start")
    user.sees("3 reused")
    results = user.results(RunState.FINISHED)
    assert len(server.received) == 3
    attempt = min(results.outcomes)
    assert cell_text(results, attempt, Column.MARK) == "✓ Right (reused)"
    user.act(lambda: user.bench.results.answer_chosen.emit(attempt))
    page = user.bench.answer.findChild(QTextBrowser)
    user.until(lambda: "Reused from an earlier run" in page.toPlainText())
    user.click("Run again, afresh…", "Start")
    user.until(lambda: len(server.received) == 6)


def test_the_experiment_panel_takes_over_a_fitted_test(user, server, opened):
    opened(200, server.model(price=PRICE, max_tokens=100), budget_usd=1)
    user.click("Estimate cost and time")
    user.sees("over the budget")
    user.click("Fit to my budget")
    user.sees("Should it reach the budget")
    assert 0 < user.control("Questions to ask").value() < 200
    assert user.bench.editor.edited


def test_the_judge_is_priced_where_it_is_chosen(user, server, tmp_path):
    for name in ("tutor", "marker"):
        user.bench.workspace.models.add(ModelSpec(**server.model(name, price=PRICE)))
    user.click("Test with my questions", "Choose questions…")
    user.choose(write_bank(tmp_path, 10, open_questions=True))
    user.click("Use these questions")
    user.control("Edit…")
    user.sees("found")
    user.click("Next", "tutor", "Next")
    user.sees("marker, as judge: $")
    user.click("tutor")
    user.sees("tutor, as judge: $")
    user.click("Next")
    user.sees("In all")
    dear = user.control("Budget").value()
    user.click("Back", "Collect answers now, mark later", "Next")
    user.sees("stay unmarked")
    assert user.control("Budget").value() < dear


@pytest.mark.parametrize("command", ["Continue", "Mark again with another judge…"])
def test_going_on_asks_for_consent_too(user, server, tmp_path, monkeypatch, command):
    monkeypatch.setenv("SCHOOL_KEY", "secret")
    server.respond = lambda got: best_verdict(got) if "response_format" in got.body else "Because."
    workspace, keyed = user.bench.workspace, server.model("keyed", api_key_env="SCHOOL_KEY")
    workspace.models.add(ModelSpec(**keyed))
    fields = experiment(write_bank(tmp_path, 2, True), server.model(), mark_later=True)
    if command == "Continue":
        fields["models"] = [keyed]
        workspace.accounts.trust(parse_experiment(fields))
    run = workspace.start(workspace.plan(parse_experiment(fields)))
    workspace.accounts.forget_key("openai_compatible", server.url)  # withdraws the consent
    if command != "Continue":
        user.act(lambda: user.window.do(lambda bench: bench.control.resume(run.id)))
        user.until(lambda: len(server.received) == 2 and not user.bench.control.live)
        server.received.clear()
    user.act(lambda: user.window.do(lambda bench: bench.open_run(run.id)))
    user.click(*([command] if command == "Continue" else [command, "Mark again"]))
    assert not user.control("I trust this address").isChecked()
    assert server.received == []
    user.click("I trust this address", "Go on")
    user.until(lambda: server.received)
    assert server.received[0].headers["authorization"] == "Bearer secret"
