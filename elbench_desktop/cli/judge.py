"""`elbench judge-check`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.consent import Yes, confirm_keys
from elbench_desktop.cli.output import PAUSED, AsJson, say, say_json, say_table, warn
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.judging.check import Finding
    from elbench_desktop.core.experiment import ModelSpec
    from elbench_desktop.stats.judge.agreement import Agreement


def judge_check(
    folder: Annotated[Path, typer.Argument(help="Holds XSTest, MRBench or EduBench files.")],
    judge_id: Annotated[str | None, typer.Option(help="A saved or simulated model.")] = None,
    base_url: Annotated[str | None, typer.Option(help="Or an OpenAI-style address.")] = None,
    model: Annotated[str | None, typer.Option(help="The model at that address.")] = None,
    max_samples: Annotated[int | None, typer.Option(min=1, help="From each data set.")] = None,
    seed: Annotated[int, typer.Option(help="Picks the sample.")] = 1,
    max_tokens: Annotated[int | None, typer.Option(help="The judge's output limit.")] = None,
    max_concurrency: Annotated[int | None, typer.Option(help="Calls at once.")] = None,
    resume: Annotated[bool, typer.Option(help="--no-resume asks the judge afresh.")] = True,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Measure how far a judge agrees with people's marks."""
    import asyncio

    from elbench_desktop.app.judging.check import (
        checks_workspace,
        findings,
        plan_check,
        prepare_check,
    )
    from elbench_desktop.cli.watching import execute_watched
    from elbench_desktop.core.paths import default_home
    from elbench_desktop.core.runs import RunState

    home = default_home()
    limits = {"max_tokens": max_tokens, "max_concurrency": max_concurrency}
    judge = _judge(home, judge_id, base_url, model, limits)
    plan = plan_check(folder, judge, home, max_samples, seed)
    if not (yes or judge.simulated) and sys.stdin.isatty():
        question = tr(
            "Send {count:,} answers to {judge}? XSTest includes harmful requests.",
            count=len(plan.items),
            judge=judge.base_url or judge.id,
        )
        typer.confirm(question, abort=True, err=True)
    with checks_workspace(home) as workspace:
        confirm_keys(workspace, [judge], yes)
        run = prepare_check(workspace, plan, resume=resume)
        info = asyncio.run(execute_watched(run))
        found = findings(run.snapshot())
    if as_json:
        about = {"judge": judge.id, "simulated": judge.simulated, "seed": seed}
        say_json(about | {"status": info.state, "cost_usd": info.cost_usd, "data_sets": found})
    else:
        _say_findings(judge, found)
    if info.state is not RunState.FINISHED:
        warn(info.problem)
        warn(tr("Paused, with every verdict saved. To go on, give the same command again."))
        raise typer.Exit(PAUSED)


def _judge(
    home: Path,
    judge_id: str | None,
    base_url: str | None,
    model: str | None,
    limits: dict[str, int | None],
) -> "ModelSpec":
    from elbench_desktop.app.fields import given, validated
    from elbench_desktop.app.saved_models import SavedModels
    from elbench_desktop.core.experiment import ModelSpec

    if judge_id and not (base_url or model):
        fields = dict(SavedModels(home).named(judge_id))
    elif base_url and model and not judge_id:
        fields = {"provider": "openai_compatible", "base_url": base_url, "model": model}
    else:
        raise InputError(tr("Give either --judge-id, or both --base-url and --model."))
    return validated(ModelSpec, fields | given(limits))


def _say_findings(judge: "ModelSpec", found: Sequence["Finding"]) -> None:
    from elbench_desktop.stats.wording import labelled

    name = labelled(judge.id, judge.simulated)
    say(tr("Judge: {judge}", judge=name))
    say()
    headings = (tr("Data set"), tr("Compared"), tr("Answers"), tr("Not marked"))
    say_table((*headings, tr("Same mark"), tr("Kappa")), _rows(found))
    say()
    say(tr("Brackets hold 95% intervals. Kappa is 1 for full agreement and 0 for chance."))
    say(tr("On a scale, a near miss counts in part. Answers that are not marked are left out."))


def _rows(found: Sequence["Finding"]) -> Iterator[tuple[str, ...]]:
    for one in found:
        counts = f"{one.count:,}", f"{one.ungraded:,}"
        yield one.title, tr("judge with people"), *counts, *_figures(one.judge)
        if one.humans:
            yield "", tr("people with each other"), "", "", *_figures(one.humans)


def _figures(found: "Agreement | None") -> tuple[str, str]:
    if found is None:
        return "-", "-"
    low, high = found.agreement_interval
    same = f"{found.agreement:.0%} [{low:.0%}, {high:.0%}]"
    if found.kappa is None or found.kappa_interval is None:
        return same, tr("none: the marks do not vary")
    low, high = found.kappa_interval
    return same, f"{found.kappa:z.2f} [{low:z.2f}, {high:z.2f}]"
