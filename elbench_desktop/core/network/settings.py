"""What a school network needs beyond the system's own settings: a proxy and a certificate."""

import re
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from elbench_desktop.core import limits
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.files import decode, read_bytes, replacing
from elbench_desktop.core.language import tr

_FILE = "network.json"
_SERVICE = "ELBench Desktop proxy"
_PEM = re.compile(r"-----BEGIN CERTIFICATE-----[\sA-Za-z0-9+/=]+-----END CERTIFICATE-----")
_HOST = re.compile(r"[\w.:-]+", re.ASCII)
_until_closing: dict[str, str] = {}  # passwords, where the system has no store for them


class NetworkSettings(Struct, frozen=True, kw_only=True):
    proxy: str = ""  # empty: the system's
    user: str = ""
    direct: str = ""  # servers that are reached without `proxy`, separated by commas
    certificate: str = ""  # a copy, as PEM: the file may be on a stick that is taken out
    certificate_name: str = ""


def load_settings(home: Path) -> NetworkSettings:
    path = home / _FILE
    if not path.exists():
        return NetworkSettings()
    try:
        settings = msgspec.json.decode(read_bytes(path, 2 * limits.MB), type=NetworkSettings)
        if settings.certificate:
            _check_certificates(settings.certificate)
    except (msgspec.DecodeError, ValueError, TypeError, ssl.SSLError):
        raise InputError(
            tr("{path} is damaged. Delete it, then enter the network settings again.", path=path)
        ) from None
    return _tidied(settings)


def save_settings(home: Path, settings: NetworkSettings, password: str = "") -> bool:
    """An empty password keeps the saved one. False when it is held only until the app closes."""
    settings = _tidied(settings)
    if password and not settings.user:
        raise InputError(tr("A password needs a user name. Enter both, or neither."))
    try:
        before = load_settings(home)
    except InputError:
        before = NetworkSettings()
    with replacing(home / _FILE) as file:
        file.write(msgspec.json.encode(settings))
    if before.user and _account(before) != _account(settings):
        _forget_password(_account(before))
    return _keep_password(_account(settings), password) if password else True


def proxy_password(settings: NetworkSettings) -> str:
    import keyring.errors

    if held := _until_closing.get(_account(settings)):
        return held
    try:
        return keyring.get_password(_SERVICE, _account(settings)) or ""
    except keyring.errors.KeyringError:
        return ""


def read_certificate(path: Path) -> str:
    """The certificates of a PEM or DER file, as PEM. A private key beside them is left out."""
    data = read_bytes(path, limits.MB)
    with suppress(ssl.SSLError, ValueError, InputError):
        if data.startswith(b"\x30\x82"):  # how DER begins
            found = [ssl.DER_cert_to_PEM_cert(data)]
        else:
            found = _PEM.findall(decode(data, path.name))
        lines = (line.strip() for block in found for line in block.splitlines())
        pem = "".join(f"{line}\n" for line in lines if line)
        _check_certificates(pem)
        return pem
    raise InputError(
        tr(
            "{file} holds no certificate that can be read. Nothing was changed. Ask IT for the "
            "network's root certificate as a PEM or DER file (.pem, .crt or .cer).",
            file=path.name,
        )
    )


def _check_certificates(pem: str) -> None:
    ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem)


def _tidied(settings: NetworkSettings) -> NetworkSettings:
    proxy, user = _proxy_address(settings.proxy.strip()), settings.user.strip()
    names = [name.lstrip("*") for name in re.findall(r"[^\s,;，；]+", settings.direct)]
    if not all(map(_HOST.fullmatch, names)):
        raise InputError(
            tr("List the servers without a proxy by name only, such as ai.school.example.")
        )
    if (user or names) and not proxy:
        raise InputError(tr("A user name or a list of servers needs the proxy's address too."))
    return msgspec.structs.replace(settings, proxy=proxy, user=user, direct=",".join(names))


def _proxy_address(typed: str) -> str:
    """No message quotes what was typed: it may hold a password."""
    if not typed:
        return ""
    if "@" in typed:
        raise InputError(
            tr("Leave the user name and password out of the proxy's address. Give them apart.")
        )
    if re.search(r"\.pac\b(?![.:])|wpad\.dat", typed, re.I):
        raise InputError(
            tr(
                "That is the address of a proxy script (a PAC file), which this app does not "
                "run. Ask IT for the name and port of the proxy that the script chooses."
            )
        )
    with suppress(ValueError):
        parts = urlsplit(typed if "://" in typed else f"http://{typed}")
        plain = parts.path in ("", "/") and not parts.query and parts.port != 0
        if parts.scheme in ("http", "https") and _HOST.fullmatch(parts.hostname or "") and plain:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise InputError(
        tr(
            "A proxy's address is a name and a port, such as proxy.school.example:8080. "
            "SOCKS proxies cannot be used."
        )
    )


def _account(settings: NetworkSettings) -> str:
    """A password belongs to one user at one proxy, and goes to no other."""
    return f"{settings.user}@{settings.proxy}"


def _keep_password(account: str, password: str) -> bool:
    import keyring.errors

    try:
        keyring.set_password(_SERVICE, account, password)
    except keyring.errors.KeyringError:
        _until_closing[account] = password
        return False
    _until_closing.pop(account, None)
    return True


def _forget_password(account: str) -> None:
    import keyring.errors

    _until_closing.pop(account, None)
    with suppress(keyring.errors.KeyringError):
        keyring.delete_password(_SERVICE, account)
