"""A proxy on loopback. Whatever name it is asked for, it connects to one loopback server."""

import base64
import select
import socket
import socketserver
import threading
from contextlib import suppress


class Proxy(socketserver.ThreadingTCPServer):
    """With `status`, it answers every request with a page. With `login`, it asks for that."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, server=None, status=None, login=None):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind, self.status, self.login = server, status, login
        self.heads = []
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError):
            self._answer(self.server, self.request)

    def _answer(self, proxy, client):
        data = b""
        while b"\r\n\r\n" not in data:
            if not (more := client.recv(65536)):
                return
            data += more
        head = data.partition(b"\r\n\r\n")[0]
        proxy.heads.append(head.decode())
        let_in = not proxy.login or base64.b64encode(proxy.login.encode()) in head
        if status := proxy.status if let_in else 407:
            page = b"<html>Please sign in. You sent: " + head
            client.sendall(
                b"HTTP/1.1 %d No\r\nContent-Type: text/html\r\nConnection: close\r\n"
                b"Content-Length: %d\r\n\r\n%s" % (status, len(page), page)
            )
            client.shutdown(socket.SHUT_WR)
            while client.recv(65536):
                pass
            return
        with socket.create_connection(("127.0.0.1", proxy.behind.port)) as server:
            if head.startswith(b"CONNECT"):
                client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
            else:
                server.sendall(data)
            other = {client: server, server: client}
            while chunk := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(chunk)
