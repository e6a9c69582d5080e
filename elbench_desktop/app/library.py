"""Looking after stored runs: finding, naming, tagging, deleting. The methods block."""

import time
from collections.abc import Iterable
from contextlib import suppress

from elbench_desktop.app.pasted.collection import replies_path
from elbench_desktop.app.transfer import received
from elbench_desktop.core.errors import InputError, StorageError
from elbench_desktop.core.experiment import Experiment
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import RunInfo
from elbench_desktop.store.library import Library

DAYS_KEPT = 30
LONGEST_NAME = 200
_LONGEST_TAG = 40
_DAY = 24 * 60 * 60


def has_words(text: str, search: str) -> bool:
    return all(word in text.casefold() for word in search.casefold().split())


def matches(info: RunInfo, search: str) -> bool:
    """Every word is somewhere in its name, id, tags, models, state or date."""
    date = time.strftime("%Y-%m-%d", time.localtime(info.created))
    text = " ".join([info.name, info.id, *info.tags, *info.model_ids, info.state.label, date])
    return has_words(text, search)


def days_left(deleted: RunInfo) -> int:
    return max(0, DAYS_KEPT - int((time.time() - (deleted.deleted or 0)) // _DAY))


class Librarian:
    def __init__(self, library: Library) -> None:
        self._library = library

    def find(self, search: str = "", *, deleted: bool = False) -> list[RunInfo]:
        return [info for info in self._library.all(deleted=deleted) if matches(info, search)]

    def rename(self, run_id: str, name: str) -> RunInfo:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(
                tr("A name needs 1 to {most} characters. Nothing was changed.", most=LONGEST_NAME)
            )
        return self._library.describe(run_id, name=name)

    def set_tags(self, run_id: str, tags: Iterable[str]) -> RunInfo:
        return self._library.describe(run_id, tags=_tidy(tags))

    def tag(self, run_id: str, add: Iterable[str], remove: Iterable[str] = ()) -> RunInfo:
        unwanted = {tag.casefold() for tag in _tidy(remove)}
        tags = _tidy([*self._library.info(run_id).tags, *add])
        return self.set_tags(run_id, [tag for tag in tags if tag.casefold() not in unwanted])

    def settings(self, run_id: str) -> Experiment:
        """Under the name that the run has now."""
        name = self._library.info(run_id).name
        return self._library.experiment(run_id).model_copy(update={"name": name})

    def duplicate(self, run_id: str) -> Experiment:
        """Its settings, to change and run. Nothing is stored."""
        settings = self.settings(run_id)
        return settings.model_copy(update={"name": tr("{name} (copy)", name=settings.name)})

    def delete(self, run_id: str) -> RunInfo:
        return self._library.delete(run_id)

    def undelete(self, run_id: str, deleted: float | None = None) -> RunInfo:
        """Of several with this id, the one deleted at that time, or else last."""
        return self._library.undelete(run_id, deleted)

    def let_go(self) -> None:
        """Close the results file until it is next needed."""
        self._library.let_go()

    def remove_expired(self) -> None:
        """A full or read-only disk only puts this off: it must not keep the library shut."""
        before = time.time() - DAYS_KEPT * _DAY
        with suppress(StorageError, OSError):
            if not self._library.has_deleted(before):
                return
            used = received.in_use(self._library.home, self._library)
            removed = self._library.remove_deleted(before)
            received.remove(used - received.in_use(self._library.home, self._library))
            # A restored copy of a run shares its pasted replies.
            left = {info.created for info in (*self.find(), *self.find(deleted=True))}
            for info in removed:
                for model_id in info.model_ids if info.created not in left else ():
                    replies_path(self._library.home, info, model_id).unlink(missing_ok=True)


def _tidy(typed: Iterable[str]) -> tuple[str, ...]:
    """Commas separate tags. One typed twice, in any case, counts once."""
    tags: dict[str, str] = {}
    for part in ",".join(typed).translate(str.maketrans("，、", ",,")).split(","):
        if len(tag := " ".join(part.split())) > _LONGEST_TAG:
            raise InputError(
                tr(
                    "A tag can have {most} characters at most. Nothing was changed. Put commas "
                    "between tags.",
                    most=_LONGEST_TAG,
                )
            )
        if tag:
            tags.setdefault(tag.casefold(), tag)
    return tuple(tags.values())
