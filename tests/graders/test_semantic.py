import os

import pytest

from elbench_desktop.core.marks import Status
from elbench_desktop.core.network.mirror import remember_mirror
from elbench_desktop.graders.needle.sentence_model import ENGLISH
from elbench_desktop.graders.registry import Graders
from tests.support.marking import mark, question
from tests.support.server import refusal

KEY = "The trip was cancelled because of heavy rain"


def grade(graders, reply, key=KEY, match="text", **params):
    item = question("needle", key, "What happened?", match=match, method="semantic", **params)
    return mark(item, reply, graders=graders)


@pytest.fixture(scope="module")
def real(request):
    """The real English model, downloaded once and kept in pytest's cache."""
    graders = Graders({}, request.config.cache.mkdir("sentence-model"))
    if (first := grade(graders, "Rain.")).status is Status.UNGRADED:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(first.reason)
    return graders


@pytest.fixture
def asked(serve, tmp_path):
    """The paths asked of the user's mirror, which is down."""
    paths = []

    def respond(received):
        paths.append(received.path)
        return refusal(503, "Down.")

    remember_mirror(tmp_path, serve(respond).root)
    return paths


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("<think>Snow?</think>I found it. **Heavy rain caused the trip's cancellation.**", 1),
        ("The trip was not cancelled because of heavy rain.", 0),
        ("The library opens at nine.", 0),
        ("The text does not say.", 0),
        ("\ud800" + "word " * 100_000, 0),
    ],
    ids=range(5),
)
def test_other_wordings(real, reply, score):
    result = grade(real, reply)
    assert (result.score, result.details["sentence_model"]) == (score, ENGLISH.name)


def test_the_threshold_decides(real):
    reply = "They called off the trip due to heavy rain."
    assert [grade(real, reply, threshold=least).score for least in (0.7, 0.9)] == [1, 0]


def test_a_wrong_number_fails_however_alike(real):
    result = grade(real, "The trip lasted 17 days.", "The trip lasted 12 days")
    assert result.details["similarity"] > 0.8
    assert result.score == 0


@pytest.mark.parametrize(("key", "model"), [(KEY, "all-MiniLM"), ("因为下大雨", "multilingual")])
def test_a_failed_download_is_no_score(asked, tmp_path, key, model):
    graders = Graders({}, tmp_path)
    for result in grade(graders, key, key), grade(graders, "Snow.", key):
        assert (result.status, result.score) == (Status.UNGRADED, None)
        assert "503" in result.reason
    [path] = asked
    assert model in path


def test_a_number_needs_no_model(asked, tmp_path):
    graders = Graders({}, tmp_path)
    assert [grade(graders, reply, "42", "number").score for reply in ("42", "43")] == [1, 0]
    assert not asked
