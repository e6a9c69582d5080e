"""Working in the data folder without overwriting what is there."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from elbench_desktop.app.names import place_for
from elbench_desktop.app.pasted.collection import joined_replies
from elbench_desktop.core.errors import StorageError
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.core.system_faults import cause_of


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=home) as folder:
            yield Path(folder)
    except OSError as error:
        raise StorageError(
            tr(
                "{path} cannot be used ({cause}). Nothing was lost. Check that the disk has room "
                "and that no other program is using it, then try again.",
                path=error.filename or home,
                cause=cause_of(error),
            )
        ) from None


def put_back(data: bytes, path: Path) -> tuple[Path, bool]:
    """Where the file now is, and whether it had to be written."""
    has_replies = path.parent.name == "replies" and path.exists()
    if has_replies and (joined := joined_replies(path.read_bytes(), data)):
        data = joined
    else:
        path = place_for(data, path)
    if path.exists() and path.read_bytes() == data:
        return path, False
    with replacing(path) as file:
        file.write(data)
    return path, True
