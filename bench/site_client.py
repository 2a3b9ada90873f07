"""Starts `kibitz serve` on this machine and talks to it, for benchmarks and tests.

It needs only the standard library, and leaves the frames of a WebSocket in the caller's hands, so
that one thread can serve thousands and a test can send what a browser would not.
"""

from __future__ import annotations

import http.client
import json
import os
import re
import signal
import socket
import struct
import subprocess
from collections import deque
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
PATIENCE = 120
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10


class Server:
    """A server with its data and its log in `folder`. It keeps its port when started again."""

    def __init__(self, binary: str, folder: Path, *flags: str) -> None:
        self.command = [binary, "serve", "--data", str(folder / "data")]
        self.command += ["--log", str(folder / "log"), *flags]
        self.port = 0
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout is not None
        found = re.search(r":(\d+)/", self.process.stdout.readline())
        if not found:
            raise RuntimeError(f"the server did not start: status {self.process.wait()}")
        self.port = int(found[1])

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        self.process.communicate(timeout=PATIENCE)
        return self.process.returncode

    def request(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: dict[str, str] | None = None,
    ) -> tuple[http.client.HTTPResponse, bytes]:
        connection = http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def post(self, path: str, body: object = None, token: str = "") -> Any:
        response, text = self.request(
            "POST", path, json.dumps(body).encode(), {"Authorization": f"Bearer {token}"}
        )
        if response.status != 201:
            raise RuntimeError(f"{path}: {response.status} {text.decode()}")
        return json.loads(text)

    def token(self) -> str:
        return str(self.post("/api/tokens")["token"])


class RoomSocket:
    """A WebSocket to one room. Calls raise ConnectionError once the server has closed it."""

    def __init__(self, port: int, room: str, origin: str = "") -> None:
        self.socket = socket.create_connection((HOST, port), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(
            f"GET /api/rooms/{room}/socket HTTP/1.1\r\nHost: {HOST}:{port}\r\n"
            f"Origin: {origin or f'http://{HOST}:{port}'}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: a2liaXR6IGtpYml0eiBraQ==\r\n\r\n".encode()
        )
        self.unread = b""
        self.inbox: deque[bytes] = deque()
        while b"\r\n\r\n" not in self.unread:
            self._fill()
        head, self.unread = self.unread.split(b"\r\n\r\n", 1)
        self.status = int(head.split()[1])

    def _fill(self) -> None:
        more = self.socket.recv(1 << 16)
        if not more:
            raise ConnectionError("the server has closed the connection")
        self.unread += more

    def send_frame(self, kind: int, payload: bytes) -> None:
        size = len(payload)
        length = struct.pack("!B", 128 + size) if size < 126 else struct.pack("!BH", 254, size)
        mask = os.urandom(4)
        masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))
        self.socket.sendall(bytes([128 + kind]) + length + mask + masked)

    def send(self, **message: object) -> None:
        self.send_frame(TEXT, json.dumps(message).encode())

    def receive(self) -> list[bytes]:
        """Reads once, and gives the messages that are then complete."""
        self._fill()
        messages = []
        while len(self.unread) >= 2:
            kind, size = self.unread[0] % 16, self.unread[1]
            start = {126: 4, 127: 10}.get(size, 2)
            if start > 2:
                size = int.from_bytes(self.unread[2:start], "big")
            if len(self.unread) < start + size:
                break
            payload, self.unread = self.unread[start : start + size], self.unread[start + size :]
            if kind == TEXT:
                messages.append(payload)
            elif kind == PING:
                self.send_frame(PONG, payload)
            elif kind == CLOSE:
                self.send_frame(CLOSE, payload)
        return messages

    def wait_for(self, kind: str) -> Any:
        """The next message of that type. Those before it are dropped."""
        while True:
            while not self.inbox:
                self.inbox.extend(self.receive())
            message = json.loads(self.inbox.popleft())
            if message["type"] == kind:
                return message

    def close(self) -> None:
        self.socket.close()
