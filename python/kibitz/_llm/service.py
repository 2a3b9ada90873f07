"""Asks the endpoint, through a cache of replies and under a cap on spending."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kibitz._llm.settings import Settings

# Marks the file as ours ("KbLM"), and gives the version of its tables.
APPLICATION_ID = 0x4B624C4D
CACHE_VERSION = 1
# Until a reply gives the true count, a prompt is charged as if its tokens were this short.
BYTES_IN_TOKEN = 2

Messages = list[dict[str, str]]


class ServiceError(RuntimeError):
    """The run must stop, through no fault of the model's play."""


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool
    prompt_tokens: int
    completion_tokens: int
    cached: bool = False


class Service:
    """Every worker and every run that names one cache file shares its replies and its cap."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._account = json.dumps([settings.url, settings.model])
        self._limit_name = "max_tokens"
        self._client: Any = None

    def ask(self, messages: Messages, game_seed: int) -> Reply:
        """Two games never share a reply, or they would not be independent evidence."""
        settings = self._settings
        question = [self._account, settings.temperature, settings.max_tokens, messages, game_seed]
        digest = hashlib.sha256(json.dumps(question).encode()).hexdigest()
        most = len(json.dumps(messages)) // BYTES_IN_TOKEN, settings.max_tokens
        with self._cache() as cache:
            found = cache.execute("SELECT reply FROM replies WHERE digest = ?", [digest]).fetchone()
            if found:
                return Reply(**json.loads(found[0]) | {"cached": True})
            # The most that it can cost is charged first, so workers cannot pass the cap together.
            self._refuse_beyond_cap(*self._charge(cache, *most))
        try:
            reply = self._request(messages, most)
        except ServiceError:
            with self._cache() as cache:
                self._charge(cache, -most[0], -most[1])
            raise
        with self._cache() as cache:
            self._charge(cache, reply.prompt_tokens - most[0], reply.completion_tokens - most[1])
            row = digest, json.dumps(vars(reply))
            cache.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", row)
        return reply

    @contextmanager
    def _cache(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which an exception undoes."""
        path = Path(self._settings.cache)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=60)) as cache, cache:
                cache.execute("BEGIN IMMEDIATE")
                _prepare(cache)
                yield cache
        except (OSError, sqlite3.Error) as error:
            raise ServiceError(f"cannot use {path} as the cache of replies: {error}") from None

    def _charge(self, cache: sqlite3.Connection, prompt: int, completion: int) -> tuple[int, int]:
        cache.execute("INSERT OR IGNORE INTO spending VALUES (?, 0, 0)", [self._account])
        cache.execute(
            "UPDATE spending SET prompt_tokens = prompt_tokens + ?, "
            "completion_tokens = completion_tokens + ? WHERE account = ?",
            [prompt, completion, self._account],
        )
        query = "SELECT prompt_tokens, completion_tokens FROM spending WHERE account = ?"
        totals: tuple[int, int] = cache.execute(query, [self._account]).fetchone()
        return totals

    def _refuse_beyond_cap(self, prompt: int, completion: int) -> None:
        settings = self._settings
        cost = (prompt * (settings.price_in or 0) + completion * (settings.price_out or 0)) / 1e6
        for name, cap, spent in [
            ("token_cap", settings.token_cap, prompt + completion),
            ("cost_cap", settings.cost_cap, cost),
        ]:
            if cap is not None and spent > cap:
                raise ServiceError(
                    f"the next request could pass {name}={cap}, which counts all that "
                    f"{settings.cache} has bought from this model; raise it to go on"
                )

    def _request(self, messages: Messages, most: tuple[int, int]) -> Reply:
        import openai

        settings = self._settings
        key = os.environ.get(settings.key_env, "").strip()
        if self._client is None:
            # The client itself waits and tries again after a timeout, a 429 or a 5xx.
            self._client = openai.OpenAI(
                base_url=settings.url,
                api_key=key or "none",
                timeout=settings.timeout,
                max_retries=settings.attempts - 1,
            )
        options: dict[str, float] = {self._limit_name: settings.max_tokens}
        if settings.temperature is not None:
            options["temperature"] = settings.temperature
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=settings.model, messages=messages, **options
            )
            return _reply_in(response.text, most, key)
        except (openai.OpenAIError, ValueError) as error:
            # Most servers know only the older name, and some of OpenAI's models only the newer.
            refused = isinstance(error, openai.BadRequestError) and self._limit_name == "max_tokens"
            if refused and "max_completion_tokens" in str(error):
                self._limit_name = "max_completion_tokens"
                return self._request(messages, most)
            reason = _without(key, str(error))[:300]
            if isinstance(error, openai.AuthenticationError) and not key:
                reason += "; no key was sent, so name its variable with key_env="
            raise ServiceError(f"{settings.url} failed: {reason}") from None


def _without(key: str, text: str) -> str:
    """Services quote a key that they refuse, and what they say ends up in logs."""
    shortest_secret = 8
    return text.replace(key, "[key]") if len(key) >= shortest_secret else text


def _reply_in(body: str, most: tuple[int, int], key: str) -> Reply:
    """Raises ValueError for anything but a completion, such as an error inside a 200."""
    try:
        answer = json.loads(body)
        choice, usage = answer["choices"][0], answer.get("usage") or {}
        if answer.get("error") or choice.get("error") or choice.get("finish_reason") == "error":
            raise ValueError
        text = choice["message"].get("content") or ""
        if isinstance(text, list):
            text = "".join(part.get("text", "") for part in text)
        prompt = max(0, int(usage.get("prompt_tokens") or most[0]))
        completion = max(0, int(usage.get("completion_tokens", most[1]) or 0))
        return Reply(
            _without(key, text + ""), choice.get("finish_reason") == "length", prompt, completion
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"it answered with no completion: {body}") from None


def _prepare(cache: sqlite3.Connection) -> None:
    marks = [
        cache.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    ]
    if marks == [APPLICATION_ID, CACHE_VERSION]:
        return
    if any(marks) or cache.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is some other database; name another file with cache=")
    cache.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    cache.execute(f"PRAGMA user_version = {CACHE_VERSION}")
    cache.execute("CREATE TABLE replies (digest TEXT PRIMARY KEY, reply TEXT)")
    cache.execute(
        "CREATE TABLE spending (account TEXT PRIMARY KEY, prompt_tokens INT, completion_tokens INT)"
    )
