"""Backing up and restoring. Restoring only adds, and needs no library that opens. Both block."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from elbench_desktop.app.fields import validated
from elbench_desktop.app.names import numbered
from elbench_desktop.app.needles import SavedNeedles
from elbench_desktop.app.pasted.collection import replies_path
from elbench_desktop.app.saved_models import SavedModels
from elbench_desktop.app.transfer import backup_archive as archive
from elbench_desktop.app.transfer import received, zips
from elbench_desktop.app.transfer.folders import put_back, scratch
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.haystack import OwnNeedle
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.store import snapshots
from elbench_desktop.store.database import FILE_NAME
from elbench_desktop.store.library import Library

Saved = TypeVar("Saved", ModelSpec, OwnNeedle)


class Restored(NamedTuple):
    run_ids: tuple[str, ...]  # of those added or brought back
    already_here: int
    others: int  # banks, rubrics, scenarios, needles, saved models and sets of pasted replies
    damaged_folder: Path | None = None  # where a damaged results file was moved to

    @property
    def text(self) -> str:
        lines = [
            tr_count("{count} run was restored.", "{count} runs were restored.", len(self.run_ids))
        ]
        if self.already_here:
            lines.append(tr("Runs that were here already: {count}.", count=self.already_here))
        if self.others:
            lines.append(tr("Banks, models and other things added: {count}.", count=self.others))
        if self.damaged_folder:
            lines.append(
                tr("The damaged results file was moved to {folder}.", folder=self.damaged_folder)
            )
        lines.append(tr("Nothing was overwritten. A backup holds no keys."))
        return "\n".join(lines)


def back_up(home: Path, path: Path) -> int:
    """Returns how many runs it holds."""
    if path.resolve().is_relative_to(home.resolve()):
        raise InputError(
            tr("A backup must be kept outside the app's own folder. Choose another place.")
        )
    with scratch(home) as folder:
        snapshots.take_snapshot(home, folder)
        with closing(Library(folder)) as library:
            runs = library.all()
            documents = received.members(home, library)
        pasted = {replies_path(home, info, model) for info in runs for model in info.model_ids}
        files = {
            f"{name}/{file.name}": file
            for name, suffix in archive.FOLDERS.items()
            for file in sorted((home / name).glob(f"*{suffix}"))
            if name != "replies" or file in pasted
        } | documents
        if odd := [file for member, file in files.items() if not archive.can_hold(member)]:
            raise zips.odd_name(odd[0])
        contents = archive.Contents(
            files={member: _path_in_runs(home, member) for member in files},
            models=[spec.model_dump(mode="json") for spec in SavedModels(home).all()],
            needles=[needle.model_dump(mode="json") for needle in SavedNeedles(home).all()],
        )
        archive.pack(path, contents, {FILE_NAME: folder / FILE_NAME} | files)
    return len(runs)


def restore(home: Path, path: Path, let_go: Callable[[], None] = lambda: None) -> Restored:
    """`let_go` closes this process's hold on the results file, should that have to be moved."""
    with scratch(home) as folder:
        contents = archive.unpack(path, folder)
        try:
            models = [validated(ModelSpec, fields) for fields in contents.models]
            needles = [validated(OwnNeedle, fields) for fields in contents.needles]
        except InputError:
            raise archive.damaged_backup(path) from None
        if not snapshots.is_usable_snapshot(folder):
            raise archive.damaged_backup(path)
        saved_models, saved_needles = SavedModels(home), SavedNeedles(home)
        models = _missing(models, saved_models.all(), "id")
        needles = _missing(needles, saved_needles.all(), "name")
        damaged_folder = None
        if not snapshots.is_whole(home):
            let_go()
            damaged_folder = snapshots.set_damaged_aside(home)
        moved, others = {}, len(models) + len(needles)
        for member, origin in contents.files.items():
            if member.startswith(f"{received.FOLDER}/"):
                received.keep(folder / member, home / member)
                place = home / received.as_named(member)
            else:
                place, changed = put_back((folder / member).read_bytes(), home / member)
                others += changed
            if origin != _path_in_runs(home, member):
                moved[origin] = str(place.resolve())
        merged = snapshots.merge(folder, home, moved)
        for spec in models:
            saved_models.add(spec)
        for needle in needles:
            saved_needles.add(needle)
    return Restored(tuple(merged.added), len(merged.found), others, damaged_folder)


def _path_in_runs(home: Path, member: str) -> str:
    return str((home / received.as_named(member)).resolve())


def _missing(wanted: Sequence[Saved], present: Sequence[Saved], field: str) -> list[Saved]:
    """Those not yet here. One whose name is taken by something else gets a number."""
    known = list(present)
    for one in wanted:
        for name in numbered(getattr(one, field)):
            renamed = one.model_copy(update={field: name}) if getattr(one, field) else one
            if renamed in known:
                break
            if not name or all(getattr(other, field) != name for other in known):
                known.append(renamed)
                break
    return known[len(present) :]
