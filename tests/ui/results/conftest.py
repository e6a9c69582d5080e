import pytest

from elbench_desktop.app.experiments import demo_experiment
from elbench_desktop.ui.results.tabs import ResultTabs


@pytest.fixture
def tabs(qtbot, loop, workspace):
    widget = ResultTabs(workspace)
    qtbot.addWidget(widget)
    widget.resize(700, 560)
    widget.show()
    loop.run_until_complete(widget.heatmap.loading)
    return widget


@pytest.fixture
def settle(tabs, until):
    """`settle(results, tab)` shows either or both, and waits for the tab in view."""

    def wait(results=None, tab=None):
        if results:
            tabs.show_results(results)
        if tab:
            tabs.tabs.setCurrentWidget(tab)
        until(lambda: not tabs.tabs.currentWidget().work.busy)

    return wait


@pytest.fixture
def chosen(tabs):
    attempts = []
    tabs.answer_chosen.connect(attempts.append)
    return attempts


@pytest.fixture
def demo(workspace, loop):
    """The stored results of the demo's first model."""
    experiment = demo_experiment()
    run = workspace.start(
        workspace.plan(experiment.model_copy(update={"models": experiment.models[:1]}))
    )
    loop.run_until_complete(run.execute())
    return workspace.results(run.id)
