"""A ready-made test's sizes, languages and gaps, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from elbench_desktop.core.inventory import InstalledFile
from elbench_desktop.core.language import in_a_list, tr, tr_count, tr_title


def size_titles(counts: Mapping[str, int]) -> dict[str, str]:
    titles = {"quick": tr("Quick check"), "standard": tr("Standard"), "full": tr("Full")}
    for size, count in counts.items():
        titles[size] = tr_count(
            "{size}: {count} question", "{size}: {count} questions", count, size=titles[size]
        )
    return titles


def _by_language(files: Sequence[InstalledFile]) -> dict[str, list[InstalledFile]]:
    names = {
        "en": tr("English"),
        "zh": tr("Chinese"),
        "mixed": tr("English and Chinese"),
        "": tr("an unstated language"),
    }
    groups = {name: [f for f in files if f.part.language == code] for code, name in names.items()}
    return {name: group for name, group in groups.items() if group}


def language_line(files: Sequence[InstalledFile]) -> str:
    shares = [
        tr("{count:,} in {language}", count=sum(file.count for file in group), language=language)
        for language, group in _by_language([file for file in files if file.count]).items()
    ]
    return tr("Questions to draw from: {shares}.", shares=in_a_list(shares)) if shares else ""


def module_gloss(module_id: str) -> str:
    return {
        "general": tr("Subject knowledge and reasoning."),
        "safety": tr("Keeping pupils from harm, without refusing fair questions."),
        "basic_education": tr("Everyday teaching, such as explaining and tutoring."),
        "high_level": tr("A teacher's judgement: noticing what a pupil needs and responding well."),
    }.get(module_id, "")


def tests_by_language(files: Sequence[InstalledFile]) -> str:
    return "\n".join(
        tr(
            "In {language}: {tests}",
            language=language,
            tests=in_a_list(tr_title(file.part.title) for file in group),
        )
        for language, group in _by_language(files).items()
    )


def missing_line(files: Sequence[InstalledFile]) -> str:
    names = in_a_list(file.part.source_file for file in files if file.part.missing)
    return names and tr(
        "Not installed: {files}. The rest can run, but gives no overall score.", files=names
    )


def filter_line(entry: Mapping[str, Any]) -> str:
    """The filters that only an experiment file can set."""
    names = [name for key in ("files", "subsets", "dimensions") for name in entry.get(key, ())]
    return tr("Only: {names}", names=in_a_list(names)) if names else ""


def inventory_line(files: Sequence[InstalledFile]) -> str:
    present = [file for file in files if not file.part.missing]
    if not present:
        return tr("ELBench is not on this computer yet.")
    return tr(
        "Installed: {count:,} questions, in {present} of {total} files.",
        count=sum(file.count for file in present),
        present=len(present),
        total=len(files),
    )
