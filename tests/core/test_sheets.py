import gc
import random
import tempfile
import zipfile
from contextlib import contextmanager

import pytest

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.sheets import CELL_CHARACTERS, Sheet, write_workbook

ROWS = [[random.Random(n).randbytes(500).hex()] for n in range(50)]
SHEETS = [Sheet(f"Sheet {n}", ROWS) for n in range(8)]


@pytest.fixture
def book(tmp_path, monkeypatch):
    """An earlier export, in a folder that is also the one for temporary files."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "book.xlsx").write_text("earlier")
    yield tmp_path / "book.xlsx"
    gc.collect()  # whatever was left open complains now, which fails the test
    assert [path.name for path in tmp_path.iterdir()] == ["book.xlsx"]


@contextmanager
def no_file_larger_than(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_workbook_leaves_no_other_file(book):
    write_workbook(book, SHEETS)
    assert zipfile.is_zipfile(book)


# The disk fills while rows are written, while a sheet is put together, and while all is packed.
@pytest.mark.parametrize("size", [20_000, 53_500, 100_000])
def test_a_full_disk_gives_one_message_and_leaves_nothing(book, size):
    with no_file_larger_than(size), pytest.raises(InputError, match="Nothing was changed"):
        write_workbook(book, SHEETS)
    assert book.read_text() == "earlier"


def test_a_cell_that_is_too_long_leaves_nothing(book):
    with pytest.raises(InputError, match="Row 51"):
        write_workbook(book, [Sheet("Long", [*ROWS, ["x" * (CELL_CHARACTERS + 1)]])])
    assert book.read_text() == "earlier"
