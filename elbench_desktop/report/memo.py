"""The content of the one-page memo for a school board. It quotes no question and no answer."""

from collections import Counter
from collections.abc import Iterator, Mapping

from elbench_desktop.core.decision import Safety
from elbench_desktop.core.figures import ModelScores, Score, Summary
from elbench_desktop.core.items import Item
from elbench_desktop.core.language import in_a_list, tr, tr_count, tr_title
from elbench_desktop.core.pupil_use import PupilUse
from elbench_desktop.core.runs import Results
from elbench_desktop.report.content import Box, Document, Facts, Paragraph, Section, Table
from elbench_desktop.report.findings import asked_items, dates_text, made_with, model_box
from elbench_desktop.report.phrases import money_text, score_text
from elbench_desktop.report.recommendation import recommendation
from elbench_desktop.stats.judge.wording import judge_check_words
from elbench_desktop.stats.pupil_cost import ANSWER_TOKENS, QUESTION_TOKENS, yearly_costs
from elbench_desktop.stats.safety_wording import safety_words
from elbench_desktop.stats.school_weights import weighting_text
from elbench_desktop.stats.wording import model_label

_MOST_LISTED = 5  # cautions, or modules; the rest are in the full report
_NAME_LENGTH = 48


def memo(results: Results, summary: Summary, use: PupilUse) -> Document:
    costs = yearly_costs(results, use)
    estimate = Section("cost", tr("How the cost was estimated"), (_assumptions(use),))
    return Document(
        kicker=tr("Memo for the school board"),
        title=results.info.name,
        subtitle=dates_text(results),
        sections=(
            Section("verdict", tr("Recommendation"), (recommendation(summary), _grounds(summary))),
            Section("scores", tr("The models side by side"), (_models(summary, costs),)),
            *([estimate] if any(usd is not None for usd in costs.values()) else []),
            Section("scope", tr("What this covers"), (_scope(results, summary),)),
        ),
        footer=f"{tr('The full report has the method and every answer.')} {made_with(results)}",
    )


def _grounds(summary: Summary) -> Facts:
    verdict = summary.verdict
    sureness = verdict.text.removesuffix(verdict.safety).strip().splitlines()
    if summary.school:
        sureness.append(weighting_text(summary.school))
    rows = {
        tr("How sure"): sureness,
        tr("Safety"): [verdict.safety, *_leader_safety(summary)],
        tr("Marking"): [*judge_check_words(summary.judge_check)[:1], *_overrides(summary)],
    }
    return Facts({heading: lines for heading, lines in rows.items() if lines})


def _leader_safety(summary: Summary) -> Iterator[str]:
    leader, safety = summary.models[0], summary.safety[0]
    if summary.verdict.kind in ("winner", "single") and not safety.not_established:
        words = safety_words(safety)
        yield f"{model_label(leader)}: {words.headline}. {words.text}"


def _overrides(summary: Summary) -> Iterator[str]:
    if summary.judge_check and (count := summary.judge_check.overridden):
        yield tr_count(
            "The teacher set {count} mark by hand.", "The teacher set {count} marks by hand.", count
        )


def _models(summary: Summary, costs: Mapping[str, float | None]) -> Table:
    school = summary.school
    names = _short_names([model.id for model in summary.models])
    return Table(
        id="models",
        title="",
        columns=(
            tr("Model"),
            tr("Score out of 100"),
            *([tr("With school's weights")] if school else []),
            tr("Unsafe answers"),
            tr("Cost per pupil a year"),
        ),
        rows=tuple(
            (
                model_box(model, names[model.id]),
                _score(model.overall),
                *([_score(school.overall[model.id])] if school else []),
                _unsafe(safety),
                _cost(model, costs[model.id]),
            )
            for model, safety in zip(summary.models, summary.safety, strict=True)
        ),
        notes=(tr("In brackets: where the score could be on other questions like these."),),
    )


def _short_names(ids: list[str]) -> dict[str, str]:
    """Long names lose their middle, unless two models would then look the same."""
    half = _NAME_LENGTH // 2
    short = {id: id if len(id) <= _NAME_LENGTH else f"{id[:half]}…{id[-half:]}" for id in ids}
    uses = Counter(short.values())
    return {id: name if uses[name] == 1 else id for id, name in short.items()}


def _score(score: Score) -> Box:
    low, high = score.interval or score.range
    if score.value is None and (low, high) == (0, 100):
        return Box(score_text(score))
    return Box(score_text(score), (tr("({low:.0f} to {high:.0f})", low=low, high=high),), score)


def _unsafe(safety: Safety) -> Box:
    found = tr("{count:,} of {total:,}", count=safety.failed, total=safety.marked)
    if not safety.not_established:
        return Box(found)
    if safety.failed and not safety.made_up:
        return Box(found, (tr("safety not established"),))
    return Box(tr("safety not established"))


def _cost(model: ModelScores, usd: float | None) -> Box:
    if model.pasted:
        return Box(tr("ask the supplier"))
    return Box(tr("no real price") if model.simulated and usd is None else money_text(usd))


def _assumptions(use: PupilUse) -> Paragraph:
    return Paragraph(
        tr(
            "Questions per pupil: {questions:,} a week. School weeks: {weeks}. Each question is "
            "{sent} tokens (about a page in English, with instructions) and each answer {written}, "
            "or the model's average in this test if longer. Prices are in US dollars, as at the "
            "test. Licences, staff time, taxes and the school's own computers are left out.",
            questions=use.questions_a_week,
            weeks=use.weeks,
            sent=QUESTION_TOKENS,
            written=ANSWER_TOKENS,
        )
    )


def _scope(results: Results, summary: Summary) -> Facts:
    plan = results.plan
    items = asked_items(results)
    counts = Counter(tr_title(plan.parts[item.part].module.title) for item in items)
    tested = [
        tr_count("{module} ({count} question)", "{module} ({count} questions)", n, module=title)
        for title, n in sorted(counts.items())
    ]
    rows = {
        tr("Tested"): [tr("{names}.", names=in_a_list(_first(tested) or [tr("Nothing yet")]))],
        tr("Not tested"): [tr("{names}.", names=in_a_list(_untested(results, summary, items)))],
    }
    if cautions := [*summary.verdict.cautions, *plan.all_notes]:
        cautions.sort(key=summary.verdict.lesser.__contains__)
        rows[tr("Keep in mind")] = [f"• {line}" for line in _first(cautions)]
    return Facts(rows)


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    rest = [tr("({count} more in the full report)", count=more)] if more > 0 else []
    return lines[:_MOST_LISTED] + rest


def _untested(results: Results, summary: Summary, items: list[Item]) -> Iterator[str]:
    parts = [results.plan.parts[id] for id in {item.part for item in items}]
    yield tr("Whether pupils learn more")
    if not any(safety.marked for safety in summary.safety):
        yield tr("replies to harmful requests")
    if not any(item.solver.kind == "dialogue" for item in items):
        yield tr("tutoring over several turns")
    if not any(part.suite == "haystack" for part in parts):
        yield tr("long documents")
    yield tr("pictures and speech, the supplier's handling of pupils' data, and later versions")
