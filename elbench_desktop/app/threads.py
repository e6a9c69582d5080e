"""How the threads of the window and of the command line share the interpreter."""

import sys


def switch_threads_sooner() -> None:
    """A thread that has touched a socket or the disk waits this long for a busy one."""
    sys.setswitchinterval(0.0005)  # seconds; a tenth of Python's own
