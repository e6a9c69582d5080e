"""The scores that ELBench's authors published for nine models. They are never ranked with ours."""

from functools import cache

from msgspec import Struct, yaml

from elbench_desktop.core.items import Part
from elbench_desktop.core.paths import shipped

CREDIT = "ZeroLoss-Lab/ELBench"


class PublishedFile(Struct, frozen=True):
    module: str
    questions: int
    judged: bool  # by a model, and not by rule
    scores: tuple[float, ...]


class Published(Struct, frozen=True):
    """Every list of scores follows `models`, which is in alphabetical order."""

    models: tuple[str, ...]
    overall: tuple[float, ...]
    modules: dict[str, tuple[float, ...]]
    files: dict[str, PublishedFile]  # by file name


@cache
def published() -> Published:
    return yaml.decode(shipped("data", "published-scores.yaml").read_bytes(), type=Published)


def published_file(part: Part) -> PublishedFile | None:
    return published().files.get(part.source_file) if part.suite == "elbench" else None
