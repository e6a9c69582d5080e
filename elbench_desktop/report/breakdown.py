"""The breakdown as tables of words, the same in the window and in the report."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from elbench_desktop.core.figures import Summary
from elbench_desktop.core.language import in_a_list, tr, tr_count
from elbench_desktop.report.content import Box, Table
from elbench_desktop.report.phrases import counts_text, score_text
from elbench_desktop.stats.breakdown import Breakdown, Group, Reference
from elbench_desktop.stats.guessing import Guesses
from elbench_desktop.stats.published import CREDIT
from elbench_desktop.stats.wording import label_with_origin


def breakdown_tables(summary: Summary, breakdown: Breakdown) -> tuple[Table, ...]:
    names = {model.id: label_with_origin(model) for model in summary.models}
    every = (
        _files(names, breakdown),
        *_beside_published(names, breakdown),
        *_other_groups(names, breakdown),
    )
    return tuple(replace(t, warnings=(*_missing(t, breakdown), *t.warnings)) for t in every)


def comparability() -> str:
    return tr(
        "The published scores are from ELBench's authors ({credit}). They are a reference, listed "
        "by name and never ranked with yours. Files marked by rule are roughly comparable. Files "
        "marked by a judge are not: the authors used other rubrics and other judges. A sample or "
        "a narrower scope asks other questions, and the models may have changed since.",
        credit=CREDIT,
    )


def _files(names: Mapping[str, str], breakdown: Breakdown) -> Table:
    files, guessing = breakdown.groups["subset"], breakdown.guessing
    rows = [_row(names, file) for file in files]
    if guessing:
        rows = [(*row, _guess(guessing, file)) for row, file in zip(rows, files, strict=True)]
    note = tr("Guessing is what these choice questions give to someone who does not read them.")
    return Table(
        id="subset",
        title=tr("By question set"),
        columns=(tr("Question set"), *names.values(), *([tr("Guessing")] if guessing else [])),
        rows=tuple(rows),
        warnings=tuple(_giveaways(guessing, files)),
        notes=(note,) if guessing else (),
    )


def _other_groups(names: Mapping[str, str], breakdown: Breakdown) -> Iterator[Table]:
    for facet, title, heading in (
        ("module", tr("By module"), tr("Module")),
        ("task", tr("By task"), tr("Task")),
        ("dimension", tr("By topic"), tr("Topic")),
        ("scene", tr("By scene"), tr("Scene")),
    ):
        if len(groups := breakdown.groups[facet]) > 1:
            rows = tuple(_row(names, group) for group in groups)
            yield Table(id=facet, title=title, columns=(heading, *names.values()), rows=rows)


def _row(names: Mapping[str, str], group: Group) -> tuple[Box, ...]:
    name = Box(group.title, (group.within_title,) if group.within_title else ())
    return name, *(_own(group, model_id) for model_id in names)


def _own(group: Group, model_id: str) -> Box:
    score = group.scores[model_id]
    if group.incomplete and score.value is None:
        cause = tr("partly installed") if group.positions else tr("not installed")
        return Box(score_text(score), (cause,), score, group, model_id)
    low, high = score.interval or score.range
    span = tr("could be {low:.0f}–{high:.0f}", low=low, high=high)
    lines = (span, score.withheld or counts_text(score))
    return Box(score_text(score), lines, score, group, model_id)


def _guess(guessing: Mapping[str, Guesses], file: Group) -> Box:
    if not (found := guessing.get(file.id)):
        return Box("")
    lines = [
        tr("{score:.1f} always {letter}", score=found.commonest_letter, letter=found.letter),
        tr("{score:.1f} longest option", score=found.longest_option),
    ]
    if found.questions < len(file.positions):
        lines.append(
            tr_count("on {count} choice question", "on {count} choice questions", found.questions)
        )
    return Box(tr("{score:.1f} at random", score=found.random), tuple(lines))


def _missing(table: Table, breakdown: Breakdown) -> Iterator[str]:
    if any(box.group and box.group.incomplete for row in table.rows for box in row):
        yield tr(
            "Not installed: {files}. Scores that need these files are withheld; the rest stand.",
            files=in_a_list(part.source_file for part in breakdown.missing),
        )


def _giveaways(guessing: Mapping[str, Guesses], files: Sequence[Group]) -> Iterator[str]:
    for file in files:
        if (found := guessing.get(file.id)) and found.longest_beats_published:
            yield tr(
                "{file}: always picking the longest option scores {score:.1f} on the questions "
                "asked ({count:,}), above all nine published models. Read its scores with care.",
                file=file.title,
                score=found.longest_option,
                count=found.questions,
            )


def _beside_published(names: Mapping[str, str], breakdown: Breakdown) -> Iterator[Table]:
    if modules := breakdown.published_modules:
        yield _references("published", tr("Beside published scores: modules"), names, modules, {})
    by_module: dict[str, list[Reference]] = {}
    for file in breakdown.published_files:
        by_module.setdefault(file.group.within, []).append(file)
    for module_id, files in by_module.items():
        title = tr("Beside published scores: {module}", module=files[0].group.within_title)
        yield _references(f"published:{module_id}", title, names, files, breakdown.guessing)


def _references(
    table_id: str,
    title: str,
    names: Mapping[str, str],
    references: Sequence[Reference],
    guessing: Mapping[str, Guesses],
) -> Table:
    groups = [reference.group for reference in references]
    rows = [
        (Box(name, (tr("this run"),)), *(_own(group, model_id) for group in groups))
        for model_id, name in names.items()
    ]
    if any(group.id in guessing for group in groups):
        rows.append((Box(tr("Guessing")), *(_guess(guessing, group) for group in groups)))
    rows.append((Box(tr("Comparable?")), *map(_how_comparable, references)))
    rows += [
        (Box(model, (tr("published"),)), *(Box(f"{r.published[model]:.1f}") for r in references))
        for model in references[0].published
    ]
    return Table(
        id=table_id,
        title=title,
        columns=(tr("Model"), *(group.title for group in groups)),
        rows=tuple(rows),
        warnings=tuple(_giveaways(guessing, groups)),
        notes=(comparability(),),
    )


def _how_comparable(reference: Reference) -> Box:
    asked = len(reference.group.positions)
    share = tr("{asked:,} of {all:,} questions", asked=asked, all=reference.questions)
    if not asked:
        return Box(tr("No"), (tr("not installed"),))
    if reference.judged:
        return Box(tr("No"), (tr("other judges"), share))
    verdict = tr("Roughly") if asked >= reference.questions else tr("Loosely")
    return Box(verdict, (tr("marked by rule"), share))
