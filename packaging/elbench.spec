# One folder with two programs, which share their libraries. Built by packaging/build.py.
import re
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

HERE = Path(SPECPATH)
ROOT = HERE.parent

# Tools for developers, and optional imports of our libraries that the app never reaches.
UNUSED_MODULES = """
    IPython PyInstaller _pytest hf_xet huggingface_hub hypothesis mypy pytest scipy setuptools tkinter
    PySide6.QtDBus PySide6.QtNetwork PySide6.QtTest PySide6.QtUiTools
    pyqtgraph.examples pyqtgraph.opengl
""".split()
# Qt plug-ins for embedded screens and rare image formats, and the libraries only they load.
UNUSED_FILES = re.compile(
    r"Qt/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|Qt/plugins/platforms/libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|Qt/plugins/imageformats/libq(icns|pdf|tga|tiff|wbmp|webp)"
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


analysis = Analysis(
    [HERE / "launch_cli.py", HERE / "launch_ui.py"],
    pathex=[ROOT],
    hiddenimports=list(own_modules()),
    excludes=UNUSED_MODULES,
    datas=[
        *((ROOT / name, f"elbench_desktop/shipped/{name}") for name in ("configs", "data", "resources")),
        (ROOT / "LICENSE", "."),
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
    used(analysis.binaries),
    used(analysis.datas),
    name="elbench-desktop",
    upx=False,
)
