"""Replies and refusals as Anthropic, Gemini, Cohere and Ollama write them."""

from aiohttp import web

from tests.support.server import refusal

FINISHES = {
    "anthropic": {"stop": "end_turn", "length": "max_tokens", "filter": "refusal"},
    "gemini": {"stop": "STOP", "length": "MAX_TOKENS", "filter": "PROHIBITED_CONTENT"},
    "cohere": {"stop": "COMPLETE", "length": "MAX_TOKENS"},
    "ollama": {"stop": "stop", "length": "length"},
}


def said(provider, text="ANSWER: A", finish="stop", read=20):
    """Each took 1,000 tokens to write, 990 of them for thinking."""
    reason, thought = FINISHES[provider].get(finish), "Perhaps ANSWER: B"
    parts = [{"type": "thinking", "thinking": thought}, {"type": "text", "text": text}]
    return {
        "anthropic": {
            "content": parts,
            "stop_reason": reason,
            "usage": {
                "input_tokens": read - 8,
                "cache_read_input_tokens": 5,
                "cache_creation_input_tokens": 3,
                "output_tokens": 1000,
                "output_tokens_details": {"thinking_tokens": 990},
            },
        },
        "gemini": {
            "candidates": [
                {
                    "content": {"parts": [{"text": thought, "thought": True}, {"text": text}]},
                    "finishReason": reason,
                }
            ],
            "usageMetadata": {
                "promptTokenCount": read,
                "candidatesTokenCount": 10,
                "thoughtsTokenCount": 990,
            },
        },
        "cohere": {
            "message": {"role": "assistant", "content": parts},
            "finish_reason": reason,
            "usage": {
                "billed_units": {"input_tokens": float(read), "output_tokens": 1000.0},
                "tokens": {"input_tokens": read + 500.0, "output_tokens": 1003.0},
            },
        },
        "ollama": {
            "message": {"role": "assistant", "content": text, "thinking": thought},
            "done": bool(reason),
            "done_reason": reason,
            "prompt_eval_count": read,
            "eval_count": 1000,
        },
    }[provider]


def refused(provider, status, message, headers=None, **fields):
    if provider in ("anthropic", "gemini"):
        return refusal(status, message, headers, **fields)
    name = "message" if provider == "cohere" else "error"
    return web.json_response({name: message}, status=status, headers=headers)


def shown(window=32768, capabilities=("completion",)):
    facts = {"general.architecture": "llama", "llama.context_length": window}
    return {"model_info": facts, "capabilities": capabilities}


def speaking(respond, loaded=()):
    """Answers Ollama's questions about the model, and leaves the rest to `respond`."""
    about = {"/api/show": shown(), "/api/ps": {"models": loaded}}
    return lambda received: about.get(received.path) or respond(received)


def chats(server):
    return [received for received in server.received if received.path != "/api/show"]
