"""Scores, intervals and verdicts, computed once for the screen and the reports."""
