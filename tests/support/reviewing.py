"""A stored run whose judge gave every answer full marks."""

from elbench_desktop.app import api
from tests.support.running import best_verdict, experiment, write_bank


def judged_run(tested, judge, folder, count=12, **fields):
    bank = write_bank(folder, count, open_questions=True)
    models = tested.model("alpha"), tested.model("beta")
    api.run(experiment(bank, *models, **{"judge": judge.model("kind")} | fields), "r")


def refusing(*questions):
    """A judge whose filter will not read the answers to these questions."""

    def respond(received):
        if any(f"Question {n}?".encode() in received.raw for n in questions):
            return {"choices": [{"message": {"content": ""}, "finish_reason": "content_filter"}]}
        return best_verdict(received)

    return respond
