"""The replies of one product in one run: those in its file, and those pasted into the app."""

import time
from collections.abc import Mapping
from pathlib import Path

import msgspec

from elbench_desktop.app.pasted.sheets import Replies, read_replies
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.files import replacing
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade, Status, Transcript
from elbench_desktop.core.runs import Attempt, Outcome, Plan, RunInfo, Usage
from elbench_desktop.core.seeds import digest
from elbench_desktop.providers.answers import Answers


class _Pasted(msgspec.Struct, frozen=True):
    text: str
    in_file: str = ""  # at the time, so that a later correction of the file wins


class _Saved(msgspec.Struct):
    place: int = 0
    pasted: dict[int, _Pasted] = {}


def replies_path(home: Path, info: RunInfo, product_id: str) -> Path:
    """Not by the run's id, which passes to a new run that starts afresh."""
    return home / "replies" / f"{digest([info.created, product_id])}.json"


def joined_replies(present: bytes, restored: bytes) -> bytes | None:
    """A saved file with its gaps filled from another; None if either cannot be read."""
    try:
        own, other = (msgspec.json.decode(data, type=_Saved) for data in (present, restored))
    except msgspec.DecodeError:
        return None
    gaps = {at: pasted for at, pasted in other.pasted.items() if at not in own.pasted}
    return msgspec.json.encode(_Saved(own.place, own.pasted | gaps)) if gaps else present


def replies_in_file(plan: Plan, product: ModelSpec) -> Replies:
    return read_replies(plan, product.file) if product.file else Replies({})


class Collection:
    """Creating it and changing it block."""

    def __init__(self, home: Path, info: RunInfo, plan: Plan, product: ModelSpec) -> None:
        self.plan, self.product = plan, product
        self._file, self.notes = replies_in_file(plan, product)
        self._path = replies_path(home, info, product.id)
        self._saved = self._load()
        self.changed = False

    @property
    def place(self) -> int:
        """The position of the question at which the user stopped."""
        return self._saved.place

    def texts(self) -> dict[int, str]:
        current = {
            position: pasted.text
            for position, pasted in self._saved.pasted.items()
            if self._file.get(position, pasted.in_file) == pasted.in_file
        }
        return {position: text for position, text in (self._file | current).items() if text}

    def keep(self, texts: Mapping[int, str], place: int | None = None) -> None:
        """An empty text takes a reply back."""
        new = {at: _Pasted(text.strip(), self._file.get(at, "")) for at, text in texts.items()}
        saved = _Saved(self.place if place is None else place, self._saved.pasted | new)
        with replacing(self._path) as file:
            file.write(msgspec.json.encode(saved))
        self._saved, self.changed = saved, self.changed or bool(new)

    def answers(self) -> Answers:
        items = self.plan.items
        return Answers({(items[at].part, items[at].sample_id): t for at, t in self.texts().items()})

    def overtaken(self, transcripts: Mapping[Attempt, Transcript]) -> dict[Attempt, Outcome]:
        """Outcomes that withdraw the marks of replies which were corrected since."""
        texts = self.texts()
        waiting = Grade(status=Status.FAILED, reason=tr("Its new reply is waiting to be marked."))
        return {
            attempt: Outcome(waiting, Usage(pasted=True), time.time())
            for attempt, transcript in transcripts.items()
            if attempt.model_id == self.product.id
            and transcript.response not in ("", texts.get(attempt.position))
        }

    def _load(self) -> _Saved:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_Saved)
        except FileNotFoundError:
            return _Saved()
        except (OSError, msgspec.DecodeError) as error:
            raise InputError(
                tr(
                    "The pasted replies in {path} cannot be read: {cause}. The marks so far are "
                    "safe.",
                    path=self._path,
                    cause=error,
                )
            ) from None
