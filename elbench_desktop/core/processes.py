"""Starting a helper process that is talked to through a pipe, and ends with this one."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_STARTING = threading.Lock()


class Child(NamedTuple):
    process: "BaseProcess"
    pipe: "Connection"

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()


def start_child(serve: Callable[..., None], *arguments: object) -> Child:
    """`serve` gets the other end of the pipe, then `arguments`."""
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(serve, theirs, *arguments), daemon=True)
    with theirs, _main_script_left_out():
        process.start()
    return Child(process, ours)


def _serve(serve: Callable[..., None], *arguments: object) -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    serve(*arguments)


@contextmanager
def _main_script_left_out() -> Iterator[None]:
    """A spawned process first runs the user's script again, unless its spec names it `__main__`."""
    main = sys.modules["__main__"]
    with _STARTING:
        own = getattr(main, "__spec__", None)
        main.__spec__ = ModuleSpec("__main__", None)
        try:
            yield
        finally:
            main.__spec__ = own
