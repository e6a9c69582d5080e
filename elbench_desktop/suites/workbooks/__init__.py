"""Workbooks as the text that their cells show, whatever they hold. Start at `reading`."""

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
