"""Experiments, calls and grades in SQLite."""
