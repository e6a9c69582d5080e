"""The window, as the bundle starts it."""

import sys
from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # a spawned worker is this same program, and must stop here
    from elbench_desktop.ui.main import main

    sys.exit(main())
