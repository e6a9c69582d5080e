"""Asking at the terminal before an environment variable goes to an unusual address."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.output import warn
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.consent import Called
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.runs import Plan

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def confirm_keys(workspace: "Workspace", called: "Called", yes: bool) -> None:
    """`--yes` agrees for this command; an answer at the terminal is remembered."""
    from elbench_desktop.app.accounts import NoConsentError

    for consent in workspace.accounts.consents_needed(called):
        if not (yes or agrees(consent.question)):
            raise NoConsentError(consent)
        workspace.accounts.grant([consent], remember=not yes)


def confirms_personal_data(plan: "Plan") -> bool:
    from elbench_desktop.app.consent import personal_data_question

    question = personal_data_question(plan)
    return bool(question) and agrees(question)


def agrees(question: str) -> bool:
    """No, when there is nobody to ask."""
    if not sys.stdin.isatty():
        return False
    warn(question)
    return typer.confirm(tr("Your answer"), err=True)
