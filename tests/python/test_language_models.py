import json
import random
import re
import shutil
import sqlite3
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import kibitz
from kibitz._llm.agent import LanguageModel
from kibitz._llm.answers import matching, moves_in
from kibitz._llm.service import Service, ServiceError
from kibitz._llm.settings import read_settings

KEY = "sk-test-0123456789"


def completion(text, finish="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


def first_legal(request):
    return completion("ANSWER: " + re.search("Legal moves: ([^;]*)", question_in(request))[1])


def question_in(request):
    return request["messages"][1]["content"]


@pytest.fixture
def service(monkeypatch):
    """An endpoint on loopback. It gives the answers in `script`, and then those of `usual`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.requests.append(request | {"authorization": self.headers["authorization"]})
            status, body = server.script.pop(0) if server.script else server.usual(request)
            data = json.dumps(body).encode()
            self.send_response(status)
            self.send_header("content-length", str(len(data)))
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script, server.usual = [], [], first_legal
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.spec = f"llm:tiny:1b:url={server.url}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def model(service, more=""):
    return LanguageModel(read_settings(f"tiny:url={service.url},{more}"))


def first_view(name="breakthrough"):
    match = kibitz.Game(name).start(3)
    view = match.view(match.to_act[0])
    view.rng.seed(1)
    return view


@pytest.mark.parametrize(
    ("game", "reply", "moves"),
    [
        (
            "pandemic",
            "I could drive miami.\n**Answer:** `Drive to São Paulo`.",
            ["drive sao_paulo"],
        ),
        (
            "pandemic",
            "ANSWER: drive chicago; treat blue, then build",
            ["drive chicago", "treat blue", "build"],
        ),
        (
            "pandemic",
            "Final answer:\n1. drive miami\n2. Treat Yellow (it has 3)\n\nGood luck",
            ["drive miami", "treat yellow"],
        ),
        (
            "pandemic",
            '{"reason": "near", "answer": "direct flight to New York"}',
            ["direct new_york"],
        ),
        ("pandemic", "<think>ANSWER: pass</think>\nbuild", ["build"]),
        ("pandemic", "ANSWER: drive miam", [None]),
        ("pandemic", "", []),
        ("hanabi", "The answer is: Hint +1 RED", ["hint +1 red"]),
        ("hanabi", "Move: play slot 2", ["play 2"]),
        ("breakthrough", "ANSWER: a2-a3", ["a2a3"]),
        ("breakthrough", "ANSWER: b2 -> c3", ["b2c3"]),
        ("breakthrough", "ANSWER: MOVE a 2 TO a 3", ["a2a3"]),
        ("breakthrough", r"\boxed{b2xc3}", ["b2c3"]),
        ("towers", "ANSWER: turret (3, 4)", ["turret 3 4"]),
    ],
)
def test_replies_are_read_leniently_but_never_guessed_at(game, reply, moves):
    every = [move for move in kibitz.Game(game).moves if move.text]
    found = [matching(words, every) for words in moves_in(reply)]
    assert [move if move is None else move.text for move in found] == moves


def test_no_reply_breaks_the_reader():
    rng, legal = random.Random(1), first_view().legal
    pieces = [
        "ANSWER:",
        "a2",
        "a3",
        "\n",
        ";",
        "(",
        ")",
        "*",
        " ",
        "\0",
        "é",
        "1.",
        "</think>",
        ",",
    ]
    for size in [*range(200), 50_000]:
        for words in moves_in("".join(rng.choices(pieces, k=size)))[:3]:
            assert matching(words, legal) in [None, *legal]


@pytest.mark.parametrize("name", kibitz.GAMES)
def test_the_model_is_told_the_rules_the_view_and_the_legal_moves(service, name):
    view = first_view(name)
    assert model(service).act(view) == view.legal[0]
    system, question = (message["content"] for message in service.requests[0]["messages"])
    assert "turn" in system and len(system.split()) > 150
    assert str(view).strip() in question and all(move.text in question for move in view.legal)
    if name == "pandemic":
        assert "atlanta (blue): chicago miami washington" in system and "epidemics = 4" in system


def test_one_reply_can_hold_a_whole_turn_through_windows(service):
    turn = ["drive chicago", "drive atlanta", "drive miami", "drive bogota"]
    service.script = [completion("ANSWER: wait; " + "; ".join(turn))]
    match = kibitz.Game(
        "pandemic",
        position="epidemics: 0 of 4; medic in atlanta: lima; scientist in tokyo: airlift;"
        "player discards: paris, essen, osaka, milan, delhi, cairo",
    ).start(1)
    agent = model(service)
    while match.view(0).data["stage"] == "actions":
        match.apply(agent.act(match.view([0, 1])))
    played = [move.text for step in match.history for move in step.values()]
    assert [move for move in played if move != "wait"] == turn and len(service.requests) == 1


def test_an_illegal_reply_is_retried_with_the_reason(service):
    service.script = [completion("ANSWER: a2a5"), completion("", "length"), completion("h2h3")]
    assert model(service).act(first_view()).text == "h2h3"
    retries = [message["content"] for message in service.requests[2]["messages"][3::2]]
    assert '"a2a5" is not a legal move' in retries[0] and "cut off" in retries[1]


def test_passing_failures_are_waited_out_and_the_newer_limit_is_used_if_asked_for(service):
    newer = {"error": {"message": "Use 'max_completion_tokens' instead."}}
    service.script = [(429, {}), (503, {}), (400, newer)]
    assert model(service, "max_tokens=50").act(first_view()) == first_view().legal[0]
    assert service.requests[-1]["max_completion_tokens"] == 50


@pytest.mark.parametrize(
    "failure", [(500, {}), (402, {}), (200, {"error": {"message": "busy"}}), (200, "<html>")]
)
def test_a_failure_of_the_service_is_no_move(service, failure):
    service.usual = lambda _: failure
    with pytest.raises(ServiceError, match="failed"):
        model(service, "attempts=2").act(first_view())


@pytest.mark.parametrize("cap", ["token_cap=3000", "cost_cap=0.003,price_in=1,price_out=1"])
def test_spending_stops_before_the_cap_and_cached_replies_are_free(service, cap):
    def ask(seed):
        view = first_view()
        view.rng.seed(seed)
        return model(service, f"max_tokens=10,{cap}").act(view)

    with pytest.raises(ServiceError, match=cap.split(",")[0]):
        for seed in range(100):
            ask(seed)
    bought = len(service.requests)
    assert 1500 < 110 * bought <= 3000
    assert ask(0) == first_view().legal[0] and len(service.requests) == bought


def test_anothers_database_is_not_used_as_the_cache(service):
    with sqlite3.connect("mine.sqlite") as mine:
        mine.execute("CREATE TABLE notes (text)")
    with pytest.raises(ServiceError, match="some other database"):
        model(service, "cache=mine.sqlite").act(first_view())


def test_the_usual_key_goes_only_to_the_usual_endpoint(service, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    model(service).act(first_view())
    monkeypatch.setenv("OPENAI_BASE_URL", service.url)
    LanguageModel(read_settings("other")).act(first_view())
    assert [KEY in request["authorization"] for request in service.requests] == [False, True]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("tiny", "name the endpoint"),
        ("url=http://127.0.0.1", "give llm:MODEL"),
        (f"tiny:url=http://127.0.0.1,api_key={KEY}", "takes no key"),
        (f"tiny:url=http://me:{KEY}@127.0.0.1", "no password"),
        ("tiny:url=http://127.0.0.1,temprature=1", "did you mean temperature"),
        ("tiny:url=http://127.0.0.1,retries=1.5", "a whole number"),
        ("tiny:url=http://127.0.0.1,cost_cap=5", "price_in and price_out"),
        ("tiny:url=http://127.0.0.1,key_env=NO_SUCH_VARIABLE", "that is set"),
    ],
)
def test_a_bad_spec_names_its_fault(service, text, complaint):
    with pytest.raises(kibitz.InputError, match=complaint):
        read_settings(text)


def test_an_outage_loses_no_game_and_no_key_is_stored(service, command, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    spec = f"{service.spec},key_env=MY_KEY"
    study = ["study", "hanabi", "--agent", spec, "--games", 3, "--threads", 1]
    study += ["--seed", 1, "--out", "out", "--json"]
    playing = lambda _: completion("ANSWER: play 0")  # noqa: E731
    refusal = 401, {"error": {"message": f"Incorrect key {KEY}"}}
    service.usual = lambda request: refusal if len(service.requests) > 7 else playing(request)
    stopped = command(*study, status=1).stderr
    assert "Incorrect key [key]" in stopped and "does not count" in stopped

    service.script, service.usual = [completion("ANSWER: resign")], playing
    done = command(*study)
    (result,) = json.loads(done.stdout)["results"]
    assert (result["games"], result["forfeits"]) == (3, 0)
    assert re.search(r"\d+ replies \(\d+ from the cache\), 1 illegal, .* \d+ prompt", done.stderr)
    assert service.requests[0]["model"] == "tiny:1b"
    assert service.requests[0]["authorization"] == f"Bearer {KEY}"
    for file in filter(Path.is_file, Path().rglob("*")):
        assert KEY.encode() not in file.read_bytes()


def test_a_model_that_cannot_answer_moves_at_random_or_forfeits_as_told(service, command):
    service.usual = lambda _: completion("I resign.")
    specs = [f"{service.spec},retries=0,fallback={fallback}" for fallback in ("random", "forfeit")]
    agents = ["--agent", specs[0], "--agent", specs[1]]
    done = command("study", "hanabi", *agents, "--games", 1, "--threads", 1, "--json")
    forfeits = {row["agent"]: row["forfeits"] for row in json.loads(done.stdout)["results"]}
    assert forfeits == {specs[0]: 0, specs[1]: 1}
    assert re.search(r"[1-9]\d* moves then made at random", done.stderr)


def test_a_cache_of_version_1_still_gives_its_replies_and_counts_its_spending(monkeypatch):
    monkeypatch.setattr(Service, "_request", lambda *_: pytest.fail("it asked the service"))
    shutil.copy(Path(__file__).with_name("llm_cache_v1.sqlite"), "cache.sqlite")
    spec = "tiny:url=http://model.invalid/v1,cache=cache.sqlite,max_tokens=10,token_cap=120"
    service, messages = Service(read_settings(spec)), [{"role": "user", "content": "Your move?"}]
    reply = service.ask(messages, 1)
    assert (reply.text, reply.prompt_tokens, reply.cached) == ("ANSWER: a2a3", 100, True)
    with pytest.raises(ServiceError, match="token_cap"):
        service.ask(messages, 2)
