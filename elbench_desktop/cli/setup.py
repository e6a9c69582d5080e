"""`elbench setup`: from no key to a tested model, by questions."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from elbench_desktop.cli.consent import agrees, confirm_keys
from elbench_desktop.cli.keys import read_key, say_where_kept, sign_in
from elbench_desktop.cli.model_lists import matching, pull_watched, say_offered
from elbench_desktop.cli.output import say, say_table, warn
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.language import tr, tr_title

if TYPE_CHECKING:
    from elbench_desktop.app.accounts import Accounts
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import ModelSpec
    from elbench_desktop.core.models import ListedModel

_SHOWN = 20


def setup() -> None:
    """Add a provider, its key and a model, step by step."""
    from elbench_desktop.app.workspace import Workspace

    if not sys.stdin.isatty():
        raise InputError(
            tr("Setup asks questions, so it needs a terminal. In a script: elbench models add")
        )
    with Workspace() as workspace:
        while True:
            try:
                _add_model(workspace)
                again = tr("Add another model?")
            except UserError as error:
                warn(str(error))
                again = tr("No model was added. Try again?")
            if not agrees(again):
                return


def _add_model(workspace: "Workspace") -> None:
    import asyncio

    from elbench_desktop.app.accounts import any_model_of

    accounts = workspace.accounts
    provider = _provider(accounts)
    vendor = accounts.vendor(provider)
    address = _ask(tr("Its address"), vendor.base_url or "")
    base_url = None if address == vendor.base_url else address
    key = _key(accounts, provider, base_url)
    if not key:
        confirm_keys(workspace, [any_model_of(provider, base_url)], yes=False)
    try:
        offered = asyncio.run(accounts.list_models(provider, base_url, key))
    except UserError as error:  # some servers answer questions and keep no list
        warn(str(error))
        if not agrees(tr("Type a model's name anyway?")):
            raise UserError(tr("Nothing was saved.")) from None
        offered = ()
    model = _model(offered)
    if provider == "ollama" and model not in offered and agrees(tr("Download it now?")):
        pull_watched(workspace, base_url, model.id)
    spec = accounts.to_save(provider, base_url, model)
    say(asyncio.run(accounts.test_model(spec, key)))
    if key:
        say_where_kept(vendor, accounts.save_key(provider, key, base_url))
    workspace.models.add(_with_facts(spec, model, free=vendor.local))
    say(tr("Saved {model}. Use it with: elbench run --model-id {model}", model=spec.id))


def _provider(accounts: "Accounts") -> str:
    table = accounts.vendors()
    numbered = {str(number): name for number, name in enumerate(table, 1)}
    say_table(
        ("", tr("Provider"), ""), ((n, p, tr_title(table[p].title)) for n, p in numbered.items())
    )
    answer = _ask(tr("Which provider? Give its number or name")).lower()
    return numbered.get(answer, answer)


def _key(accounts: "Accounts", provider: str, base_url: str | None) -> str | None:
    """A newly pasted one, which is saved only once it has worked."""
    vendor = accounts.vendor(provider)
    if vendor.local or (
        accounts.has_key(provider, base_url) and not agrees(tr("Replace its key?"))
    ):
        return None
    if provider == "openrouter" and not base_url and agrees(tr("Sign in with your browser?")):
        say_where_kept(vendor, sign_in(accounts))
        return None
    return read_key(vendor) or None


def _model(offered: Sequence["ListedModel"]) -> "ListedModel":
    from elbench_desktop.core.models import ListedModel

    found = offered
    while True:
        if found:
            say_offered(found[:_SHOWN])
        if len(found) > _SHOWN:
            say(tr("And {count} more.", count=len(found) - _SHOWN))
        answer = _ask(tr("Type a model's name, or words to search for"))
        if chosen := next((model for model in offered if model.id == answer), None):
            return chosen
        found = matching(offered, answer)
        if not found and (not offered or agrees(tr("It is not listed. Use that name anyway?"))):
            return ListedModel(answer)


def _with_facts(spec: "ModelSpec", listed: "ListedModel", *, free: bool) -> "ModelSpec":
    """Asks for what nobody has published, until the answers can be used."""
    from elbench_desktop.app.fields import validated

    while True:
        facts: dict[str, object] = {}
        question = tr("How many tokens can it read? Enter if unknown")
        if not listed.context_window and (window := _ask(question, "")):
            facts["context_window"] = window
        question = tr("USD per million input tokens? Enter if unknown")
        if not (listed.price or free) and (paid := _ask(question, "")):
            facts["price"] = {"input": paid, "output": _ask(tr("USD per million output tokens?"))}
        try:
            return validated(type(spec), dict(spec) | facts)
        except InputError as error:
            warn(str(error))


def _ask(question: str, default: str | None = None) -> str:
    return str(typer.prompt(question, default, show_default=bool(default))).strip()
