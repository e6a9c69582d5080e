"""An export shows the run as it was at its start, whatever happens while it is written."""

import pytest

from elbench_desktop.app import api
from elbench_desktop.report import answers, export
from elbench_desktop.report.records import to_json
from tests.support.running import experiment, write_bank
from tests.support.server import chat


@pytest.mark.parametrize("change", ["deleted", "replaced", "asked again"])
def test_an_export_keeps_each_mark_with_its_own_reply(serve, tmp_path, monkeypatch, change):
    server = serve(lambda _: chat("Let me", finish="length"))
    fields = experiment(write_bank(tmp_path, 3), server.model())
    api.run(fields, "r")
    api.export("r", "jsonl", tmp_path / "before.jsonl")
    server.respond = lambda _: "ANSWER: B"
    changes = {
        "deleted": lambda: api.delete("r"),
        "replaced": lambda: api.run(fields, "r", resume=False),
        "asked again": lambda: api.retry("r"),
    }
    due = [changes[change]]

    def after_the_change(record):
        if due:
            due.pop()()
        return to_json(record)

    monkeypatch.setattr(answers, "_READ_AT_ONCE", 1)
    monkeypatch.setattr(export, "to_json", after_the_change)
    api.export("r", "jsonl", tmp_path / "during.jsonl")
    assert not due
    assert (tmp_path / "during.jsonl").read_bytes() == (tmp_path / "before.jsonl").read_bytes()
