"""Downloading from a loopback copy that answers as Hugging Face does."""

import hashlib
from urllib.parse import unquote, urlsplit

import pytest
from aiohttp import web

from elbench_desktop.app import api
from elbench_desktop.core.errors import InputError
from elbench_desktop.suites.elbench.benchmark import Benchmark
from tests.support.elbench import FIXTURES
from tests.support.running import elbench

OMNI = "benchmark_root/高阶育人/omni/高阶育人-omni.jsonl"
TREE = "/api/datasets/ZeroLoss-Lab/ELBench/tree/main"
RESOLVE = "/datasets/ZeroLoss-Lab/ELBench/resolve/main/"


class Hub:
    """The listing has two pages, and the omni file is a large one, behind a redirect."""

    def __init__(self):
        self.files = {
            f"benchmark_root/{path.relative_to(FIXTURES).as_posix()}": path.read_bytes()
            for path in sorted(FIXTURES.rglob("*.*"))
        }
        self.fetched = []
        self.fault = None  # answers in place of the large file

    def __call__(self, received):
        url = urlsplit(received.path)
        path = unquote(url.path)
        if path == TREE:
            entries = [self._entry(name, data) for name, data in self.files.items()]
            if "cursor" in url.query:
                return web.json_response(entries[2:])
            return web.json_response(entries[:2], headers={"link": '<?cursor=2>; rel="next"'})
        if path == RESOLVE + OMNI:
            return web.Response(status=302, headers={"location": "/large"})
        name = OMNI if path == "/large" else path.removeprefix(RESOLVE)
        start = int(received.headers.get("range", "bytes=0-")[6:-1])
        self.fetched.append((name, start))
        if name == OMNI and self.fault:
            return self.fault(start)
        return web.Response(body=self.files[name][start:], status=206 if start else 200)

    def break_off(self, start):
        if start:
            return web.Response(status=503)
        data = self.files[OMNI]
        response = web.Response(body=data[:100], headers={"content-length": str(len(data))})
        response.force_close()
        return response

    @staticmethod
    def _entry(name, data):
        oid = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
        large = {"lfs": {"oid": hashlib.sha256(data).hexdigest()}} if name == OMNI else {}
        return {"type": "file", "path": name, "size": len(data), "oid": oid} | large


@pytest.fixture
def hub(serve, monkeypatch):
    hub = Hub()
    hub.address = serve(hub).root
    monkeypatch.setenv("HF_ENDPOINT", hub.address)  # so that no test can reach the real site
    return hub


def installed():
    return sum(file.count for file in api.inspect_benchmark())


def test_registered_files_arrive_with_progress(hub, home):
    progress = []
    api.download_data(on_progress=lambda *step: progress.append(step))
    total = sum(len(data) for name, data in hub.files.items() if name.endswith(".jsonl"))
    assert progress == sorted(progress)
    assert progress[0][0] < total
    assert progress[-1] == (total, total)
    assert (installed(), len(hub.fetched)) == (24, 4)
    assert not (home / "downloads" / "elbench").exists()


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_broken_download_installs_nothing_and_then_continues(hub, honours_ranges):
    hub.fault = hub.break_off
    with pytest.raises(InputError, match=r"error 503.*What has arrived is kept"):
        api.download_data()
    assert installed() == 0
    hub.fetched.clear()
    hub.fault = None if honours_ranges else lambda _: web.Response(body=hub.files[OMNI])
    api.download_data()
    assert (hub.fetched, installed()) == ([(OMNI, 100)], 24)


def test_a_file_that_fails_its_checksum_is_not_installed(hub):
    hub.fault = lambda _: web.Response(body=hub.files[OMNI].replace(b'"A"', b'"B"'))
    with pytest.raises(InputError, match="arrived damaged"):
        api.download_data()
    assert installed() == 0


def test_a_mirror_is_remembered_until_it_is_cleared(hub, serve, home):
    mirror = Hub()
    address = serve(mirror).root
    assert "Added 4 files" in elbench("data", "download", "--mirror", address, check=True).stdout
    api.download_data()
    assert (len(mirror.fetched), len(hub.fetched), Benchmark(home).mirror) == (8, 0, address)
    api.download_data("")
    assert (len(hub.fetched), Benchmark(home).mirror) == (4, "")


def test_a_web_filters_page_is_explained_and_the_address_not_kept(hub, serve, home):
    server = serve(lambda _: web.Response(text="<h1>Blocked</h1>"))
    with pytest.raises(InputError, match="web filter"):
        api.download_data(server.root)
    assert Benchmark(home).mirror == ""


@pytest.mark.parametrize("start", ["", "http://ann:secret@"])
def test_a_mirrors_address_is_checked(hub, start):
    with pytest.raises(InputError, match="must start with https"):
        api.download_data(hub.address.replace("http://", start))
    assert not hub.fetched
