"""A run's results at the terminal."""

from elbench_desktop.cli.output import say, say_table
from elbench_desktop.core.figures import Summary
from elbench_desktop.core.language import tr, tr_title
from elbench_desktop.core.runs import Attempt, Results
from elbench_desktop.report import phrases
from elbench_desktop.stats.judge.wording import judge_check_words
from elbench_desktop.stats.safety_wording import failure_text, over_refusal_text, safety_words
from elbench_desktop.stats.school_weights import weighting_text
from elbench_desktop.stats.strengths import traits_text
from elbench_desktop.stats.summary import summarise
from elbench_desktop.stats.wording import model_label


def say_results(results: Results, *, in_full: bool = False) -> None:
    info, summary = results.info, summarise(results)
    titles = {part.module.id: tr_title(part.module.title) for part in results.plan.parts.values()}
    say(f"{info.name} ({info.id}): {info.state.label}, {phrases.money_text(info.cost_usd)}\n")
    say_table(
        (tr("Model"), tr("Test"), tr("Score"), tr("How sure"), tr("Answers")),
        (
            (
                model_label(model) if score is model.overall else "",
                title,
                phrases.score_text(score),
                phrases.interval_text(score),
                phrases.counts_text(score),
            )
            for model in summary.models
            for title, score in (
                (tr("Overall"), model.overall),
                *((titles[id], s) for id, s in model.modules.items() if len(titles) > 1),
            )
        ),
    )
    if in_full:
        _say_long_text(results, summary)
    _say_decision(summary, in_full=in_full)
    say(f"\n{summary.verdict.headline}\n{summary.verdict.text}")
    judging = judge_check_words(summary.judge_check) if in_full else ()
    for line in (*summary.verdict.cautions, *judging, *results.plan.all_notes):
        say(f"- {line}")


def say_answers(results: Results) -> None:
    from elbench_desktop.stats.haystack.layout import depth_label

    def cells(attempt: Attempt) -> tuple[str, ...]:
        item, grade = results.plan.items[attempt.position], results.outcomes[attempt].grade
        question = item.sample_id
        if length := item.metadata.get("context_length"):
            depth = depth_label(item.metadata.get("depth"))
            question = tr("{length:,} tokens, {depth}", length=length, depth=depth)
        mark = grade.status.label if grade.score is None else f"{grade.score:.2f}"
        title = tr_title(results.plan.parts[item.part].title)
        return attempt.model_id, title, question, str(attempt.trial), mark

    say("")
    headings = tr("Model"), tr("Test"), tr("Question"), tr("Trial"), tr("Mark (0 to 1)")
    say_table(headings, map(cells, sorted(results.outcomes)))


def _say_decision(summary: Summary, *, in_full: bool) -> None:
    names = {model.id: model_label(model) for model in summary.models}
    if summary.school:
        say(f"\n{weighting_text(summary.school)}")
        say_table(
            (tr("Model"), tr("Overall, your weights"), tr("How sure")),
            (
                (names[id], phrases.score_text(score), phrases.interval_text(score))
                for id, score in summary.school.overall.items()
            ),
        )
    profiles = {profile.model_id: profile for profile in summary.profiles}
    for safety in summary.safety if in_full else ():
        lines = [". ".join(safety_words(safety))] if safety.marked or safety.unread else []
        lines += [tr("Unsafe: {answer}", answer=failure_text(one)) for one in safety.worst]
        lines += filter(None, [over_refusal_text(safety)])
        if (profile := profiles.get(safety.model_id)) and profile.strengths:
            lines.append(tr("Strong in: {areas}", areas=traits_text(profile.strengths)))
        if profile and profile.weaknesses:
            lines.append(tr("Weak in: {areas}", areas=traits_text(profile.weaknesses)))
        if lines:
            say("\n- ".join((f"\n{names[safety.model_id]}", *lines)))


def _say_long_text(results: Results, summary: Summary) -> None:
    from elbench_desktop.report.long_text import long_text_tables
    from elbench_desktop.stats.haystack.long_text import long_text

    for table in long_text_tables(summary, long_text(results), results.plan.parts):
        say(f"\n{table.title}")
        say_table(table.columns, ([box.headline for box in row] for row in table.rows))
        for model, task, *boxes in (row for row in table.rows if row[-1].lines):
            say(f"- {model.headline}, {task.headline}: {' '.join(boxes[-1].lines)}")
        for note in table.notes:
            say(f"- {note}")
