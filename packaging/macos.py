"""The .app in a disk image. With a certificate both are signed, and with a profile notarised."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from product import FILE_KIND, FILE_SUFFIX, MIME_TYPE, NAME, PACKAGE, PUBLISHER, VERSION

APP = f"{NAME}.app"
IDENTIFIER = "org.elbench.desktop"
_DOCUMENT = f"{IDENTIFIER}.experiment"


def signing_identity() -> str | None:
    """PyInstaller signs every binary with it, for the hardened runtime; without it, ad hoc."""
    return os.environ.get("ELBENCH_MACOS_IDENTITY") or None


def info_plist() -> dict[str, object]:
    return {
        "CFBundleExecutable": PACKAGE,
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "CFBundleLocalizations": ["en", "zh-Hans"],
        "LSApplicationCategoryType": "public.app-category.education",
        "LSBackgroundOnly": False,  # PyInstaller sets it when a bundle holds a console program
        "LSMinimumSystemVersion": "14.0",
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": f"{PUBLISHER}. MIT licence.",
        "NSLocalNetworkUsageDescription": "To reach the AI models that you add on your network.",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": FILE_KIND,
                "CFBundleTypeRole": "Viewer",
                "CFBundleTypeIconFile": "app.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [_DOCUMENT],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _DOCUMENT,
                "UTTypeDescription": FILE_KIND,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [FILE_SUFFIX.removeprefix(".")],
                    "public.mime-type": [MIME_TYPE],
                },
            }
        ],
    }


def package(bundle: Path, work: Path, output: Path) -> list[Path]:
    contents = work / "dmg"
    shutil.rmtree(contents, ignore_errors=True)
    contents.mkdir(parents=True)
    app = contents / APP
    _run("ditto", bundle.with_name(APP), app)  # keeps links and signatures
    _run("codesign", "--verify", "--deep", "--strict", app)
    (contents / "Applications").symlink_to("/Applications")

    identity = signing_identity()
    profile = identity and os.environ.get("ELBENCH_MACOS_NOTARY_PROFILE")
    if profile:  # with a ticket of its own, the app also opens offline once it is copied
        _run("ditto", "-c", "-k", "--keepParent", app, work / "app.zip")
        _notarise(work / "app.zip", app, profile)
    image = output / f"{PACKAGE}-{VERSION}-macos-{platform.machine()}.dmg"
    options = ["-ov", "-volname", NAME, "-fs", "HFS+", "-format", "ULMO"]
    _run("hdiutil", "create", *options, "-srcfolder", contents, image)
    if identity:
        _run("codesign", "--sign", identity, "--timestamp", image)
    if profile:
        _notarise(image, image, profile)
    return [image]


def _notarise(upload: Path, stapled: Path, profile: str) -> None:
    options = ["--keychain-profile", profile, "--wait", "--output-format", "json"]
    answer = json.loads(_run("xcrun", "notarytool", "submit", upload, *options))
    if answer["status"] != "Accepted":  # the exit status does not tell
        sys.exit(f"Apple refused {upload.name}. To see why: xcrun notarytool log {answer['id']}")
    _run("xcrun", "stapler", "staple", stapled)


def _run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
