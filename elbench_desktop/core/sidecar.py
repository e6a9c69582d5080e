"""Work that stops every thread while it lasts. A window has it done in another process."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from elbench_desktop.core.processes import Child, start_child

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")


class _Sidecar:
    def __init__(self) -> None:
        self.in_use = False
        self.child: Child | None = None
        self.turn = threading.RLock()

    def ask(self, *call: object) -> Any:
        self.child = self.child or start_child(_serve)
        self.child.pipe.send(call)
        return self.child.pipe.recv()


_SIDECAR = _Sidecar()  # one for the process, like the interpreter's lock that it gets round


@contextmanager
def using_sidecar() -> Iterator[None]:
    _SIDECAR.in_use = True
    try:
        yield
    finally:
        _SIDECAR.in_use = False
        rest_sidecar()


def rest_sidecar() -> None:
    """Gives back its memory, until it is next needed."""
    with _SIDECAR.turn:
        child, _SIDECAR.child = _SIDECAR.child, None
        if child:
            child.stop()


def apart(function: Callable[..., T], *arguments: object) -> T:
    """Blocks. The function must be a module's own, and safe to call again."""
    if not _SIDECAR.in_use:
        return function(*arguments)
    with _SIDECAR.turn:
        try:
            result: T | Exception = _SIDECAR.ask(function, *arguments)
        except (OSError, EOFError):  # it was killed
            rest_sidecar()
            result = _SIDECAR.ask(function, *arguments)
    if isinstance(result, Exception):
        raise result
    return result


def _serve(pipe: "Connection") -> None:
    with suppress(EOFError, OSError):
        while True:
            function, *arguments = pipe.recv()
            try:
                result = function(*arguments)
            except Exception as error:  # raised again by the caller
                result = error
            pipe.send(result)
