"""Loading the rest of the app behind the start page, in steps too short to notice."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.ui.window import MainWindow
    from elbench_desktop.ui.workbench import Workbench

# Modules that use Qt load on the window's thread, since PySide sets up its classes on first use.
# Each of these brings in a share of what the workbench imports.
_STEPS = """
    controls models.page editor.model_list questions.shelf rubrics.chooser
    scenarios.editor editor.tests_section wizard docks.library results.verdict results.heatmap
    results.answers results.tabs results.answer_panel commands.runs workbench
""".split()  # noqa: SIM905


def _open_workspace(home: Path) -> "Workspace":
    from elbench_desktop.app.workspace import Workspace

    for module in ("numpy", "charset_normalizer"):
        import_module(module)
    return Workspace(home)


async def load_ahead() -> None:
    """While she is still choosing, so that a run starts, or opens, at once."""
    for module in ("httpx_aiohttp", "keyring", "elbench_desktop.stats.summary"):
        await asyncio.to_thread(import_module, module)


async def load_workbench(window: "MainWindow", home: Path) -> "Workbench":
    workspace = await asyncio.to_thread(_open_workspace, home)
    for step in _STEPS:
        import_module(f"elbench_desktop.ui.{step}")
        await asyncio.sleep(0)
    from elbench_desktop.ui.results.tabs import ResultTabs
    from elbench_desktop.ui.workbench import Workbench

    results = ResultTabs(workspace)
    await asyncio.sleep(0)
    return Workbench(window, workspace, results)
