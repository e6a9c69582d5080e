"""Fixtures for a school's network: a proxy, and a certificate authority of its own."""

import socket
import ssl

import pytest

from tests.support.proxy import Proxy


@pytest.fixture
def proxy(monkeypatch):
    """Starts proxies. A name that is looked up, instead of being left to one, fails the test."""
    started, looked_up, look_up = [], [], socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost", b"localhost"):
            looked_up.append(host)
            raise socket.gaierror
        return look_up(host, *arguments, **options)

    def start(*arguments, **options):
        started.append(Proxy(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setenv("NO_PROXY", "intranet.example")
    yield start
    for running in started:
        running.close()
    assert not looked_up


@pytest.fixture
def authority(tmp_path):
    """Its root certificate's file, and a server's context signed by it."""
    import trustme

    root, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    root.issue_cert("127.0.0.1", "models.example").configure_cert(context)
    root.cert_pem.write_to_path(tmp_path / "school.pem")
    return tmp_path / "school.pem", context
