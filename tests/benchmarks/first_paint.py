"""First paint of the Linux bundle, against an empty PySide6 window that is frozen the same way.

python -m tests.benchmarks.first_paint dist/elbench-desktop/elbench-desktop [EMPTY_PROGRAM]

Nothing is put inside either program: the clock stops when a virtual screen is no longer black.
"""

import mmap
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROUNDS = 9
WIDTH, HEIGHT = 1366, 768
EMPTY = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1340, 720)
window.show()
app.exec()
"""


def freeze_empty_window(folder):
    (folder / "empty.py").write_text(EMPTY)
    # The bundle leaves out the GTK theme, whose loading would flatter it here.
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "--noupx", "empty.py"]
    subprocess.run(command, cwd=folder, check=True)
    for plugin in folder.glob("dist/**/libqgtk3.so"):
        plugin.unlink()
    return folder / "dist/empty/empty"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.002)


def first_paint(program, environment, painted):
    """Seconds on the clock, and of CPU time over all its threads."""
    wait_until(lambda: not painted())
    started = time.perf_counter()
    with subprocess.Popen([program], env=environment) as process:
        try:
            wait_until(painted)
            wall = time.perf_counter() - started
            threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
            return wall, sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
        finally:
            process.kill()


def compare(programs, folder):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-fbdir", folder]
    command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            with (folder / "Xvfb_screen0").open("rb") as file:
                screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            centre = len(screen) - 4 * (WIDTH * (HEIGHT // 2) + WIDTH // 2)
            environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
            times = {name: [] for name in programs}
            for turn in range(1 + ROUNDS):
                environment["ELBENCH_HOME"] = str(folder / f"home-{turn}")
                for name, program in programs.items():
                    times[name].append(
                        first_paint(program, environment, lambda: any(screen[centre : centre + 3]))
                    )
        finally:
            server.terminate()
    # The first turn only fills the disk cache.
    return {name: [*map(median, zip(*runs[1:], strict=True))] for name, runs in times.items()}


def main(bundle, empty=None):
    with TemporaryDirectory() as name:
        folder = Path(name)
        medians = compare({"app": bundle, "empty": empty or freeze_empty_window(folder)}, folder)
    for clock, app, bare in zip(("wall", "CPU"), medians["app"], medians["empty"], strict=True):
        print(f"{clock}: app {app:.3f} s, empty window {bare:.3f} s, ratio {app / bare:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
