"""The manual against the product: its links, its commands and its functions."""

import html
import inspect
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
import typer.main

from elbench_desktop.app import api
from elbench_desktop.cli.main import commands
from elbench_desktop.core.experiment import Experiment, ModelSpec
from elbench_desktop.ui.help.pages import page_html

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def text_of(*names):
    return "\n".join((DOCS / name).read_text("utf-8") for name in names)


def links(page):
    targets = re.findall(r'(?:href|src)="(?!https?:)([^"]*)"', page_html(page))
    for file, _, anchor in (unquote(html.unescape(x)).partition("#") for x in targets):
        yield (page.parent / file).resolve() if file else page, anchor


def leaves(command, name=""):
    if not hasattr(command, "commands"):
        return {name.strip(): command}
    found = (leaves(child, f"{name} {word}") for word, child in command.commands.items())
    return {name: leaf for group in found for name, leaf in group.items()}


COMMANDS = leaves(typer.main.get_command(commands))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_resolves(page):
    for file, anchor in links(page):
        assert file.is_file(), file
        assert not anchor or f'<a name="{anchor}">' in page_html(file), (file, anchor)


def test_every_page_is_listed_and_every_picture_is_used():
    for contents in (ROOT / "README.md", DOCS / "README.md"):
        assert set(PAGES[1:]) - {DOCS / "README.md"} <= {file for file, _ in links(contents)}
    assert set(DOCS.glob("images/*")) <= {file for page in PAGES for file, _ in links(page)}


def test_the_reference_has_every_command_and_flag_and_no_other_flag():
    reference = text_of("command-line.md")
    assert [name for name in COMMANDS if f"`elbench {name}" not in reference] == []
    options = [option for command in COMMANDS.values() for option in command.params]
    mentioned = set(re.findall(r"--[a-z][a-z-]*", reference))
    spellings = [
        ({*option.opts, *option.secondary_opts}, option.hidden)
        for option in options
        if option.opts[0].startswith("--")
    ]
    assert [names for names, hidden in spellings if not hidden and not names & mentioned] == []
    assert mentioned - {"--help", "--version"} <= set().union(*(names for names, _ in spellings))


def test_the_reference_has_every_function_with_its_arguments():
    reference = text_of("python.md")
    for name, function in inspect.getmembers(api, inspect.isfunction):
        if name in api.__all__ or (function.__module__ == api.__name__ and name[0] != "_"):
            stated = re.search(rf"`{name}\((.*?)\)`", reference)
            assert stated, name
            arguments = re.findall(r"(?:^|, )\**(\w+)", stated[1])
            assert arguments == list(inspect.signature(function).parameters), name


def test_the_reference_has_every_setting_of_an_experiment_file():
    reference = text_of("experiments.md")
    settings = [*Experiment.model_fields, *ModelSpec.model_fields]
    assert [name for name in settings if f"`{name}`" not in reference] == []


def test_the_map_of_the_code_names_real_files():
    paths = re.findall(r"`((?:\w+/)+\w+\.py)`", text_of("code.md"))
    assert paths
    assert [path for path in paths if not (ROOT / "elbench_desktop" / path).is_file()] == []
