"""Workbooks, CSV files and pasted cells."""


def looks_like(text: str) -> bool:
    return "\t" in text.partition("\n")[0]
