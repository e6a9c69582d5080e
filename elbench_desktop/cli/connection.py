"""`elbench connection`: the proxy, the extra certificate, and a check for IT."""

from pathlib import Path
from typing import Annotated

import typer

from elbench_desktop.cli.output import PAUSED, say, warn
from elbench_desktop.core.language import tr
from elbench_desktop.core.paths import default_home

commands = typer.Typer(help="Set up and check a school network.", no_args_is_help=True)


@commands.command()
def check(
    output: Annotated[Path | None, typer.Option(help="Also save the report here.")] = None,
) -> None:
    """Try the servers of your saved models, and the download mirror. No key is sent."""
    import asyncio

    from elbench_desktop.app.connection_check import check_connection

    report = asyncio.run(check_connection(default_home()))
    say(report.text)
    if output:
        report.save(output)
    if not report.works:
        raise typer.Exit(PAUSED)


@commands.command("set")
def change(
    proxy: Annotated[str | None, typer.Option(help='NAME:PORT, or "" for the system\'s.')] = None,
    user: Annotated[str | None, typer.Option(help="The password is then asked for.")] = None,
    direct: Annotated[str | None, typer.Option(help="Servers to reach without the proxy.")] = None,
    certificate: Annotated[Path | None, typer.Option(help="A PEM or DER file to trust.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Forget the earlier settings.")] = False,
) -> None:
    """Change the network settings, and show them."""
    from msgspec.structs import replace

    from elbench_desktop.app.connection_check import describe
    from elbench_desktop.app.fields import given
    from elbench_desktop.core.network import settings as network

    home = default_home()
    settings = network.NetworkSettings() if reset else network.load_settings(home)
    if proxy == "":
        settings = replace(settings, user="", direct="")
    settings = replace(settings, **given({"proxy": proxy, "user": user, "direct": direct}))
    if certificate:
        pem = network.read_certificate(certificate)
        settings = replace(settings, certificate=pem, certificate_name=certificate.name)
    password = typer.prompt(tr("Proxy password"), hide_input=True) if user else ""
    if not network.save_settings(home, settings, password):
        warn(
            tr(
                "This computer has no password store, so the password was not saved. Leave the "
                "proxy unset here, and put it in HTTPS_PROXY as http://USER:PASSWORD@NAME:PORT."
            )
        )
    say(describe(network.load_settings(home)))
