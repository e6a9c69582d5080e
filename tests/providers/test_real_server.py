"""The adapters against a real Ollama, which speaks four of the formats."""

import json

import pytest

from elbench_desktop.core.calls import CallError, Finish
from elbench_desktop.graders.judging import object_schema
from tests.support.calling import asking, listed, replies
from tests.support.real_model import CONTEXT_WINDOW

STORY = "Write a long story about a dragon."


@pytest.mark.parametrize("provider", ["ollama", "openai_compatible", "responses", "anthropic"])
def test_a_real_reply_is_read(real_model, home, provider):
    (home / "configs").mkdir(parents=True)
    (home / "configs" / "providers.yaml").write_text("responses: {title: R, format: responses}")
    whole, cut = replies(
        provider,
        real_model.base_url,
        asking("What is the capital of France? Answer in one word.", 60),
        asking(STORY, 4),
        model=real_model.model,
    )
    assert (whole.finish, "Paris" in whole.text) == (Finish.COMPLETE, True)
    assert whole.input_tokens > 10
    assert (cut.finish, cut.output_tokens) == (Finish.CUT_OFF, 4)
    with pytest.raises(CallError, match=f"It offers: .*{real_model.model}"):
        replies(provider, real_model.base_url, model="absent")


def test_ollama_keeps_to_a_schema_and_refuses_to_shorten(real_model):
    schema = object_schema({"correct": {"type": "boolean"}})
    verdict, long = replies(
        "ollama",
        real_model.base_url,
        asking("Is 2 + 2 = 4? Answer in JSON.", 30, schema=schema),
        asking("word " * (CONTEXT_WINDOW + 500), 4),
        model=real_model.model,
    )
    assert list(json.loads(verdict.text)) == ["correct"]
    assert long.finish is Finish.TOO_LONG
    windows = {model.id: model.context_window for model in listed("ollama", real_model.base_url)}
    assert windows[real_model.model] == CONTEXT_WINDOW
