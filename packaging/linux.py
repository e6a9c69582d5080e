"""The Debian package, and an archive that runs from wherever it is unpacked."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from icons import SVG
from product import (
    COMMAND,
    FILE_KIND,
    FILE_SUFFIX,
    MIME_TYPE,
    NAME,
    PACKAGE,
    PUBLISHER,
    ROOT,
    SUMMARY,
    VERSION,
)

_DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment={SUMMARY}
Comment[zh_CN]=了解哪个 AI 模型可以放心给学生使用
Exec={PACKAGE} %f
Icon={PACKAGE}
Terminal=false
Categories=Education;
MimeType={MIME_TYPE};
StartupWMClass={NAME}
"""
_FILE_TYPE = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>{FILE_KIND}</comment>
    <comment xml:lang="zh_CN">ELBench 实验</comment>
    <sub-class-of type="application/zip"/>
    <icon name="{PACKAGE}"/>
    <glob pattern="*{FILE_SUFFIX}"/>
  </mime-type>
</mime-info>
"""
# Needed, though no library names them. Their triggers register the icon and the file type.
_ALSO_NEEDED = ("ca-certificates", "desktop-file-utils", "hicolor-icon-theme", "shared-mime-info")
_RECOMMENDED = "fonts-noto-cjk | fonts-wqy-microhei, gnome-keyring | kwalletmanager, xdg-utils"


def package(bundle: Path, work: Path, output: Path) -> list[Path]:
    os.umask(0o022)
    _strip(bundle)
    subprocess.run(["chmod", "-R", "u+w,go=rX", bundle], check=True)
    files = [_deb(bundle, work, output), _archive(bundle, output)]
    if key := os.environ.get("ELBENCH_GPG_KEY"):
        for file in files:
            _output("gpg", "--batch", "--yes", "--local-user", key, "--armor", "-b", file)
    return files


def owners(files: Iterable[Path]) -> list[str]:
    """The Debian packages that these system files came from."""
    # dpkg knows a library as /lib/... or as /usr/lib/..., whichever its package said.
    patterns = [f"*/{file.parent.name}/{file.name}" for file in files]
    found = _output("dpkg-query", "--search", *patterns) if patterns else ""
    return sorted(set(re.findall(r"^([a-z0-9.+-]+)(?::\w+)?: ", found, re.MULTILINE)))


def needed(binaries: Iterable[Path]) -> set[str]:
    """The names of the libraries that these files load themselves."""
    return set(re.findall(r"\(NEEDED\).*\[(.+)]", _output("readelf", "--dynamic", *binaries)))


def _strip(bundle: Path) -> None:
    """Not NumPy's libraries, which were patched after linking, and which `strip` damages."""
    for file in _libraries(bundle):
        name = file.relative_to(bundle).as_posix()
        if "numpy" not in name and ".debug_info" in _output("readelf", "--sections", file):
            _output("strip", "--strip-debug", file)


def _deb(bundle: Path, work: Path, output: Path) -> Path:
    tree = work / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(bundle, tree / "opt" / PACKAGE, symlinks=True)
    (tree / "usr/bin").mkdir(parents=True)
    for program in (COMMAND, PACKAGE):
        (tree / "usr/bin" / program).symlink_to(f"/opt/{PACKAGE}/{program}")
    architecture = _output("dpkg", "--print-architecture").strip()
    contents = {
        f"usr/share/applications/{PACKAGE}.desktop": _DESKTOP_ENTRY.encode(),
        f"usr/share/mime/packages/{PACKAGE}.xml": _FILE_TYPE.encode(),
        f"usr/share/icons/hicolor/scalable/apps/{PACKAGE}.svg": SVG.read_bytes(),
        f"usr/share/icons/hicolor/256x256/apps/{PACKAGE}.png": (work / "app.png").read_bytes(),
        f"usr/share/doc/{PACKAGE}/copyright": (ROOT / "LICENSE").read_bytes(),
        "DEBIAN/control": _control(bundle, architecture).encode(),
    }
    for name, content in contents.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(content)
    deb = output / f"{PACKAGE}_{VERSION}_{architecture}.deb"
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, deb)
    return deb


def _control(bundle: Path, architecture: str) -> str:
    return f"""\
Package: {PACKAGE}
Version: {VERSION}
Architecture: {architecture}
Maintainer: {PUBLISHER}
Installed-Size: {sum(file.stat().st_size for file in _files(bundle)) // 1024}
Depends: {", ".join(_dependencies(bundle))}
Recommends: {_RECOMMENDED}
Section: education
Priority: optional
Description: {SUMMARY}
 Compares AI models on safety, teaching, subject knowledge and long documents,
 or on a teacher's own questions, and says how sure the result is.
"""


def _dependencies(bundle: Path) -> list[str]:
    """The package of each library that the bundle loads and does not hold."""
    outside = needed([bundle / COMMAND, *_libraries(bundle)]) - {
        file.name for file in bundle.rglob("*")
    }
    folder = Path(f"{platform.machine()}-linux-gnu")
    packages = {*owners(folder / name for name in outside), *_ALSO_NEEDED} - {"libc6"}
    return [f"libc6 (>= {platform.libc_ver()[1]})", *sorted(packages)]


def _archive(bundle: Path, output: Path) -> Path:
    archive = output / f"{PACKAGE}-{VERSION}-linux-{platform.machine()}.tar.xz"
    options = ["--owner=0", "--group=0", "--use-compress-program=xz -3 --threads=0"]
    _output("tar", "--create", *options, "--file", archive, "-C", bundle.parent, bundle.name)
    return archive


def _libraries(folder: Path) -> list[Path]:
    return [file for file in _files(folder) if ".so" in file.suffixes]


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


def _output(*command: str | Path) -> str:
    plain = os.environ | {"LC_ALL": "C"}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=plain).stdout
