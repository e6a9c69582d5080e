import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from elbench_desktop.core.language import use_language
from tests.support.real_model import real_model as real_model
from tests.support.school import authority as authority
from tests.support.school import proxy as proxy

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["ELBENCH_LANGUAGE"] = "en"
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

# The developer's proxy plays no part. A variable that is set also hides the system's settings.
for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[variable]
os.environ["NO_PROXY"] = "*"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def collected_on_this_thread():
    """As in the app: a collection on a worker thread may free a Qt object of an earlier test."""
    gc.disable()
    yield
    gc.collect(2 if gc.get_count()[2] > 40 else 1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ELBENCH_HOME", str(folder))
    return folder


@pytest.fixture
def chinese():
    use_language("zh")
    yield
    use_language("en")


@pytest.fixture
def serve():
    """Starts scripted servers, and closes them after the test."""
    from tests.support.server import Server

    servers = []

    def start(*arguments, **options):
        servers.append(Server(*arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture(autouse=True)
def quick_backoff(monkeypatch):
    monkeypatch.setattr("elbench_desktop.engine.line.FIRST_BACKOFF", 0.01)
