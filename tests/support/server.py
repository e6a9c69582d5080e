"""A scripted model server on loopback."""

import asyncio
import json
import threading
import time
from dataclasses import dataclass

from aiohttp import web

DROP = object()  # close the connection without a response


@dataclass
class Received:
    path: str
    headers: dict
    raw: bytes
    at: float

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def chat(text, finish="stop", usage=(20, 5), **message):
    return {
        "model": "served-1",
        "choices": [
            {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
        ],
        "usage": {"prompt_tokens": usage[0], "completion_tokens": usage[1]},
    }


def refusal(status, message, headers=None, **fields):
    return web.json_response(
        {"error": {"message": message, **fields}}, status=status, headers=headers
    )


class Server:
    """`respond(received)` returns a reply's text, a JSON body, a web.Response or DROP."""

    def __init__(self, respond=lambda received: "ANSWER: A", delay=0, port=0, tls=None):
        self.respond, self.delay = respond, delay
        self.received = []
        self.in_flight = self.peak = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.port = self._call(self._start(port, tls))
        self.root = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.url = f"{self.root}/v1"

    def model(self, id="local", **fields):
        spec = {"id": id, "provider": "openai_compatible", "base_url": self.url, "model": id}
        return spec | fields

    def close(self):
        if not self._loop.is_closed():
            self._call(self._runner.cleanup())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start(self, port, tls):
        app = web.Application(client_max_size=10**8)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, ssl_context=tls, backlog=512).start()
        return self._runner.addresses[0][1]

    async def _handle(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        received = Received(request.path_qs, headers, await request.read(), time.monotonic())
        if request.method == "POST":
            self.received.append(received)
        elif request.path == "/v1/models" and self.listing is not None:
            return web.json_response({"data": [{"id": name} for name in self.listing]})
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        try:
            result = self.respond(received)
            await asyncio.sleep(self.delay(received) if callable(self.delay) else self.delay)
        finally:
            self.in_flight -= 1
        if result is DROP:
            request.transport.abort()
            return web.Response()
        if isinstance(result, web.StreamResponse):
            return result
        return web.json_response(chat(result) if isinstance(result, str) else result)

    listing = ("local", "other")  # None leaves /v1/models to `respond`
