"""Errors that a user can act on. Anything else is a bug."""


class UserError(Exception):
    """Its message says what happened, what is safe and what to do next."""


class InputError(UserError):
    """A file, setting or argument that cannot be used as it is."""


class StorageError(UserError):
    """The stored results cannot be read or written: a full disk, a damaged or newer file."""


class DamagedResults(StorageError):
    """Restoring a backup is the way out."""
