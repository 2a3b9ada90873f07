"""What needs the real binary and real sockets. KIBITZ names the binary; bench/ is on the path."""

import gzip
import os
import re
import signal
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from site_client import HOST, PATIENCE, TEXT, RoomSocket, Server

KIBITZ = os.environ["KIBITZ"]


class NetworkTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.server = Server(KIBITZ, self.folder, "--pace", "fast")
        self.addCleanup(self.server.stop, signal.SIGKILL)
        self.token = self.server.token()
        wish = {"name": "A", "game": "breakthrough", "seats": ["me", "me"], "start": True}
        self.room = self.server.post("/api/rooms", wish, self.token)["id"]

    def enter(self) -> RoomSocket:
        link = RoomSocket(self.server.port, self.room)
        self.addCleanup(link.close)
        link.send(type="hello", token=self.token, name="A")
        return link

    def answer_to(self, sent: bytes) -> bytes:
        with socket.create_connection((HOST, self.server.port), timeout=PATIENCE) as connection:
            connection.sendall(sent)
            with connection.makefile("rb") as stream:
                return stream.read()

    def test_pages_are_small_and_the_same_when_compressed(self) -> None:
        page = self.server.request("GET", "/")[1]
        total = 0
        for path in ["/", *re.findall(r'"(/assets/[^"]+)"', page.decode())]:
            packed = self.server.request("GET", path, headers={"Accept-Encoding": "gzip"})[1]
            self.assertEqual(gzip.decompress(packed), self.server.request("GET", path)[1])
            total += len(packed)
        self.assertLess(total, 300_000)
        response, body = self.server.request("HEAD", "/")
        self.assertEqual((response.getheader("Content-Length"), body), (str(len(page)), b""))

    def test_too_much_is_refused(self) -> None:
        self.assertEqual(self.server.request("POST", "/api/replays", b"x" * 2**21)[0].status, 413)
        self.assertEqual(self.server.request("GET", "/", None, {"A": "x" * 2**15})[0].status, 431)
        self.assertIn(b" 400 ", self.answer_to(b"\x16\x03\x01 hello\r\n\r\n"))
        link = self.enter()
        link.send_frame(TEXT, b" " * 2**15)
        self.assertRaises(ConnectionError, link.wait_for, "pong")
        self.assertEqual(self.server.request("GET", "/health")[0].status, 200)

    def test_a_client_that_asks_first_is_told_to_go_on(self) -> None:
        with socket.create_connection((HOST, self.server.port), timeout=PATIENCE) as connection:
            connection.sendall(
                b"POST /api/tokens HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n"
            )
            with connection.makefile("rb") as stream:
                self.assertEqual(stream.readline(), b"HTTP/1.1 100 Continue\r\n")
                connection.sendall(b"{}")
                self.assertIn(b" 201 ", stream.read())

    def test_an_old_client_is_told_that_its_connection_stays(self) -> None:
        request = b"GET /health HTTP/1.0\r\n"
        answers = self.answer_to(request + b"Connection: keep-alive\r\n\r\n" + request + b"\r\n")
        self.assertEqual(answers.count(b"HTTP/1.0 200 "), 2)
        self.assertEqual(answers.count(b"Connection: keep-alive"), 1)

    def test_a_foreign_page_gets_no_socket(self) -> None:
        link = RoomSocket(self.server.port, self.room, origin="http://other.example")
        link.close()
        self.assertEqual(link.status, 403)

    def test_it_stops_cleanly_and_goes_on(self) -> None:
        link = self.enter()
        link.wait_for("state")
        link.send(type="move", serial=0, seat=0, move="a2a3")
        position = link.wait_for("state")["position"]
        self.assertEqual(self.server.stop(), 0)
        self.assertEqual(sorted(os.listdir(self.folder / "data")), ["lock", "site.sqlite"])
        self.assertEqual((self.folder / "data/site.sqlite").stat().st_mode & 0o77, 0)
        log = (self.folder / "log").read_text()
        self.assertIn("POST /api/rooms 201", log)
        self.assertNotIn(self.token, log)
        self.server.start()
        self.assertEqual(self.enter().wait_for("state")["position"], position)

    def test_bad_flags_are_explained(self) -> None:
        for flags, message in [
            (["--port", str(self.server.port)], "choose another with --port"),
            (["--host", "no where"], "give an address"),
            (["--origin", "example.org"], "is not an origin"),
            (["--bot", "mine=random"], "give GAME:NAME=SPEC"),
            (["--bot", "hanabi:hat=random"], "already has an agent"),
            (["--bot", "hanabi:mine=exec:./absent"], "absent"),
            (["--map", "hanabi:log"], "has no maps"),
            (["--map", "pandemic:log"], "a map is an object such as"),
            (["--port", "0", "--data", "log/data"], "cannot keep the site's data"),
        ]:
            with self.subTest(flags):
                done = subprocess.run(
                    [KIBITZ, "serve", *flags],
                    cwd=self.folder,
                    capture_output=True,
                    text=True,
                    timeout=PATIENCE,
                    check=False,
                )
                self.assertEqual(done.returncode, 2)
                self.assertIn(message, done.stderr)


if __name__ == "__main__":
    unittest.main()
