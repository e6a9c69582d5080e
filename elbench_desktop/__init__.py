"""ELBench Desktop. The Python API is `elbench_desktop.app.api`."""

__version__ = "0.1.1"
