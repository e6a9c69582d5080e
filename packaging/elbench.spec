# One folder with two programs, which share their libraries. Built by packaging/build.py.
import re
import sys
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import icons
import licences
import linux
import macos
import windows
from product import COMMAND, HERE, NAME, PACKAGE, PUBLISHER, ROOT, VERSION

WORK = Path(workpath)
SHIPPED = "elbench_desktop/shipped"

# Tools for developers, and optional imports of our libraries that the app never reaches.
UNUSED_MODULES = """
    IPython PyInstaller _pytest hf_xet huggingface_hub hypothesis lxml mypy playwright py pytest
    readline scipy setuptools tkinter
    onnxruntime.quantization onnxruntime.tools onnxruntime.transformers
    PySide6.QtDBus PySide6.QtNetwork PySide6.QtTest PySide6.QtUiTools
    pyqtgraph.examples pyqtgraph.opengl
""".split()
UNUSED_FILES = re.compile(
    # Qt's plug-ins for embedded screens, rare image formats and GTK, and its unused libraries.
    r"PySide6/(Qt/)?plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|/platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|/imageformats/(lib)?q(icns|pdf|tga|tiff|wbmp|webp)"
    r"|/platformthemes/libqgtk3"
    r"|PySide6/(Qt/)?translations/(?!qtbase_(en|zh))"
    r"|Qt6?(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)"
    r"|virtualkeyboard|opengl32sw"
    # ONNX Runtime's library for C programs. The Python module holds its own copy.
    r"|libonnxruntime\.(so|\d)|onnxruntime\.dll"
    # Every Linux desktop has these, and its drivers, fonts and keyboards need its own versions.
    r"|^lib(stdc\+\+|gcc_s|z|zstd|fontconfig|freetype|dbus-1|X11(-xcb)?|xkbcommon(-x11)?"
    r"|g(lib|thread|io|object|module)-2\.0|xcb-(glx|randr|render|shape|shm|sync|xfixes|xkb))\.so"
)


def own_modules():
    """Named one by one, since registries import some of them only when they are used."""
    for path in sorted((ROOT / "elbench_desktop").rglob("*.py")):
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def used(files):
    return [file for file in files if not UNUSED_FILES.search(Path(file[0]).as_posix())]


def without_orphans(binaries):
    """Drops the Linux system libraries that only the files left out would load."""
    if sys.platform != "linux":
        return binaries
    system = {
        name
        for name, _, kind in binaries
        if kind == "BINARY" and re.fullmatch(r"lib(?!python)[^/]+", name)
    }
    loaded, new = set(), {name for name, _, _ in binaries} - system
    while new:
        loaded |= new
        new = linux.needed([source for name, source, _ in binaries if name in new]) & system - loaded
    return [file for file in binaries if file[0] in loaded]


def origin(name, source):
    """Where a bundled file came from. Compiled modules reach us through the work folder."""
    if name.endswith(".pyc"):
        return Path(sysconfig.get_path("purelib"), name).with_suffix(".py")
    return source


analysis = Analysis(
    [HERE / "launch_cli.py", HERE / "launch_ui.py"],
    pathex=[ROOT],
    # tiktoken imports the package of its plug-ins, which is dropped unless it holds one.
    hiddenimports=[*own_modules(), "tiktoken_ext.openai_public"],
    excludes=UNUSED_MODULES,
    # In archives, each of the two programs holds its own 29 MB of the same modules. On Windows
    # that is the lesser cost: a virus scanner reads every loose file, and NSIS packs the copy away.
    noarchive=sys.platform != "win32",
    datas=[
        *((ROOT / name, f"{SHIPPED}/{name}") for name in ("configs", "data", "docs", "resources")),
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
files = [*without_orphans(used(analysis.binaries)), *used(analysis.datas)]

icons.write_icons(WORK)
bundled = (*files, *analysis.pure, *analysis.scripts)
sources = [origin(name, source) for name, source, _ in bundled if source]
(WORK / licences.FILE).write_text(licences.licences(sources), "utf-8")
files.append((f"{SHIPPED}/{licences.FILE}", str(WORK / licences.FILE), "DATA"))


def system_options(name):
    if sys.platform == "darwin":
        return {"codesign_identity": macos.signing_identity()}
    if sys.platform == "win32":
        return {"icon": str(WORK / "app.ico"), "version": windows.version_details(name)}
    return {}


def program(name, skipped_scripts, console):
    scripts = [script for script in analysis.scripts if not re.search(skipped_scripts, script[0])]
    options = system_options(name)
    return EXE(
        modules, scripts, name=name, console=console, exclude_binaries=True, upx=False, **options
    )


folder = COLLECT(
    # Without Qt's start-up hooks the command line starts sooner and needs no screen libraries.
    program(COMMAND, "launch_ui|pyside|pyqtgraph", console=True),
    program(PACKAGE, "launch_cli", console=False),
    files,
    name=PACKAGE,
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=macos.APP,
        icon=str(WORK / "app.icns"),
        bundle_identifier=macos.IDENTIFIER,
        version=VERSION,
        info_plist=macos.info_plist(),
    )
