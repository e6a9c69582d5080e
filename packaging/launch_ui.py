"""The window, as the bundle starts it."""

import sys
from multiprocessing import freeze_support

from clean_environment import clean_environment

if __name__ == "__main__":
    clean_environment()
    freeze_support()  # a spawned worker is this same program, and must stop here
    if sys.argv[1:2] == ["--selfcheck"]:
        from elbench_desktop.ui.selfcheck import main
    else:
        from elbench_desktop.ui.main import main

    sys.exit(main())
