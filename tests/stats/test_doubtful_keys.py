import json

from elbench_desktop.app import api
from elbench_desktop.core.marks import Grade, Status
from elbench_desktop.stats.doubtful_keys import doubtful_keys
from tests.support.results import make_results
from tests.support.running import experiment, number_of, write_bank


def said(answer):
    return Grade(status=Status.GRADED, score=0.0, read_as=answer)


def doubted(marks, **settings):
    return [(d.position, d.agreeing) for d in doubtful_keys(make_results(marks, **settings))]


def test_only_the_same_wrong_answer_from_most_models_casts_doubt():
    marks = {
        "a": [said("7"), said("7"), said("7"), said(""), 1, said("Lyon")],
        "b": [said("7.0"), said("8"), 1, said(""), 1, said("lyon.")],
        "c": [said("7"), said("9"), 1, said(""), 1, 1],
    }
    assert doubted(marks) == [(0, 3), (5, 2)]


def test_repeats_and_simulated_models_add_no_voice():
    assert doubted({"a": [said("7")] * 3, "b": [said("7"), 1, 1]}, trials=3) == []
    assert doubted({"a": [said("7")], "mock.weak": [said("7")]}) == []


def test_a_wrong_key_reaches_the_verdict_the_summary_and_the_report(serve, tmp_path):
    server = serve(lambda received: "ANSWER: B" if number_of(received) == 2 else "ANSWER: A")
    api.run(experiment(write_bank(tmp_path, 5), server.model("a"), server.model("b")), "r")
    assert any(
        "key" in caution and "q2" in caution for caution in api.summary("r").verdict.cautions
    )
    for format in ("json", "html"):
        api.export("r", format, tmp_path / format)
    (doubt,) = json.loads((tmp_path / "json").read_bytes())["doubtful_keys"]
    assert (doubt["sample_id"], doubt["key"], doubt["answer"]) == ("q2", "A", "B")
    assert "Keys worth a second look" in (tmp_path / "html").read_text(encoding="utf-8")
