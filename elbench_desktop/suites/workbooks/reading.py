"""Opening a workbook of any kind."""

from elbench_desktop.core.archives import Archive, damaged
from elbench_desktop.suites.workbooks import ods, xlsx
from elbench_desktop.suites.workbooks.grid import Sheet


def is_old_excel(data: bytes) -> bool:
    return data.startswith(b"\xd0\xcf\x11\xe0")


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    """The content tells the kind, since a file's ending is often wrong."""
    try:
        if is_old_excel(data):
            from elbench_desktop.suites.workbooks import xls

            return list(xls.sheets(data, name))
        archive = Archive(data, name)
        return list((xlsx if xlsx.WORKBOOK in archive else ods).sheets(archive))
    except (LookupError, ValueError, ArithmeticError):  # a part that breaks its format's rules
        raise damaged(name) from None
