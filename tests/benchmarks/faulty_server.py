"""The benchmark server, with some of its replies spoilt. When it ends, it prints what it sent."""

import asyncio
import json
import random
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.server import Connection, Server

DELAY_SECONDS = 0.02
CHANCES = {"500": 0.004, "503": 0.004, "429": 0.001, "dropped": 0.004, "cut": 0.004, "good": 0.983}
REFUSAL = b"HTTP/1.1 %b No\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}"


class Spoiler:
    """Stands between a connection and its transport."""

    def __init__(self, transport, draw, sent):
        self.transport, self.draw, self.sent = transport, draw, sent

    def write(self, reply):
        [fate] = self.draw.choices(list(CHANCES), CHANCES.values())
        self.sent[fate] += 1
        if fate == "good":
            self.transport.write(reply.replace(b"r: B", b"r: %c" % self.draw.choice(b"ABCD")))
        elif fate == "dropped":
            self.transport.abort()
        elif fate == "cut":
            self.transport.write(reply[: len(reply) // 2])
            self.transport.close()
        else:
            self.transport.write(REFUSAL % fate.encode())


async def serve():
    draw, sent = random.Random(1), Counter()

    class Spoilt(Connection):
        def connection_made(self, transport):
            super().connection_made(Spoiler(transport, draw, sent))

    server = await asyncio.get_running_loop().create_server(
        lambda: Spoilt(DELAY_SECONDS, Counter()), "127.0.0.1", 0, backlog=1024
    )
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)  # ends with the process that started it
    print(json.dumps(sent))


@contextmanager
def faulty_server():
    """Its address, and a count of replies by their fate, which is filled in at the end."""
    command, sent = [sys.executable, "-m", __name__], {}
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        yield Server(int(process.stdout.readline())).base_url, sent
        sent.update(json.loads(process.communicate()[0]))


if __name__ == "__main__":
    asyncio.run(serve())
