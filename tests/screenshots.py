"""`python -m tests.screenshots` redraws the pictures in docs/images, by using the real window."""

import asyncio
import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.paths import shipped
from elbench_desktop.core.runs import RunState
from elbench_desktop.ui.collector import collect_on_gui_thread
from elbench_desktop.ui.tasks import cancel_all
from elbench_desktop.ui.theme import LIGHT, apply_theme
from elbench_desktop.ui.window import MainWindow
from tests.support.window import User
from tests.ui.conftest import SteppedLoop

PICTURES = Path(__file__).parents[1] / "docs" / "images"
# Made up, with prices, to show a budget. They are never called.
PRICED = {"Model A": (1, 5), "Model B": (0.3, 1.2), "Model C": (2, 8)}
WIDE_DIALOG = (1100, 660)  # as on a laptop; the offscreen display is only 800 wide


def settle(user):
    settled = time.monotonic() + 0.8
    user.until(lambda: time.monotonic() > settled)


def photograph(user, name):
    settle(user)
    in_256_colours(user.in_front().grab().toImage()).save(str(PICTURES / f"{name}.png"), quality=0)


def in_256_colours(picture):
    """A third of the size. Each colour taken is the one whose lack would show most."""
    picture = picture.convertToFormat(QImage.Format_RGB32)
    shades, counts = np.unique(np.frombuffer(picture.bits(), np.uint32), return_counts=True)
    channels = shades.view(np.uint8).reshape(-1, 4).astype(int)
    errors, palette = np.full(len(shades), 1 << 20), []
    for _ in range(256):
        worst = (errors * counts).argmax()
        palette.append(int(shades[worst]))
        errors = np.minimum(errors, ((channels - channels[worst]) ** 2).sum(axis=1))
    return picture.convertToFormat(QImage.Format_Indexed8, palette)


def close_dialog(user):
    while isinstance(user.in_front(), QDialog):  # some go back a page first
        user.act(user.in_front().reject)
        settle(user)


def dialog_from(user, entry):
    user.menu(entry)
    user.until(lambda: isinstance(user.in_front(), QDialog))


def setting_up(user):
    photograph(user, "start")
    dialog_from(user, "Models and keys…")
    photograph(user, "models")
    close_dialog(user)
    for name, (reading, writing) in PRICED.items():
        price = {"input": reading, "output": writing}
        fields = {"provider": "openai_compatible", "base_url": "https://ai.school.example/v1"}
        user.bench.workspace.models.add(ModelSpec(id=name, model=name, price=price, **fields))
    user.click("Compare models", "Next", "Model A", "Model B", "Next", "Next")
    user.control("Start")
    photograph(user, "budget")
    close_dialog(user)
    user.click("Test with my textbook")
    user.control("Next")
    photograph(user, "textbook")
    close_dialog(user)
    user.drop(user.window, shipped("data", "examples", "own-questions.jsonl"))
    user.control("Use these questions")
    user.in_front().resize(*WIDE_DIALOG)
    photograph(user, "questions")
    close_dialog(user)


def results(user):
    user.menu("Try a demo")
    user.results(RunState.FINISHED)
    photograph(user, "verdict")
    heatmap = user.bench.results.heatmap
    user.act(lambda: user.bench.results.tabs.setCurrentWidget(heatmap))
    view = user.until(lambda: heatmap.view and heatmap.view.board and heatmap.view)
    user.until(lambda: not any(cell.score.waiting for cell in view.board.grid.cells.values()))
    spot = view.cell_centre(next(iter(view.board.tiles)))
    user.act(lambda: QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=spot))
    user.until(lambda: "Simulated reply" in user.bench.answer.reader.toPlainText())
    photograph(user, "app")
    user.click("Export…")
    user.control("Save…")
    photograph(user, "export")
    close_dialog(user)
    dialog_from(user, "Check the judge…")
    user.click("Mark 20 answers")
    user.in_front().resize(*WIDE_DIALOG)
    photograph(user, "judge")
    close_dialog(user)


def tour(loop, home, steps):
    async def wait(condition):
        async with asyncio.timeout(20):
            while not (found := condition()):  # noqa: ASYNC110 (no one signal covers these)
                await asyncio.sleep(0.02)
        return found

    async def open_window():
        return MainWindow(home)

    window = loop.run_until_complete(open_window())
    window.resize(1280, 720)
    window.show()
    user = User(window, lambda condition: loop.run_until_complete(wait(condition)))
    steps(user)
    loop.run_until_complete(window.shut_down())
    loop.run_until_complete(cancel_all())
    user.bench.workspace.close()
    window.hide()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
    app = QApplication([])
    app.setQuitOnLastWindowClosed(False)
    app.setStyle("Fusion")
    apply_theme(app, LIGHT)
    collect_on_gui_thread(app)
    with SteppedLoop(app) as loop:
        asyncio.set_event_loop(loop)
        for steps in (results, setting_up):
            with tempfile.TemporaryDirectory() as home:
                os.environ["ELBENCH_HOME"] = home
                tour(loop, Path(home), steps)


if __name__ == "__main__":
    main()
