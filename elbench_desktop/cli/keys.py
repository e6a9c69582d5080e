"""Getting a key from the user. It is never an argument, which the shell's history would keep."""

import sys
from typing import TYPE_CHECKING

import typer

from elbench_desktop.cli.output import say, warn
from elbench_desktop.core.language import tr

if TYPE_CHECKING:
    from elbench_desktop.app.accounts import Accounts, Vendor


def read_key(vendor: "Vendor") -> str:
    """Typed unseen at a terminal, or one line of a pipe. Empty when none is given."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip()
    if vendor.key_page:
        say(tr("A key is the password for your account. Get one at {page}", page=vendor.key_page))
    question = tr("Paste the key (it stays hidden), or press Enter for none")
    return str(typer.prompt(question, "", hide_input=True, show_default=False)).strip()


def sign_in(accounts: "Accounts") -> bool:
    import asyncio
    import webbrowser

    def open_browser(page: str) -> None:
        say(tr("Finish signing in in your browser. If it does not open, go to {page}", page=page))
        # It blocks for as long as a text browser is open.
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page)

    return asyncio.run(accounts.sign_in_with_openrouter(open_browser))


def say_where_kept(vendor: "Vendor", stored: bool) -> None:
    if stored:
        return say(tr("The key is saved in this computer's password store."))
    return warn(
        tr(
            "This computer has no password store, so the key is forgotten when this command "
            "ends. Put it in the environment variable {variable} instead.",
            variable=vendor.key_variable or tr("that --api-key-env names"),
        )
    )
