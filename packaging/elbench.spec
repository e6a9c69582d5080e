# One folder with two programs, which share their libraries. Built by packaging/build.py.
import re
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent

# Tools for developers, and optional imports of our libraries that the app never reaches.
UNUSED_MODULES = """
    IPython PyInstaller _pytest hf_xet huggingface_hub hypothesis mypy playwright pytest scipy setuptools
    tkinter PySide6.QtDBus PySide6.QtNetwork PySide6.QtTest PySide6.QtUiTools
    pyqtgraph.examples pyqtgraph.opengl
""".split()
# Qt's plug-ins for embedded screens, rare image formats and GTK, and its unused libraries.
UNUSED_FILES = re.compile(
    r"Qt/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|Qt/plugins/platforms/libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|Qt/plugins/imageformats/libq(icns|pdf|tga|tiff|wbmp|webp)"
    r"|Qt/plugins/platformthemes/libqgtk3"
    r"|Qt/translations/(?!qtbase_)"
    r"|libQt6(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)"
    r"|virtualkeyboard"
)


def own_modules():
    """Named one by one, since registries import some of them only when they are used."""
    for path in sorted((ROOT / "elbench_desktop").rglob("*.py")):
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def used(files):
    return [file for file in files if not UNUSED_FILES.search(Path(file[0]).as_posix())]


def without_orphans(binaries):
    """Drops the system libraries that only the files left out would load."""
    system = {
        name
        for name, _, kind in binaries
        if kind == "BINARY" and re.fullmatch(r"lib(?!python)[^/]+", name)
    }
    loaders = [source for name, source, _ in binaries if name not in system]
    loaded = {Path(name).name for source in loaders for name, _ in get_imports(source)}
    return [file for file in binaries if file[0] not in system - loaded]


analysis = Analysis(
    [HERE / "launch_cli.py", HERE / "launch_ui.py"],
    pathex=[ROOT],
    hiddenimports=list(own_modules()),
    excludes=UNUSED_MODULES,
    datas=[
        *(
            (ROOT / name, f"elbench_desktop/shipped/{name}")
            for name in ("configs", "data", "resources")
        ),
        (ROOT / "LICENSE", "."),
        *collect_data_files("font_roboto"),
        *copy_metadata("genai-prices", recursive=True),
        *collect_data_files("langdetect"),
        *collect_data_files("latex2mathml"),
        *collect_data_files("ziafont"),
        *collect_data_files("ziamath", include_py_files=True),
    ],
)
modules = PYZ(analysis.pure)


def program(name, skipped_scripts, console):
    scripts = [script for script in analysis.scripts if not re.search(skipped_scripts, script[0])]
    return EXE(modules, scripts, name=name, console=console, exclude_binaries=True, upx=False)


COLLECT(
    # Without Qt's start-up hooks the command line starts sooner and needs no screen libraries.
    program("elbench", "launch_ui|pyside|pyqtgraph", console=True),
    program("elbench-desktop", "launch_cli", console=False),
    without_orphans(used(analysis.binaries)),
    used(analysis.datas),
    name="elbench-desktop",
    upx=False,
)
