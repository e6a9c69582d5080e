"""The tokenizer in a process of its own: loading it stops every thread for 0.2 s."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from elbench_desktop.core.errors import UserError
from elbench_desktop.core.processes import Child, start_child

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


class RemoteTokenizer:
    def __init__(self, load: Callable[[], object]) -> None:
        self._load = load
        self._child: Child | None = None
        self._turn = threading.RLock()

    def encode_ordinary(self, text: str) -> list[int]:
        tokens: list[int] = self._call("encode_ordinary", text)
        return tokens

    def decode(self, tokens: Sequence[int], errors: str) -> str:
        return str(self._call("decode", tokens, errors))

    def close(self) -> None:
        with self._turn:
            child, self._child = self._child, None
            if child:
                child.stop()

    def _call(self, *call: object) -> Any:
        with self._turn:
            try:
                result = self._ask(call)
            except (OSError, EOFError):  # it was killed
                self.close()
                result = self._ask(call)
        if isinstance(result, UserError):
            raise result
        return result

    def _ask(self, call: tuple[object, ...]) -> object:
        self._child = self._child or start_child(_serve, self._load)
        self._child.pipe.send(call)
        return self._child.pipe.recv()


def _serve(pipe: "Connection", load: Callable[[], object]) -> None:
    with suppress(EOFError, OSError):
        while True:
            method, *arguments = pipe.recv()
            try:
                pipe.send(getattr(load(), method)(*arguments))
            except UserError as error:
                pipe.send(error)
