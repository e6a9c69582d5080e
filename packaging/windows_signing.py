"""Signs a Windows program. NSIS runs this file for the installer and for the uninstaller."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from product import NAME


def certificate() -> str:
    """The path of a .pfx file, if one was given."""
    return os.environ.get("ELBENCH_WINDOWS_CERTIFICATE", "")


def sign(program: Path) -> None:
    password = os.environ.get("ELBENCH_WINDOWS_PASSWORD", "")
    clock = os.environ.get("ELBENCH_WINDOWS_TIMESTAMP_URL", "")
    with_tool = _with_signtool if sys.platform == "win32" else _with_osslsigncode
    # Not check=True: its message would quote the command, and signtool's holds the password.
    if with_tool(program, password, clock):
        sys.exit(f"{program.name} could not be signed. Check the certificate and its password.")


def _with_signtool(program: Path, password: str, clock: str) -> int:
    kits = Path(os.environ["PROGRAMFILES(X86)"], "Windows Kits", "10", "bin")
    tool = shutil.which("signtool") or max(kits.glob("*/x64/signtool.exe"), default=None)
    if not tool:
        sys.exit("Signing needs signtool, from the Windows SDK.")
    command = [tool, "sign", "/fd", "SHA256", "/d", NAME, "/f", certificate()]
    command += ["/p", password] if password else []
    command += ["/tr", clock, "/td", "SHA256"] if clock else []
    return subprocess.call([*command, program])


def _with_osslsigncode(program: Path, password: str, clock: str) -> int:
    if not shutil.which("osslsigncode"):
        sys.exit("Signing needs: sudo apt-get install osslsigncode")
    signed = program.with_name(f"{program.name}.signed")
    command = ["osslsigncode", "sign", "-h", "sha256", "-n", NAME, "-pkcs12", certificate()]
    command += ["-readpass", "/dev/stdin"] if password else []
    command += ["-ts", clock] if clock else []
    done = subprocess.run([*command, "-in", program, "-out", signed], input=password.encode())
    if done.returncode == 0:
        signed.replace(program)
    signed.unlink(missing_ok=True)
    return done.returncode


if __name__ == "__main__":
    sign(Path(sys.argv[1]))
