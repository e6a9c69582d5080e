"""Rubrics and judges: choosing them, checking them, and marking again."""
