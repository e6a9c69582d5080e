"""A bank while it is edited, with every change open to undo."""

from dataclasses import dataclass, replace

from elbench_desktop.app.banks import Entry


@dataclass(frozen=True)
class _Change:
    position: int
    before: Entry | None  # None when the entry was added
    after: Entry | None  # None when it was deleted
    field: str


class History:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.done: list[_Change] = []
        self.undone: list[_Change] = []

    def add(self, entry: Entry) -> None:
        self._do(_Change(len(self.entries), None, entry, ""))

    def delete(self, position: int) -> None:
        self._do(_Change(position, self.entries[position], None, ""))

    def edit(self, position: int, entry: Entry, field: str) -> None:
        """Typing on in one field is one change."""
        change = _Change(position, self.entries[position], entry, field)
        last = self.done[-1] if self.done and not self.undone else None
        if last and (last.position, last.field) == (position, field):
            change = replace(change, before=self.done.pop().before)
        self._do(change)

    def undo(self) -> int:
        """Gives the position that changed, as does `redo`."""
        self.undone.append(change := self.done.pop())
        return self._swap(change.position, change.after, change.before)

    def redo(self) -> int:
        self.done.append(change := self.undone.pop())
        return self._swap(change.position, change.before, change.after)

    def _do(self, change: _Change) -> None:
        self.undone = [change]
        self.redo()

    def _swap(self, position: int, old: Entry | None, new: Entry | None) -> int:
        self.entries[position : position + (old is not None)] = [] if new is None else [new]
        return position
