"""The installed copy of ELBench: what it holds, adding to it, and choosing from it."""

import asyncio
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.files import read_bytes, replacing
from elbench_desktop.core.inventory import InstalledFile, Skipped
from elbench_desktop.core.items import Item, Module, Part, Selection
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.network.mirror import remember_mirror, remembered_mirror
from elbench_desktop.suites.elbench.reading import Contents, read_items
from elbench_desktop.suites.elbench.registry import Registry, load_registry
from elbench_desktop.suites.rows import describe_skipped, no_questions, skipped_notes
from elbench_desktop.suites.rubric_files import load_rubric
from elbench_desktop.suites.sampling import in_dimensions, narrow, sample_notes


class Benchmark:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "benchmark"

    def modules(self) -> tuple[Module, ...]:
        modules = load_registry(self._home).modules
        return tuple(Module(key, module.title) for key, module in modules.items())

    def inventory(self, test: SuiteTest | None = None) -> tuple[InstalledFile, ...]:
        """The files that a test covers, or all of them. Missing ones too, unless extras."""
        registry = load_registry(self._home)
        files = self._covered(test or SuiteTest(suite="elbench"), registry)
        return tuple(_describe(key, contents, registry) for key, contents in files.items())

    @property
    def mirror(self) -> str:
        """The remembered address to download from, or "" for the usual one."""
        return remembered_mirror(self._home)

    async def download(
        self, mirror: str | None, on_progress: Callable[[int, int], None]
    ) -> tuple[InstalledFile, ...]:
        """Fetch and install the data set. None means the remembered mirror, and "" no mirror."""
        from elbench_desktop.suites.elbench.hub import fetch_files

        registry = await asyncio.to_thread(load_registry, self._home)
        unfinished = self._home / "downloads" / "elbench"
        if mirror is None:
            mirror = await asyncio.to_thread(remembered_mirror, self._home)
        found = await fetch_files(self._home, mirror, registry.files, unfinished, on_progress)
        added = await asyncio.to_thread(self._install, found, registry)
        await asyncio.to_thread(remember_mirror, self._home, mirror)
        await asyncio.to_thread(shutil.rmtree, unfinished, ignore_errors=True)
        return added

    def add(self, folder_or_zip: Path) -> tuple[InstalledFile, ...]:
        """Install the registered files found there, all or none, and return those."""
        from elbench_desktop.suites.elbench.sources import find_files

        registry = load_registry(self._home)
        found = find_files(folder_or_zip, registry.files)
        if not found:
            raise InputError(
                tr(
                    "{path} holds none of ELBench's files, such as {example}. Nothing was "
                    "changed. Choose the folder or zip file of the data set ZeroLoss-Lab/ELBench.",
                    path=folder_or_zip,
                    example=next(iter(registry.files.values())).name,
                )
            )
        return self._install(found, registry)

    def select(self, test: SuiteTest, seed: int) -> Selection:
        registry = load_registry(self._home)
        files = self._covered(test, registry)
        every: Sequence[Item] = [item for contents in files.values() for item in contents.items]
        if not every:
            raise InputError(
                tr(
                    "The ELBench data for this test is not installed ({files}). Download it in "
                    "the app, or run “elbench data download” or “elbench data add FOLDER_OR_ZIP”.",
                    files=", ".join(registry.files[key].name for key in files),
                )
            )
        if test.dimensions:
            every = in_dimensions(every, test.dimensions)
            files = {key: files[key] for key in dict.fromkeys(item.part for item in every)}
        parts = [_part(key, contents, registry) for key, contents in files.items()]
        items = narrow(every, parts, test, seed)
        sampled = {item.part for item in items}
        rubrics = {name: r for key in sorted(sampled) for name, r in files[key].rubrics.items()}
        named = {item.grader.params["rubric"] for item in items if item.grader.kind == "rubric"}
        rubrics |= {name: load_rubric(self._home, name) for name in sorted(named - rubrics.keys())}
        return Selection(
            parts=tuple(part for part in parts if part.id in sampled or part.missing),
            items=items,
            rubrics=rubrics,
            notes=(
                *_file_notes(files, sampled, registry),
                *sample_notes("ELBench", len(items), len(every)),
                *_coverage_notes(files, len(every) if test.dimensions else None, registry),
            ),
        )

    def _covered(self, test: SuiteTest, registry: Registry) -> dict[str, Contents]:
        files = {key: self._read(key, registry) for key in registry.choose(test)}
        needed = {k: c for k, c in files.items() if c.items or not registry.files[k].extra}
        return needed or files

    def _install(self, found: dict[str, bytes], registry: Registry) -> tuple[InstalledFile, ...]:
        added = tuple(self._check(key, data, registry) for key, data in found.items())
        with ExitStack() as writes:
            for key, data in found.items():
                file = writes.enter_context(replacing(self._folder / registry.files[key].path))
                file.write(data)
                file.flush()  # a full disk shows before any file is replaced
        return added

    def _read(self, key: str, registry: Registry) -> Contents:
        file = registry.files[key]
        path = self._folder / file.path
        if not path.exists():
            return Contents()
        try:
            data = read_bytes(path, limits.QUESTION_FILE_BYTES)
            return read_items(data, key, registry, self._home)
        except InputError as error:  # a damaged copy counts as missing, so it can be added again
            return Contents(skipped=(Skipped(file.name, str(error)),))

    def _check(self, key: str, data: bytes, registry: Registry) -> InstalledFile:
        name = registry.files[key].name
        contents = read_items(data, key, registry, self._home)
        if not contents.items:
            raise no_questions(name, contents.skipped)
        if contents.skipped and len(contents.items) < len(self._read(key, registry).items):
            raise InputError(
                tr(
                    "This copy of {file} is damaged ({rows}), and the installed one holds more "
                    "questions. Nothing was changed. Download the data again.",
                    file=name,
                    rows=describe_skipped(contents.skipped),
                )
            )
        return _describe(key, contents, registry)


def _part(key: str, contents: Contents, registry: Registry) -> Part:
    file = registry.files[key]
    size = file.published_items or len(contents.items) or 1
    return Part(
        id=key,
        title=file.title,
        suite="elbench",
        module=Module(file.module, registry.modules[file.module].title),
        source_file=file.name,
        subset=key,
        task=file.task,
        language=file.language,
        weight=size if file.weight is None else file.weight,
        measure=file.measure,
        harmful=file.harmful,
        missing=not contents.items,
    )


def _describe(key: str, contents: Contents, registry: Registry) -> InstalledFile:
    return InstalledFile(
        part=_part(key, contents, registry),
        count=len(contents.items),
        needs_judge=registry.routes[registry.files[key].task].needs_judge,
        skipped=contents.skipped,
    )


def _file_notes(files: dict[str, Contents], sampled: set[str], registry: Registry) -> Iterator[str]:
    for key, contents in files.items():
        file = registry.files[key]
        yield from skipped_notes(file.name, contents.skipped)
        if not contents.items:
            yield tr("{file} is not installed, so no overall score is given.", file=file.name)
        elif file.extra:
            if key in sampled and len(sampled) > 1:
                yield tr(
                    "{title} is an extra, outside the overall score.", title=tr_title(file.title)
                )
        elif key not in sampled:
            yield tr("The sample is too small to include {title}.", title=tr_title(file.title))
        elif file.published_items not in (None, len(contents.items)):
            yield tr(
                "The number of questions in {file} is {count:,}, not the published {published:,}.",
                file=file.name,
                count=len(contents.items),
                published=file.published_items,
            )


def _coverage_notes(
    files: dict[str, Contents], filtered: int | None, registry: Registry
) -> Iterator[str]:
    covered = filtered or sum(registry.files[key].published_items or 0 for key in files)
    published = sum(module.published_items or 0 for module in registry.modules.values())
    if 0 < covered < published:
        yield tr(
            "These tests cover {covered:,} of ELBench's {published:,} published questions, so "
            "the overall score cannot be compared with the published one.",
            covered=covered,
            published=published,
        )
