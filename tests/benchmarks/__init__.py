"""Timings. They are measurements, never tests: `python -m tests.benchmarks`."""
