"""The window's share of `elbench selfcheck`: shows the run that is named last, then closes."""

import asyncio
import pkgutil
import sys
from importlib import import_module

from PySide6.QtWidgets import QDialog, QLabel

from elbench_desktop import ui
from elbench_desktop.app.selfcheck_parts import expect
from elbench_desktop.core.paths import default_home, shipped
from elbench_desktop.ui.loop import WindowLoop
from elbench_desktop.ui.results.formulas import draw_formula
from elbench_desktop.ui.session import prepared_application
from elbench_desktop.ui.tasks import cancel_all
from elbench_desktop.ui.window import MainWindow

_DRAWING_SECONDS = 0.3


def main() -> None:
    try:
        _load_everything()
        with WindowLoop(prepared_application()) as loop:
            asyncio.set_event_loop(loop)
            loop.run_until_complete(_show(sys.argv[-1]))
    except Exception as error:  # left to itself, a bundle would show it in a dialog, and wait
        sys.exit(f"{type(error).__name__}: {error}")


def _load_everything() -> None:
    """Most dialogs are imported on first use, which is too late to miss a part of Qt."""
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)
    expect(any(shipped("docs").glob("*.md")), True)


async def _show(run_id: str) -> None:
    window = MainWindow(default_home())
    window.show()
    while window.workbench is None:
        await _settle(window)
    await window.workbench.open_run(run_id)
    results = window.workbench.results
    for index in range(results.tabs.count()):
        results.tabs.setCurrentIndex(index)
        await _settle(window)
        expect(window.grab().isNull(), False)
    formula = draw_formula(r"\frac{1}{2}", inline=True, size=14, ink="black", scale=1)
    expect(formula is not None, True)
    await window.shut_down()
    await cancel_all()
    window.workbench.workspace.close()


async def _settle(window: MainWindow) -> None:
    """The window shows its errors in dialogs, and nothing here should open any other."""
    await asyncio.sleep(_DRAWING_SECONDS)
    for dialog in window.findChildren(QDialog):
        if dialog.isVisible():
            raise RuntimeError(" ".join(label.text() for label in dialog.findChildren(QLabel)))


if __name__ == "__main__":
    main()
