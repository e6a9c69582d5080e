"""`elbench-desktop [FILE]`."""

import argparse
import gc
from pathlib import Path

from elbench_desktop import __version__
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import default_home


def main() -> None:
    gc.disable()  # imports leave little to collect; ui/collector.py takes over
    parser = argparse.ArgumentParser(
        prog="elbench-desktop", description=tr("Find out which AI model to trust with pupils.")
    )
    parser.add_argument("file", nargs="?", type=Path, help=tr("an experiment file to open"))
    parser.add_argument("--version", action="version", version=__version__)
    file = parser.parse_args().file

    from elbench_desktop.ui.single_window import SingleWindow

    single = SingleWindow(default_home())
    if not single.handed_over(file):
        from elbench_desktop.ui.session import run

        try:
            run(single, file)
        finally:
            single.release()
