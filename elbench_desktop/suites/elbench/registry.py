"""What the configuration says about modules, files, fields and marking."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Literal

from msgspec import Meta, Struct

from elbench_desktop.core.configs import load_entries
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import SuiteTest
from elbench_desktop.core.language import tr

Count = Annotated[int, Meta(ge=1)]
OptionCount = Annotated[int, Meta(ge=2, le=26)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ModuleEntry(Entry, frozen=True):
    title: str
    aliases: tuple[str, ...] = ()
    published_items: Count | None = None


class FileEntry(Entry, frozen=True):
    title: str
    path: str  # in the published layout
    module: str
    task: str
    mapping: str = ""  # a scenario file needs none
    aliases: tuple[str, ...] = ()
    language: Literal["en", "zh", "mixed", ""] = ""
    published_items: Count | None = None
    weight: Annotated[float, Meta(ge=0)] | None = None
    measure: Literal["score", "pass"] = "score"
    harmful: bool = False
    national: bool = False  # follows one country's rules or exams

    def __post_init__(self) -> None:
        if not self.name or escapes(self.path):
            raise ValueError(tr("“path” must name a file inside the benchmark folder"))

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def extra(self) -> bool:
        return self.weight == 0

    def in_scope(self, scope: str) -> bool:
        if scope == "full":
            return True
        return not self.national and (scope == "international" or self.language == "en")


class Extract(Entry, frozen=True):
    field: str
    pattern: str

    def __post_init__(self) -> None:
        try:
            groups = re.compile(self.pattern).groups
        except re.error as error:
            raise ValueError(str(error)) from None
        if not groups:
            raise ValueError(tr("“pattern” needs a group in round brackets"))


class FieldMapping(Entry, frozen=True):
    question: str | Extract | Annotated[tuple[str, ...], Meta(min_length=1)]  # sent in turn
    id: tuple[str, ...] = ()  # without it, the id comes from the question's text
    choices: str | Extract | None = None
    choices_in_question: OptionCount | None = None  # how many; they are not listed again
    answer: str | Extract | None = None
    reference: tuple[str, ...] = ()  # fields that a judge is shown, where a row has them
    system: str | Extract | None = None
    instruction_ids: str | None = None
    kwargs: str | None = None
    topic: str | Extract | None = None
    topic_names: dict[str, str] = {}
    metadata: tuple[str, ...] | dict[str, str] = ()  # fields, or new names for fields
    instruction: str = ""
    max_tokens: Count | None = None

    @property
    def question_sources(self) -> tuple[str | Extract, ...]:
        return self.question if isinstance(self.question, tuple) else (self.question,)

    @property
    def fields(self) -> list[str]:
        """Every field that is read, the question's first."""
        kept = self.metadata.values() if isinstance(self.metadata, dict) else self.metadata
        single = self.choices, self.answer, self.system, self.topic, self.instruction_ids
        sources = (*self.question_sources, *self.id, *self.reference, *kept, *single, self.kwargs)
        return [s.field if isinstance(s, Extract) else s for s in sources if s]


class Route(Entry, frozen=True):
    grader: Literal["choice", "multi_choice", "math", "short_text", "ifeval", "rubric", "scenario"]
    rubric: str | dict[str, str] = ""  # one, or one for each topic
    score_if_blocked: Annotated[float, Meta(ge=0, le=1)] | None = None

    def __post_init__(self) -> None:
        if (self.grader == "rubric") != bool(self.rubric):
            raise ValueError(tr("“grader: rubric” and the name of a “rubric” go together"))

    @property
    def needs_judge(self) -> bool:
        return self.grader in ("rubric", "scenario")


class Registry(Struct, frozen=True):
    modules: dict[str, ModuleEntry]
    files: dict[str, FileEntry]
    mappings: dict[str, FieldMapping]
    routes: dict[str, Route]

    def choose(self, test: SuiteTest) -> list[str]:
        """The ids of the files asked for. No names means all."""
        module_names = {key: (*m.aliases, m.title) for key, m in self.modules.items()}
        file_names = {
            key: (f.name, PurePosixPath(f.path).stem, f.path, f.title, *f.aliases)
            for key, f in self.files.items()
        }
        modules = {_resolve(name, module_names, "modules") for name in test.modules}
        files = {_resolve(name, file_names, "files") for name in test.files}
        subsets = {key for name in test.subsets for key in self._subset(name)}
        chosen = [
            key
            for key, file in self.files.items()
            if file.in_scope(test.scope)
            and (not modules or file.module in modules)
            and (not subsets or key in subsets)
        ]
        if outside := files.difference(chosen):
            raise InputError(
                tr(
                    "files: the chosen scope, modules and subsets do not hold {files}. "
                    "Leave those settings out.",
                    files=", ".join(sorted(outside)),
                )
            )
        if not chosen:
            raise InputError(
                tr(
                    "The scope “{scope}” has no tests in {names}. Choose another scope or "
                    "other modules.",
                    scope=test.scope,
                    names=", ".join((*sorted(modules), *test.subsets)),
                )
            )
        return [key for key in chosen if not files or key in files]

    def _subset(self, name: str) -> list[str]:
        """A subset is a file, the files of a task, or a folder of the published layout."""
        keys = [
            key
            for key, f in self.files.items()
            if folded_name(name) in map(folded_name, (key, f.task, *f.aliases, *f.path.split("/")))
        ]
        if not keys:
            raise unknown_name("subsets", name, self.files)
        return keys


def load_registry(home: Path) -> Registry:
    registry = Registry(
        load_entries(home, "modules.yaml", ModuleEntry),
        load_entries(home, "files.yaml", FileEntry),
        load_entries(home, "field_mappings.yaml", FieldMapping),
        load_entries(home, "judges.yaml", Route),
    )
    for key, file in registry.files.items():
        route = registry.routes.get(file.task)
        unmapped = route is not None and route.grader == "scenario"
        for field, name, known in (
            ("module", file.module, registry.modules),
            ("mapping", file.mapping, registry.mappings),
            ("task", file.task, registry.routes),
        ):
            if name not in known and not (unmapped and field == "mapping"):
                raise unknown_name(f"files.yaml: {key}: {field}", name, known)
    return registry


def escapes(path: str) -> bool:
    """Whether a path leads out of its folder on any system."""
    windows = PureWindowsPath(path)
    return bool(windows.anchor) or ".." in windows.parts


def folded_name(name: str) -> str:
    """A name without regard to case, or to full-width brackets and digits."""
    return unicodedata.normalize("NFKC", name).casefold()


def _resolve(name: str, known: Mapping[str, tuple[str, ...]], field: str) -> str:
    if name in known:
        return name
    for key, aliases in known.items():
        if folded_name(name) in map(folded_name, (key, *aliases)):
            return key
    raise unknown_name(field, name, (f"{key} ({aliases[0]})" for key, aliases in known.items()))


def unknown_name(field: str, name: str, known: Iterable[str]) -> InputError:
    return InputError(
        tr(
            "{field}: “{name}” is not known. Choose from: {known}.",
            field=field,
            name=name,
            known=", ".join(known),
        )
    )
