"""`python -m tests.screenshots` redraws the picture of the app in docs/images."""

import asyncio
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from qasync import QEventLoop

from elbench_desktop.ui.collector import collect_on_gui_thread
from elbench_desktop.ui.tasks import cancel_all
from elbench_desktop.ui.theme import LIGHT, apply_theme
from elbench_desktop.ui.window import MainWindow

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "app.png"


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110 (no one signal covers these states)
            await asyncio.sleep(0.05)


async def photograph_demo(home: Path) -> None:
    window = MainWindow(home)
    window.resize(1366, 768)
    window.show()
    window.start_page.demo_chosen.emit()
    await until(lambda: window.workbench)
    bench = window.workbench
    await until(lambda: bench.control.shown and not bench.control.live)
    heatmap = bench.results.heatmap
    bench.results.tabs.setCurrentWidget(heatmap)
    await until(lambda: heatmap.view and heatmap.view.board)
    view = heatmap.view
    await until(lambda: not any(cell.score.waiting for cell in view.board.grid.cells.values()))
    spot = view.cell_centre(next(iter(view.board.tiles)))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    await until(lambda: "Simulated reply" in bench.answer.reader.toPlainText())
    await asyncio.sleep(0.5)  # for the layout to settle
    PICTURE.parent.mkdir(exist_ok=True)
    window.grab().save(str(PICTURE))
    await window.shut_down()
    await cancel_all()
    bench.workspace.close()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    app.setQuitOnLastWindowClosed(False)
    apply_theme(app, LIGHT)
    collect_on_gui_thread(app)
    with tempfile.TemporaryDirectory() as home, QEventLoop(app) as loop:
        asyncio.set_event_loop(loop)
        loop.run_until_complete(photograph_demo(Path(home)))


if __name__ == "__main__":
    main()
