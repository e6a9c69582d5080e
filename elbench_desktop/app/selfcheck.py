"""Tries each part of an installation that packaging can break, offline and in a spare folder."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from elbench_desktop.app import selfcheck_parts as parts
from elbench_desktop.app.experiments import demo_experiment
from elbench_desktop.app.preflight import Check
from elbench_desktop.app.selfcheck_parts import expect
from elbench_desktop.app.transfer import sharing
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.report.export import FORMATS, MEMO_FORMATS

_RUN = "selfcheck"
_WINDOW_SECONDS = 300  # a virus scanner can hold up the first start
_SIGNS = {
    "pdf": b"%PDF",
    "html": b"</html>",
    "xlsx": b"xl/workbook.xml",
    "csv": b"Strong",
    "json": b'"verdict"',
    "jsonl": b'"sample_id"',
    "png": b"\x89PNG",
    "svg": b"</svg>",
}

Trial = Callable[[Path], str | None]  # raises if the part is broken, and may return a remark


def check_installation() -> Iterator[Check]:
    with TemporaryDirectory(prefix="elbench-selfcheck-", ignore_cleanup_errors=True) as home:
        for name, trial in _trials().items():
            try:
                yield Check(name, True, trial(Path(home)) or "")
            except Exception as error:  # one broken part must not hide the state of the others
                yield Check(name, False, f"{type(error).__name__}: {error}")


def _trials() -> dict[str, Trial]:
    return {
        tr("Database"): _database,
        tr("Password store"): parts.password_store,
        tr("Tokenizer"): parts.tokenizer,
        tr("Maths marking"): parts.maths_worker,
        tr("Prices"): parts.prices,
        tr("Secure connections"): parts.secure_connections,
        tr("Marking by meaning (ONNX Runtime)"): parts.sentence_model,
        tr("Language detection"): parts.language_detection,
        tr("Reading workbooks"): parts.workbook,
        tr("Demo run"): _demo,
        **{tr("Export as {format}", format=each): partial(_export, each, None) for each in FORMATS},
        **{
            tr("Memo as {format}", format=each): partial(_export, each, PupilUse())
            for each in MEMO_FORMATS
        },
        tr("Export as {format}", format="elbench"): _share,
        tr("Reading PDF files"): _read_pdf,
        tr("Window"): _window,
    }


def _database(home: Path) -> None:
    with Workspace(home) as workspace:
        expect(workspace.list_runs(), [])


def _demo(home: Path) -> None:
    with Workspace(home) as workspace:
        asyncio.run(workspace.prepare(demo_experiment(), _RUN).execute())
    with Workspace(home) as reopened:
        results = reopened.results(_RUN)
    expect(len(results.outcomes), results.info.total)


def _export(format: str, memo: PupilUse | None, home: Path) -> None:
    path = home / f"{'memo' if memo else 'report'}.{format}"
    with Workspace(home) as workspace:
        workspace.export(_RUN, format, path, memo=memo)
    expect(any(path.iterdir()) if path.is_dir() else _SIGNS[format] in path.read_bytes(), True)


def _share(home: Path) -> None:
    path, colleague = home / f"run{sharing.SUFFIX}", home / "colleague"
    sharing.share(home, _RUN, path)
    sharing.receive(colleague, path)
    with Workspace(colleague) as workspace:
        expect(len(workspace.list_runs()), 1)


def _read_pdf(home: Path) -> None:
    from elbench_desktop.suites.haystack.sources.documents import read_document

    expect("Strong" in read_document(home / "report.pdf").text, True)


def _window(home: Path) -> str | None:
    """In a process of its own, since only the window's program may load Qt."""
    program = Path(sys.executable)
    command = (
        [str(program.with_stem("elbench-desktop")), "--selfcheck"]
        if getattr(sys, "frozen", False)
        else [str(program), "-m", "elbench_desktop.ui.selfcheck"]
    )
    environment = os.environ | {"ELBENCH_HOME": str(home)}
    no_screen = sys.platform == "linux" and not any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY")))
    if no_screen:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    done = subprocess.run(
        [*command, _RUN],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_WINDOW_SECONDS,
    )
    if done.returncode:
        raise UserError(done.stderr.decode(errors="replace").strip()[-1500:] or done.returncode)
    return tr("works, but there is no screen to show it on") if no_screen else None
