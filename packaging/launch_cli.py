"""The command line, as the bundle starts it."""

import sys
from multiprocessing import freeze_support

from clean_environment import clean_environment

if __name__ == "__main__":
    clean_environment()
    freeze_support()  # a spawned worker is this same program, and must stop here
    from elbench_desktop.cli.main import main

    sys.exit(main())
