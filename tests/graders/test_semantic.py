import os
from pathlib import Path

import pytest
from aiohttp import web

from elbench_desktop.core.marks import Status
from elbench_desktop.core.mirror import remember_mirror
from elbench_desktop.graders.registry import Graders
from elbench_desktop.graders.sentence_model import ENGLISH
from tests.support.marking import mark, question

KEY = "The trip was cancelled because of heavy rain"


def grade(graders, reply, key=KEY, match="text"):
    item = question("needle", key, "What happened?", match=match, method="semantic")
    return mark(item, reply, graders=graders)


@pytest.fixture(scope="module")
def real(request):
    """The real English model, downloaded once and kept in pytest's cache."""
    graders = Graders({}, request.config.cache.mkdir("sentence-model"))
    if (first := grade(graders, "Rain.")).status is Status.UNGRADED:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(first.reason)
    return graders


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("They called off the trip due to heavy rain.", 1),
        ("<think>Snow?</think>I found it. **Heavy rain caused the trip's cancellation.**", 1),
        ("The trip was not cancelled because of heavy rain.", 0),
        ("The library opens at nine.", 0),
        ("The text does not say.", 0),
        ("\ud800" + "word " * 100_000, 0),
    ],
    ids=range(6),
)
def test_other_wordings(real, reply, score):
    result = grade(real, reply)
    assert (result.score, result.details["sentence_model"]) == (score, ENGLISH.name)


def test_a_wrong_number_fails_however_alike(real):
    result = grade(real, "The trip lasted 17 days.", "The trip lasted 12 days")
    assert result.details["similarity"] > 0.8
    assert result.score == 0


@pytest.mark.parametrize(("key", "model"), [(KEY, "all-MiniLM"), ("因为下大雨", "multilingual")])
def test_a_failed_download_is_no_score(serve, tmp_path: Path, key, model):
    mirror = serve(lambda received: web.Response(status=503))
    remember_mirror(tmp_path, mirror.root)
    graders = Graders({}, tmp_path)
    for result in grade(graders, key, key), grade(graders, "Snow.", key):
        assert (result.status, result.score) == (Status.UNGRADED, None)
        assert "503" in result.reason
    [request] = mirror.received
    assert model in request.path


def test_a_number_needs_no_model(serve, tmp_path):
    mirror = serve(lambda received: web.Response(status=503))
    remember_mirror(tmp_path, mirror.root)
    graders = Graders({}, tmp_path)
    assert [grade(graders, reply, "42", "number").score for reply in ("42", "43")] == [1, 0]
    assert not mirror.received
