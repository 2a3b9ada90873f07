#!/usr/bin/env python3
"""Loads a server of its own on loopback, then kills it in mid-play again and again.

Each room has two players and two observers, who play random moves of each game in turn. Moves are
sent on a fixed schedule. One's delay runs from when it was due to when the last of the room's four
connections has heard of it, so the figures include this program's own lateness. Every
connection also pings as often as a page does in a busy room.
"""

from __future__ import annotations

import argparse
import gc
import itertools
import json
import os
import random
import re
import resource
import selectors
import signal
import sys
import tempfile
import time
from collections import deque
from pathlib import Path
from typing import Any

from site_client import PATIENCE, TEXT, RoomSocket, Server

PLAYERS = 2
CONNECTIONS = 4
SECONDS_BETWEEN_PINGS = 6
STATE = b'{"type":"state"'
STEP = re.compile(rb'"position":\{"step":(\d+)')


def position_in(state: bytes) -> Any:
    """A state's position without its view, whose parsing would make this program the bottleneck."""
    position = json.loads(b"{" + state[state.rindex(b'"to_act":') : -1])
    step = STEP.search(state)
    assert step is not None
    position["step"] = int(step[1])
    return position


class Room:
    """One table. When its game ends, the same four go on in a new room."""

    def __init__(self, load: Load, game: str) -> None:
        self.load = load
        self.game = game
        self.tokens = [load.server.token() for _ in range(CONNECTIONS)]
        self.sockets: list[RoomSocket] = []
        self.positions: list[Any] = [None] * PLAYERS
        self.id = ""
        # The moves that the server has acknowledged, as (step, seat, move).
        self.acknowledged: list[tuple[int, int, str]] = []
        self.sent: tuple[int, int, str] | None = None
        self.due = 0.0
        self.unheard = 0
        self.begin()

    def begin(self) -> None:
        wish = {"name": "Load", "game": self.game}
        self.id = self.load.server.post("/api/rooms", wish, self.tokens[0])["id"]
        self.acknowledged = []
        self.connect()
        self.sockets[1].send(type="sit", seat=1)
        while self.sockets[0].wait_for("room")["room"]["seats"][1]["kind"] == "empty":
            pass
        self.sockets[0].send(type="start")
        self.take_states()
        self.load.keep_alive()

    def connect(self) -> None:
        for old in self.sockets:
            if old.socket in self.load.selector.get_map():
                self.load.selector.unregister(old.socket)
            old.close()
        self.sockets = [RoomSocket(self.load.server.port, self.id) for _ in self.tokens]
        for place, (link, token) in enumerate(zip(self.sockets, self.tokens, strict=True)):
            self.load.selector.register(link.socket, selectors.EVENT_READ, (self, place))
            link.send(type="hello", token=token, name=f"Load {place}")

    def take_states(self) -> Any:
        states = [link.wait_for("state") for link in self.sockets]
        self.positions = [state["position"] for state in states[:PLAYERS]]
        self.unheard = 0
        return states[0]["log"]

    def over(self) -> bool:
        return not self.positions[0]["waiting"]

    def move(self, due: float) -> None:
        seat = self.positions[0]["waiting"][0]
        position = self.positions[seat]
        move = self.load.luck.choice(position["legal"][str(seat)])
        self.sent, self.due, self.unheard = (position["step"], seat, move), due, CONNECTIONS
        self.sockets[seat].send(type="move", serial=position["serial"], seat=seat, move=move)

    def read(self, place: int) -> bool:
        """Whether everyone has now heard of the last move."""
        done = False
        for text in self.sockets[place].receive():
            if text.startswith(b'{"type":"error"'):
                raise RuntimeError(text.decode())
            if not text.startswith(STATE):
                continue
            if self.sent:
                self.acknowledged.append(self.sent)
                self.sent = None
                self.load.acknowledged += 1
            if place < PLAYERS:
                self.positions[place] = position_in(text)
            self.unheard -= 1
            done = self.unheard == 0
        return done

    def count_lost(self) -> int:
        """Connects again, and counts the acknowledged moves that the server no longer has."""
        self.connect()
        log = self.take_states()
        self.sent = None
        self.load.keep_alive()
        kept = {
            (step, int(seat), move)
            for step, entry in enumerate(log)
            for seat, move in entry["moves"].items()
        }
        for seat, position in enumerate(self.positions):
            kept |= {(position["step"], seat, move) for move in position["committed"].values()}
        return sum(move not in kept for move in self.acknowledged)


class Load:
    def __init__(self, server: Server, rooms: int, games: list[str]) -> None:
        self.server = server
        self.selector = selectors.DefaultSelector()
        self.luck = random.Random(1)
        self.acknowledged = 0
        self.rooms = [Room(self, game) for game in itertools.islice(itertools.cycle(games), rooms)]

    def keep_alive(self) -> None:
        """Answers the server's pings, since setting thousands of rooms up takes a while."""
        for key, _ in self.selector.select(0):
            room, place = key.data
            try:
                room.sockets[place].receive()
            except ConnectionError:
                # Its server was killed, and its room has yet to connect again.
                self.selector.unregister(key.fileobj)

    def play(self, rate: float, seconds: float, kill: bool = False) -> list[float]:
        """Gives each move's delay. With `kill`, ends the server while moves are under way."""
        # Setting a room up would stall this program, so finished ones wait for the next round.
        for room in self.rooms:
            if room.over():
                room.begin()
        ready = deque(self.rooms)
        delays: list[float] = []
        total, sent, pinged = int(rate * seconds), 0, 0
        links = [link for room in self.rooms for link in room.sockets]
        start = time.perf_counter()
        while len(delays) < sent or (sent < total and ready):
            due = start + sent / rate
            waits = sent < total and bool(ready)
            if waits and due <= time.perf_counter():
                ready.popleft().move(due)
                sent += 1
                if kill and sent == total:
                    break
                while pinged < sent / rate * len(links) / SECONDS_BETWEEN_PINGS:
                    links[pinged % len(links)].send_frame(TEXT, b'{"type":"ping"}')
                    pinged += 1
            events = self.selector.select(due - time.perf_counter() if waits else PATIENCE)
            if not events and not waits:
                raise TimeoutError("the server has stopped answering")
            for key, _ in events:
                room, place = key.data
                if room.read(place):
                    delays.append(time.perf_counter() - room.due)
                    if not room.over():
                        ready.append(room)
        if kill:
            self.kill()
        return delays

    def kill(self) -> None:
        time.sleep(self.luck.uniform(0, 0.003))
        self.server.stop(signal.SIGKILL)
        # What is still on its way was acknowledged too.
        for room in self.rooms:
            for place in range(CONNECTIONS):
                try:
                    while room.sent:
                        room.read(place)
                except ConnectionError:
                    pass


def usage_of(pid: int) -> tuple[float, float]:
    """CPU seconds and the peak of resident megabytes. Zeros where there is no /proc."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
        status = Path(f"/proc/{pid}/status").read_text()
    except FileNotFoundError:
        return 0, 0
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure_delays(load: Load, rate: float, seconds: float) -> None:
    round_seconds = min(seconds, 10)
    delays: list[float] = []
    elapsed = server_cpu = own_cpu = megabytes = 0.0
    for _ in range(round(seconds / round_seconds)):
        load.play(rate, 0)
        server_before, _ = usage_of(load.server.process.pid)
        start, own_before = time.perf_counter(), time.process_time()
        delays += load.play(rate, round_seconds)
        elapsed += time.perf_counter() - start
        own_cpu += time.process_time() - own_before
        server_after, megabytes = usage_of(load.server.process.pid)
        server_cpu += server_after - server_before
    delays.sort()
    print(f"{len(load.rooms) * CONNECTIONS} connections in {len(load.rooms)} rooms")
    print(f"{len(delays)} moves at {len(delays) / elapsed:.0f} a second")
    for name, share in [("median", 0.5), ("99th percentile", 0.99), ("longest", 1)]:
        print(f"move to broadcast, {name}: {1000 * delays[int(share * (len(delays) - 1))]:.1f} ms")
    print(f"server CPU for each move: {1000 * server_cpu / len(delays):.2f} ms")
    print(f"cores in use: server {server_cpu / elapsed:.2f}, this program {own_cpu / elapsed:.2f}")
    print(f"server memory at its peak: {megabytes:.0f} MB", flush=True)


def count_losses(load: Load, rate: float, kills: int) -> int:
    lost = load.acknowledged = 0
    for _ in range(kills):
        load.play(rate, load.luck.uniform(0.2, 1), kill=True)
        load.server.start()
        lost += sum(room.count_lost() for room in load.rooms)
    print(f"lost over {kills} kills: {lost} of {load.acknowledged} acknowledged moves")
    return lost


def main() -> int:
    built = Path(__file__).resolve().parent.parent / "build/release/bin/kibitz"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kibitz", default=str(built), help="the binary")
    parser.add_argument("--rooms", type=int, default=500, help="of four connections each")
    parser.add_argument("--rate", type=float, default=500, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--folder", help="for the server's data; its disk is part of the result")
    arguments = parser.parse_args()

    # Its pauses would count as the server's, and nothing here makes cycles as it runs.
    gc.disable()
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = arguments.rooms * CONNECTIONS + 200
    if most != resource.RLIM_INFINITY and most < needed:
        parser.error(f"{arguments.rooms} rooms need {needed} open files; ulimit -Hn allows {most}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, needed), most))
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        server = Server(arguments.kibitz, Path(folder))
        try:
            site = json.loads(server.request("GET", "/api/site")[1])
            load = Load(server, arguments.rooms, [game["name"] for game in site["games"]])
            measure_delays(load, arguments.rate, arguments.seconds)
            return 1 if count_losses(load, arguments.rate, arguments.kills) else 0
        finally:
            server.stop()


if __name__ == "__main__":
    sys.exit(main())
