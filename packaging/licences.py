"""The licences of everything that a bundle holds, as one text."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

from product import HERE, NAME, ROOT

FILE = "THIRD-PARTY-LICENCES.txt"
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".so", ".pyd")
_RULE = "=" * 78


def licences(bundled: Iterable[str]) -> str:
    """`bundled` is where each of the bundle's files came from."""
    sources = {Path(source) for source in bundled}
    packages = {
        f"{package.name} {package.version}": _terms(package)
        for package in distributions()
        if package.name != "elbench-desktop"
        and any(Path(package.locate_file(file)) in sources for file in package.files or ())
    }
    sections = {
        NAME: _read(ROOT / "LICENSE"),
        **{path.stem: _read(path) for path in sorted((HERE / "notices").glob("*.txt"))},
        f"Python {platform.python_version()}": _python_terms(),
        **dict(sorted(packages.items(), key=lambda pair: pair[0].lower())),
        **_system_libraries(sources),
    }
    return "".join(f"{_RULE}\n{name}\n{_RULE}\n{text}\n\n" for name, text in sections.items())


def _terms(package: Distribution) -> str:
    fields = ("License-Expression", "License", "Home-page", "Project-URL")
    lines = [value for field in fields for value in package.metadata.get_all(field, ())]
    lines += [kind for kind in package.metadata.get_all("Classifier", ()) if "License ::" in kind]
    texts = (
        _read(Path(package.locate_file(file)))
        for file in package.files or ()
        if _NOTICE.search(str(file)) and file.suffix not in _CODE
    )
    return "\n\n".join(["\n".join(lines), *dict.fromkeys(texts)])


def _python_terms() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    found = (path for folder in folders for path in Path(folder).glob("LICENSE*.txt"))
    return "\n\n".join(map(_read, found)) or "https://docs.python.org/3/license.html"


def _system_libraries(sources: set[Path]) -> dict[str, str]:
    if sys.platform != "linux":
        return {}
    from linux import owners

    libraries = [path for path in sources if str(path).startswith(("/lib/", "/usr/lib/"))]
    notices = {name: Path("/usr/share/doc", name, "copyright") for name in owners(libraries)}
    return {name: _read(path) for name, path in notices.items() if path.is_file()}


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace").strip()
