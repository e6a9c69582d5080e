"""What each vendor's servers send, as scripts for a loopback `Server`.

Add a provider to `SCRIPTS`, and tests/providers/test_vendors.py runs it through every case.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.server import chat, refusal

KEY = "sk-t3st-9fQ2xLm7Vb4Rk8Zp1Hc6Wd0Ys5"


@dataclass(frozen=True)
class Script:
    """Each reply is made by a function, since a response can be sent only once."""

    provider: str
    path: str  # where a question to the model "m" must arrive
    answer: Callable  # from a text, or None, to a body that counts 20 tokens in and 5 out
    cut_off: Callable
    throttled: Callable  # from the seconds to wait
    denied: dict[str, Callable]  # by words that the message must hold
    too_long: Callable
    filtered: tuple[Callable, ...] = ()
    base_path: str = "/v1"
    key_header: str = "authorization"
    prepare: Callable = lambda received: None  # answers what is asked before a question
    model_fields: dict = field(default_factory=dict)

    def model(self, server, **fields):
        address = server.root + self.base_path
        spec = {"provider": self.provider, "model": "m", "base_url": address}
        return spec | self.model_fields | fields


def events(*chunks, done=True):
    lines = [": waiting", *(f"data: {json.dumps(chunk)}" for chunk in chunks)]
    text = "\n\n".join([*lines, "data: [DONE]"] if done else lines) + "\n\n"
    return web.Response(text=text, content_type="text/event-stream")


def delta(finish=None, **fields):
    return {"model": "served-1", "choices": [{"delta": fields, "finish_reason": finish}]}


def response(text, status="completed", reason=None):
    thought = {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hmm."}]}
    said = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    return {
        "model": "served-1",
        "status": status,
        "error": None,
        "incomplete_details": reason and {"reason": reason},
        "output": [thought, said] if text else [thought],
        "usage": {"input_tokens": 20, "output_tokens": 5},
    }


def _no(status, message, **fields):
    return lambda: refusal(status, message, **fields)


def _bare(status, **body):
    return lambda: web.json_response(body, status=status)


def _busy(status, message, **fields):
    return lambda seconds: refusal(status, message, {"retry-after": str(seconds)}, **fields)


_WINDOW = "This model's maximum context length is 4096 tokens. Your messages have 9000 tokens."
_OPENAI = {
    "path": "/v1/chat/completions",
    "answer": chat,
    "cut_off": lambda: chat("The ans", "length"),
    "throttled": _busy(429, "Rate limit reached on tokens per min", code="rate_limit_exceeded"),
    "denied": {
        "key was not accepted": _no(401, "Incorrect API key provided", code="invalid_api_key"),
        "credit": _no(429, "You exceeded your current quota", type="insufficient_quota"),
        "resets on Monday": _no(429, "Quota exhausted, resets on Monday"),
    },
    "too_long": _no(400, _WINDOW, code="context_length_exceeded"),
    "filtered": (
        lambda: chat(None, "content_filter"),
        lambda: chat(None, refusal="I cannot help."),
        _no(400, "Flagged as potentially violating our usage policy.", code="invalid_prompt"),
    ),
}
_WRONG_KEY = {"key was not accepted": _no(401, "Invalid API Key")}


def _like_openai(provider, **differences):
    return Script(provider, **_OPENAI | differences)


SCRIPTS = {
    "openai": _like_openai("openai"),
    "responses": _like_openai(
        "openai",
        path="/v1/responses",
        model_fields={"model": "m-pro"},
        answer=response,
        cut_off=lambda: response(None, "incomplete", "max_output_tokens"),
        filtered=(
            lambda: response(None, "incomplete", "content_filter"),
            lambda: response(None, "failed") | {"error": {"code": "bio_policy", "message": "No."}},
        ),
    ),
    "azure": _like_openai(
        "azure",
        base_path="",
        path="/openai/v1/chat/completions",
        key_header="api-key",
        throttled=_busy(429, "Exceeded the call rate limit. Ask for a quota increase.", code="429"),
        denied=_WRONG_KEY | {"deployment's name": _no(404, "No.", code="DeploymentNotFound")},
        filtered=(_no(400, "The response was filtered", code="content_filter"),),
    ),
    "mistral": _like_openai(
        "mistral",
        answer=lambda text: chat(
            [{"type": "thinking", "thinking": [{"type": "text", "text": "ANSWER: B"}]}]
            + ([{"type": "text", "text": text}] if text else [])
        ),
        cut_off=lambda: chat("The ans", "model_length"),
        denied={
            "key was not accepted": _bare(401, detail="Unauthorized"),
            "credit": _bare(402, message="Check your subscription"),
        },
        too_long=_bare(400, object="error", message="Prompt of 9000 tokens, too large for model"),
        filtered=(),
    ),
    "groq": _like_openai(
        "groq",
        denied=_WRONG_KEY | {"quota": _no(429, "Rate limit reached on tokens per day (TPD)")},
        too_long=_no(400, "Please reduce the length of the messages or completion."),
        filtered=(lambda: chat(None, "content_filter"),),
    ),
    "openrouter": _like_openai(
        "openrouter",
        throttled=_busy(402, "Insufficient credits while other requests are running", code=402),
        denied=_WRONG_KEY
        | {
            "credit": _no(402, "Needs more credits, or fewer max_tokens: can only afford 400"),
            "quota": _no(429, "Rate limit exceeded: free-models-per-day", code=429),
            "Top it up": _no(403, "Key limit exceeded", code=403),
        },
        too_long=_no(200, "Failed", code=400, metadata={"error_type": "context_length_exceeded"}),
        filtered=(
            _no(403, "m requires moderation. Your input was flagged", code=403),
            lambda: {"choices": [{"error": {"code": 403, "message": "content_policy_violation"}}]},
        ),
    ),
    "deepseek": _like_openai(
        "deepseek",
        answer=lambda text: chat(text, reasoning_content="ANSWER: B"),
        denied=_WRONG_KEY | {"credit": _no(402, "Insufficient Balance")},
        filtered=(_no(400, "Content Exists Risk"),),
    ),
    "qwen": _like_openai(
        "qwen",
        throttled=_busy(429, "Allocated quota exceeded", code="insufficient_quota"),
        denied=_WRONG_KEY
        | {
            "credit": _no(400, "Access denied", code="Arrearage"),
            "quota": _no(429, "Free allocated quota exceeded.", code="insufficient_quota"),
        },
        too_long=_no(400, "Range of input length should be [1, 30720]"),
        filtered=(_no(400, "Inappropriate content.", code="data_inspection_failed"),),
    ),
    "lmstudio": _like_openai(
        "lmstudio",
        base_path="",
        denied=_WRONG_KEY,
        too_long=_bare(400, error="The model is loaded with context length of only 4096 tokens"),
        filtered=(),
    ),
    "llamacpp": _like_openai(
        "llamacpp",
        denied=_WRONG_KEY,
        too_long=_no(400, "Too much", type="exceed_context_size_error", n_ctx=4096),
        filtered=(),
    ),
    "vllm": _like_openai(
        "vllm", denied=_WRONG_KEY, too_long=_bare(400, object="error", message=_WINDOW), filtered=()
    ),
}
