"""Reading a line of `directions`. A router is parsed, never evaluated."""

import ast
import re
import warnings

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.suites.scenarios.scenario import END, Route

_ROUTERS = {"any_keyword_route": False, "all_keyword_route": True}
_ARGUMENTS = ("keywords", "exists_to", "else_to")
_ROUTER = re.compile(r"router\s*:")
_LONGEST = 10_000


def parse_direction(line: str) -> tuple[str, Route]:
    """The speaker, and where the lesson goes after its turn."""
    speaker, _, target = (part.strip() for part in line.partition("->"))
    if not speaker or not target:
        raise InputError(
            tr("the direction “{line}” must look like “teacher -> student”", line=line[:80])
        )
    if not (prefix := _ROUTER.match(target)):
        return speaker, Route(target)
    try:
        return speaker, _router(target[prefix.end() :].strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(
            tr(
                "the router after “{speaker}” must look like {example}, with straight quotes",
                speaker=speaker,
                example='any_keyword_route(keywords=["goodbye"], exists_to=END, else_to="student")',
            )
        ) from None


def _router(text: str) -> Route:
    if len(text) > _LONGEST:
        raise ValueError
    with warnings.catch_warnings(action="ignore"):  # Python warns of a stray backslash
        call = ast.parse(text, mode="eval").body
    match call:
        case ast.Call(ast.Name(name), args, named) if name in _ROUTERS:
            given = dict(zip(_ARGUMENTS, args, strict=False))
            given |= {one.arg or "": one.value for one in named}
            if len(args) + len(named) == len(_ARGUMENTS) and set(given) == set(_ARGUMENTS):
                keywords, to, otherwise = (given[argument] for argument in _ARGUMENTS)
                return Route(_target(to), _keywords(keywords), _target(otherwise), _ROUTERS[name])
    raise ValueError


def _keywords(node: ast.expr) -> tuple[str, ...]:
    if isinstance(node, ast.List | ast.Tuple) and node.elts:
        return tuple(map(_text, node.elts))
    raise ValueError


def _target(node: ast.expr) -> str:
    return END if isinstance(node, ast.Name) and node.id == END else _text(node)


def _text(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.strip():
        return node.value.encode().decode()  # refuses half of a surrogate pair
    raise ValueError
