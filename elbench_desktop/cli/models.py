"""`elbench models`."""

from typing import TYPE_CHECKING, Annotated

import typer

from elbench_desktop.cli.consent import Yes, agrees, confirm_keys
from elbench_desktop.cli.keys import read_key, say_where_kept, sign_in
from elbench_desktop.cli.model_lists import matching, pull_watched, say_offered, say_saved
from elbench_desktop.cli.output import BAD_INPUT, AsJson, say, say_json, say_table, warn
from elbench_desktop.core.errors import InputError, UserError
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.workspace import Workspace
    from elbench_desktop.core.experiment import ModelSpec

commands = typer.Typer(help="Add, test and remove models and their keys.", no_args_is_help=True)

Provider = Annotated[str, typer.Argument(help="Such as openai, openrouter or ollama.")]
BaseUrl = Annotated[str | None, typer.Option(help="In place of the provider's usual address.")]
Rate = Annotated[float | None, typer.Option(min=0, help="USD per million tokens.")]


@commands.command("list")
def list_all(
    provider: Annotated[str | None, typer.Argument(help="List what it offers instead.")] = None,
    base_url: BaseUrl = None,
    search: Annotated[str, typer.Option(help="Only names with these words.")] = "",
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """List your models, or a provider's, with prices and how much each can read."""
    import asyncio

    from elbench_desktop.app.accounts import any_model_of
    from elbench_desktop.app.fields import plain
    from elbench_desktop.app.library import has_words

    with _workspace() as workspace:
        if provider:
            confirm_keys(workspace, [any_model_of(provider, base_url)], yes)
            offered = matching(
                asyncio.run(workspace.accounts.list_models(provider, base_url)), search
            )
            if as_json:
                return say_json([plain(vars(model), workspace.home) for model in offered])
            return say_offered(offered)
        saved = [s for s in workspace.accounts.saved_models() if has_words(s.id, search)]
    if as_json:
        return say_json(plain(saved, workspace.home))
    if not saved:
        return say(tr("No models were found. To add one: elbench setup"))
    return say_saved(saved)


@commands.command()
def add(
    provider: Provider,
    model: Annotated[str, typer.Argument(help="As the provider names it.")],
    name: Annotated[str | None, typer.Option("--id", help="The name to show.")] = None,
    base_url: BaseUrl = None,
    context_window: Annotated[int | None, typer.Option(help="Tokens that it can read.")] = None,
    input_price: Rate = None,
    output_price: Rate = None,
    api_key_env: Annotated[str | None, typer.Option(help="The variable with its key.")] = None,
) -> None:
    """Save a model for --model-id and the app. It replaces one with the same name."""
    from elbench_desktop.app.fields import validated
    from elbench_desktop.core.experiment import ModelSpec

    if (input_price is None) != (output_price is None):
        raise InputError(tr("Give both --input-price and --output-price, or neither."))
    fields = {
        "id": name or model,
        "provider": provider,
        "model": model,
        "base_url": base_url,
        "context_window": context_window,
        "price": None if input_price is None else {"input": input_price, "output": output_price},
        "api_key_env": api_key_env,
    }
    spec = validated(ModelSpec, fields)
    with _workspace() as workspace:
        accounts = workspace.accounts
        accounts.address(provider, base_url)  # refuses an unknown provider or a missing address
        workspace.models.add(spec)
        say(tr("Saved {model}.", model=spec.id))
        has_key = api_key_env or accounts.has_key(provider, base_url)
        if accounts.vendor(provider).needs_key and not has_key:
            say(tr("It needs a key: {command}", command=_command("key", spec)))


@commands.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="ID")],
    forget_key: Annotated[
        bool, typer.Option("--forget-key", help="And its key, if no other model uses it.")
    ] = False,
) -> None:
    """Remove a saved model. Its results stay."""
    with _workspace() as workspace:
        spec = workspace.models.named(name)
        if spec not in workspace.models.all():
            raise InputError(tr("{model} is built in, and cannot be removed.", model=name))
        workspace.models.remove(name)
        say(tr("Removed {model}.", model=name))
        if not workspace.accounts.key_is_unused(spec):
            return
        address = workspace.accounts.address(spec.provider, spec.base_url)
        question = tr("No other model uses the key for {address}. Forget it?", address=address)
        if forget_key or agrees(question):
            workspace.accounts.forget_key(spec.provider, spec.base_url)
            say(tr("The key is forgotten."))
        else:
            say(tr("Its key is kept. To forget it: {command}", command=_command("forget", spec)))


@commands.command()
def test(
    names: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None, yes: Yes = False
) -> None:
    """Ask these models, or all of yours, for a few words."""
    import asyncio

    with _workspace() as workspace:
        specs = list(map(workspace.models.named, names)) if names else workspace.models.all()
        if not specs:
            raise InputError(tr("No models were found. To add one: elbench setup"))
        confirm_keys(workspace, specs, yes)
        status = 0
        for spec in specs:
            try:
                say(asyncio.run(workspace.accounts.test_model(spec)))
            except UserError as error:
                warn(f"{spec.id}: {error}")
                status = BAD_INPUT
    raise typer.Exit(status)


@commands.command()
def find() -> None:
    """Look for Ollama, LM Studio, llama.cpp and vLLM running on this computer."""
    import asyncio

    with _workspace() as workspace:
        servers = asyncio.run(workspace.accounts.find_local_servers())
    if not servers:
        return say(tr("No model server was found on this computer. Start one, then try again."))
    rows = (
        (server.provider, name, server.base_url)
        for server in servers
        for name in [model.id for model in server.models] or [tr("(no models yet)")]
    )
    return say_table((tr("Provider"), tr("Model"), tr("Address")), rows)


@commands.command()
def pull(model: str, base_url: BaseUrl = None, yes: Yes = False) -> None:
    """Have Ollama download a model, and save it as one of yours."""
    from elbench_desktop.core.models import ListedModel

    with _workspace() as workspace:
        spec = workspace.accounts.to_save("ollama", base_url, ListedModel(model))
        confirm_keys(workspace, [spec], yes)
        pull_watched(workspace, base_url, model)
        if all(saved.id != model for saved in workspace.models.all()):
            workspace.models.add(spec)
    say(tr("Saved {model}.", model=model))


@commands.command()
def key(provider: Provider, base_url: BaseUrl = None) -> None:
    """Save a key, which is asked for or read from a pipe."""
    with _workspace() as workspace:
        vendor = workspace.accounts.vendor(provider)
        stored = workspace.accounts.save_key(provider, read_key(vendor), base_url)
    say_where_kept(vendor, stored)
    raise typer.Exit(0 if stored else BAD_INPUT)


@commands.command("sign-in")
def sign_in_with_openrouter() -> None:
    """Get and save an OpenRouter key through your browser."""
    with _workspace() as workspace:
        stored = sign_in(workspace.accounts)
        say_where_kept(workspace.accounts.vendor("openrouter"), stored)
    raise typer.Exit(0 if stored else BAD_INPUT)


@commands.command()
def forget(provider: Provider, base_url: BaseUrl = None) -> None:
    """Forget an address's key, and your consent to send variables there."""
    with _workspace() as workspace:
        workspace.accounts.forget_key(provider, base_url)
    say(tr("The key is forgotten."))


def _command(name: str, spec: "ModelSpec") -> str:
    address = f" --base-url {spec.base_url}" if spec.base_url else ""
    return f"elbench models {name} {spec.provider}{address}"


def _workspace() -> "Workspace":
    from elbench_desktop.app.workspace import Workspace

    return Workspace()
