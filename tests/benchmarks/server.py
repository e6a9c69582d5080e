"""An OpenAI-style server that costs next to nothing, so that the client is what gets timed."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

ANSWER = "Each option was weighed against the passage in turn. " * 19 + "\nAnswer: B"  # 1 KB
COMPLETION = {
    "id": "chatcmpl-1",
    "object": "chat.completion",
    "created": 0,
    "model": "loopback",
    "choices": [
        {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": ANSWER}}
    ],
}
CONTENT_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


def response(body):
    encoded = json.dumps(body).encode()
    head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    return head % len(encoded) + encoded


def completion(request_bytes):
    # A client may take too few prompt tokens as a sign that its input was shortened.
    tokens = request_bytes // 4
    usage = {"prompt_tokens": tokens, "completion_tokens": 200, "total_tokens": tokens + 200}
    return response(COMPLETION | {"usage": usage})


class Connection(asyncio.Protocol):
    def __init__(self, delay, received):
        self.delay = delay
        self.received = received
        self.buffer = bytearray()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.buffer += data
        while (head_end := self.buffer.find(b"\r\n\r\n")) >= 0:
            declared = CONTENT_LENGTH.search(self.buffer, 0, head_end)
            size = int(declared[1]) if declared else 0
            if len(self.buffer) < head_end + 4 + size:
                return
            is_call = self.buffer.startswith(b"POST")
            del self.buffer[: head_end + 4 + size]
            if is_call:
                self.received["calls"] += 1
                self.received["bytes"] += size
                loop = asyncio.get_running_loop()
                loop.call_later(self.delay, self.transport.write, completion(size))
            else:
                self.transport.write(response(self.received))


async def serve(delay):
    received = {"calls": 0, "bytes": 0}
    server = await asyncio.get_running_loop().create_server(
        lambda: Connection(delay, received), "127.0.0.1", 0, backlog=1024
    )
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)  # ends with the process that started it


class Server(NamedTuple):
    port: int

    @property
    def base_url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def received(self):
        connection = HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request("GET", "/")
            return json.load(connection.getresponse())
        finally:
            connection.close()


@contextmanager
def running_server(delay):
    command = [sys.executable, "-I", __file__, str(delay)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Server(int(process.stdout.readline()))


if __name__ == "__main__":
    asyncio.run(serve(float(sys.argv[1])))
