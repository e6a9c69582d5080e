"""A real, tiny model behind a real Ollama server on loopback.

python -m tests.support.real_model prepare        fetch Ollama and the weights, once
python -m tests.support.real_model serve [PORT]   serve it until Ctrl+C
"""

import argparse
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from platformdirs import user_cache_path

from tests.support.ports import free_port

WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = "smollm2:135m"
CONTEXT_WINDOW = 8192
CACHE = user_cache_path("elbench-desktop-dev", appauthor=False) / "real-model"
PREPARED = CACHE / "prepared"
HOW_TO_PREPARE = "needs a real model: run `.venv/bin/python -m tests.support.real_model prepare`"


class RealModel(NamedTuple):
    base_url: str  # the OpenAI-style address, ending in /v1
    model: str


def find_ollama():
    return shutil.which("ollama", path=CACHE / "ollama" / "bin") or shutil.which("ollama")


def is_prepared():
    return PREPARED.exists() and find_ollama() is not None


@contextmanager
def ollama_server(port):
    """Yields the environment in which the `ollama` command talks to this server."""
    environment = os.environ | {
        "HOME": str(CACHE),  # leaves the developer's own ~/.ollama alone
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_MODELS": str(CACHE / "models"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",  # several servers share the folder
    }
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(
            [find_ollama(), "serve"], env=environment, stdout=log, stderr=log
        ) as server,
    ):
        try:
            if not _listens(server, port):
                log.seek(0)
                raise RuntimeError(f"Ollama did not start:\n{log.read()}")
            yield environment
        finally:
            server.terminate()


def _listens(server, port):
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return True
        time.sleep(0.1)
    return False


@contextmanager
def serving(port=None):
    port = port or free_port()
    with ollama_server(port):
        yield RealModel(f"http://127.0.0.1:{port}/v1", MODEL)


@pytest.fixture(scope="session")
def real_model():
    if not is_prepared():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_PREPARE)
    with serving() as model:
        yield model


def prepare():
    if is_prepared():
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    if not find_ollama():
        _install_ollama()
    _import_weights()
    PREPARED.touch()


def _install_ollama():
    if not shutil.which("micromamba"):
        sys.exit("Put Ollama (https://ollama.com) or micromamba on PATH, then try again.")
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", CACHE / "ollama"]
    subprocess.run([*create, "--channel", "conda-forge", "ollama=0.24=cpu*"], check=True)


def _import_weights():
    from huggingface_hub import snapshot_download

    with tempfile.TemporaryDirectory() as folder, ollama_server(free_port()) as environment:
        snapshot_download(
            WEIGHTS,
            local_dir=Path(folder, "weights"),
            allow_patterns=["config.json", "*token*.json", "model.safetensors"],
        )
        # One thread: Ollama's threads spin, so on a busy machine more of them are far slower.
        Path(folder, "Modelfile").write_text(
            f"FROM ./weights\nPARAMETER num_thread 1\nPARAMETER num_ctx {CONTEXT_WINDOW}\n"
        )
        created = subprocess.run(
            [find_ollama(), "create", MODEL], cwd=folder, env=environment, capture_output=True
        )
        if created.returncode:
            sys.exit(created.stderr.decode(errors="replace"))


def main():
    parser = argparse.ArgumentParser(description="A real, tiny model on loopback.")
    parser.add_argument("action", choices=["prepare", "serve"])
    parser.add_argument("port", nargs="?", type=int, help="default: a free one")
    arguments = parser.parse_args()
    prepare()
    if arguments.action == "serve":
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), serving(arguments.port) as served:
            print(f"address: {served.base_url}\nmodel: {served.model}", flush=True)
            while True:
                time.sleep(60)


if __name__ == "__main__":
    main()
