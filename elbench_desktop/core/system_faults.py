"""Why a file could not be used. The system says it in English, whatever the app's language."""

import errno

from elbench_desktop.core.language import tr


def cause_of(error: OSError) -> str | None:
    known: dict[int | None, str] = {
        errno.ENOENT: tr("No such file or directory"),
        errno.EACCES: tr("Permission denied"),
        errno.ENOSPC: tr("No space left on device"),
        errno.EISDIR: tr("Is a directory"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.EROFS: tr("Read-only file system"),
    }
    return known.get(error.errno, error.strerror)
