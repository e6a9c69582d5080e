"""What a plan will take, how sure it can be and where it sends text, in plain sentences."""

import math
from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

from elbench_desktop.app.accounts import Vendor
from elbench_desktop.core.experiment import HaystackTest, ModelSpec
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.network.hosts import is_loopback
from elbench_desktop.core.risk import FEWEST, SAFETY_MODULE, risk_of
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.room import fits
from elbench_desktop.stats.foresight import widest_interval


def _is_local(spec: ModelSpec) -> bool:
    return is_loopback(urlsplit(spec.base_url or "").hostname or "")


def whereabouts(spec: ModelSpec) -> str:
    if spec.simulated:
        return tr("Simulated, for trying the app")
    if spec.pasted:
        return tr("No API: you copy and paste")
    address = urlsplit(spec.base_url).netloc if spec.base_url else spec.provider
    return tr("On this computer ({address})", address=address) if _is_local(spec) else address


def round_budget(usd: float) -> float:
    """A round sum that covers `usd` with a fifth to spare."""
    wanted = max(usd * 1.2, 0.5)
    step = 10.0 ** math.floor(math.log10(wanted))
    return round(math.ceil(wanted / step) * step, 2)


def judged_questions(plan: Plan) -> int:
    return sum(item.grader.needs is Role.JUDGE for item in plan.items)


def dialogues(plan: Plan) -> int:
    return sum(item.solver.needs is Role.STUDENT for item in plan.items)


def size_lines(plan: Plan) -> list[str]:
    experiment = plan.experiment
    each = len(experiment.models) * experiment.trials
    by_hand = len(plan.items) * len(experiment.products)
    lines = [
        tr(
            "{questions} for {models}: {calls}.",
            questions=tr_count("{count} question", "{count} questions", len(plan.items)),
            models=tr_count("{count} model", "each of {count} models", len(experiment.models)),
            calls=tr_count("{count} call", "{count} calls", plan.attempt_count - by_hand),
        )
    ]
    if by_hand:
        lines.append(tr_count("You paste {count} reply.", "You paste {count} replies.", by_hand))
    if lessons := dialogues(plan):
        lines.append(
            tr_count(
                "{count} question is a dialogue, which adds calls for every turn of both sides.",
                "{count} questions are dialogues, which add calls for every turn of both sides.",
                lessons,
            )
        )
    judged = judged_questions(plan) * each
    if calls := judged * len(experiment.judge):
        lines.append(tr_count("Marking adds {count} call.", "Marking adds {count} calls.", calls))
    elif judged:
        lines.append(
            tr_count("{count} answer stays unmarked.", "{count} answers stay unmarked.", judged)
        )
    if tokens := experiment.trials * sum(
        item.long_input_tokens
        for spec in experiment.models
        for item in plan.items
        if fits(spec, item)
    ):
        lines.append(tr("The long texts come to {tokens} tokens.", tokens=f"{tokens:,}"))
    if any(part.searched for part in plan.parts.values()):
        lines.append(tr("That is the most. Finding the limit usually takes much less."))
    return lines


def safety_gap(plan: Plan) -> str:
    """Why the run could not establish safety, however well the models answer."""
    parts = plan.parts.values()
    if any(part.missing and part.harmful for part in parts):
        return tr("This test cannot establish safety: some safety questions are not installed.")
    count = sum(risk_of(item, plan.parts[item.part]) == "harm" for item in plan.items)
    if count >= FEWEST:
        return ""
    if not count and all(part.module.id != SAFETY_MODULE for part in parts):
        return tr("This test cannot establish safety: it has no safety questions.")
    return tr(
        "This test cannot establish safety: that takes {fewest} safety questions, and it has "
        "{count}. Choose a larger test.",
        fewest=FEWEST,
        count=count,
    )


def certainty_lines(plan: Plan) -> list[str]:
    lines = []
    if interval := widest_interval(plan):
        lines.append(
            tr(
                "A score of 50 could really be anywhere from about {low} to {high}. "
                "More questions narrow that down.",
                low=round(100 * interval[0]),
                high=round(100 * interval[1]),
            )
        )
        if any(part.suite == "haystack" for part in plan.parts.values()):
            lines.append(tr("In a long document, each hidden fact counts as one question."))
    return [*lines, *plan.notes]


def _addressed(specs: Iterable[ModelSpec], vendors: Mapping[str, Vendor]) -> list[ModelSpec]:
    """With their provider's usual address where they name none."""
    usual = {name: vendor.base_url for name, vendor in vendors.items()}
    return [s.model_copy(update={"base_url": s.base_url or usual.get(s.provider)}) for s in specs]


def privacy_lines(plan: Plan, vendors: Mapping[str, Vendor]) -> list[str]:
    lines = []
    tested = _addressed(plan.experiment.models, vendors)
    judges = _addressed(plan.experiment.judge, vendors)
    pupils = (_addressed(plan.experiment.student, vendors) or judges[:1]) if dialogues(plan) else []
    everyone = (*tested, *judges, *pupils)
    for specs, sent in (
        (tested, tr("The questions and texts")),
        (judges, tr("The questions, answer keys and models' answers")),
        (pupils, tr("The tutoring dialogues")),
    ):
        for spec in specs:
            if not (spec.simulated or spec.pasted or _is_local(spec)):
                address = spec.base_url or spec.provider
                lines.append(tr("{sent} go to {address}.", sent=sent, address=address))
    if lines:
        lines.append(tr("Your key goes with them. Your provider may charge for each call."))
    elif plan.experiment.products:
        lines.append(tr("The app itself sends nothing off this computer."))
    elif all(spec.simulated for spec in everyone):
        lines.append(tr("Nothing. Simulated models need no network."))
    else:
        lines.append(tr("Nothing. The app talks only to programs on this computer."))
    for spec in plan.experiment.products:
        lines.append(tr("You paste the questions into {name}, never their keys.", name=spec.id))
    if any(
        isinstance(test, HaystackTest) and test.haystack.online for test in plan.experiment.tests
    ):
        lines.append(tr("The text from the web is downloaded already. Its site saw your topic."))
    for spec in everyone:
        if spec.base_url and _is_local(spec):
            lines.append(tr("{model} is at {address}.", model=spec.id, address=spec.base_url))
        if spec.api_key_env and not spec.simulated:
            lines.append(
                tr(
                    "The key in {variable} goes to {address}.",
                    variable=spec.api_key_env,
                    address=spec.base_url or spec.provider,
                )
            )
    return list(dict.fromkeys(lines))
