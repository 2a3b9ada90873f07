"""Reading the SPEC llm:MODEL:key=value,key=value."""

from __future__ import annotations

import dataclasses
import json
import math
import os
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from kibitz import _core
from kibitz._core import InputError


@dataclasses.dataclass(frozen=True)
class Settings:
    model: str
    url: str
    # The environment variable that holds the key, if one is sent. The key itself is never kept.
    key_env: str = ""
    temperature: float | None = None
    max_tokens: int = 4096
    retries: int = 2
    fallback: str = "random"
    # The text of the file that the parameter names.
    rules: str = ""
    cache: str = "results/llm-cache.sqlite"
    token_cap: int = 2_000_000
    cost_cap: float | None = None
    # For a million tokens, in the currency of cost_cap.
    price_in: float | None = None
    price_out: float | None = None
    timeout: float = 600
    attempts: int = 6

    def identity(self) -> str:
        """What decides the moves. Raising a cap keeps the games that were played."""
        names = ["model", "url", "temperature", "max_tokens", "retries", "fallback", "rules"]
        return json.dumps([getattr(self, name) for name in names])


def _number(kind: type, low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high or kind(number) != number:
            words = "a whole number" if kind is int else "a number"
            raise InputError(f"it takes {words} from {low:g} to {high:g}")
        return kind(number)  # type: ignore[no-any-return]

    return read


def _fallback(text: str) -> str:
    if text.lower() not in ("random", "forfeit"):
        raise InputError("it takes random or forfeit")
    return text.lower()


def _variable(text: str) -> str:
    if not os.environ.get(text):
        raise InputError("it must name an environment variable that is set and holds the key")
    return text


_READERS: dict[str, Callable[[str], Any]] = {
    "url": str,
    "key_env": _variable,
    "temperature": _number(float, 0, 2),
    "max_tokens": _number(int, 1, 1e6),
    "retries": _number(int, 0, 20),
    "fallback": _fallback,
    "rules": _core.read_file,
    "cache": os.path.expanduser,
    "token_cap": _number(int, 0, 1e12),
    "cost_cap": _number(float, 0, 1e9),
    "price_in": _number(float, 0, 1e9),
    "price_out": _number(float, 0, 1e9),
    "timeout": _number(float, 0.01, 3600),
    "attempts": _number(int, 1, 20),
}


def _parameters(text: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for pair in filter(str.strip, text.split(",")):
        given, equals, value = (part.strip() for part in pair.partition("="))
        key = given.lower().replace("-", "_")
        if key in ("key", "api_key"):
            raise InputError("a SPEC is stored, so it takes no key; use key_env=VARIABLE")
        if key not in _READERS:
            hint = _core.did_you_mean(key, list(_READERS)) or f"; it has {', '.join(_READERS)}"
            raise InputError(f"there is no parameter {given!r}{hint}")
        if not equals or not value or key in values:
            raise InputError(f"{key} must be given once, as {key}=VALUE")
        try:
            values[key] = _READERS[key](value)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return values


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        whole = False
    if not whole:
        raise InputError(
            "name the endpoint with url=, as in llm:MODEL:url=http://127.0.0.1:8080/v1, "
            "or set OPENAI_BASE_URL"
        )
    if "@" in parts.netloc or parts.query:
        raise InputError("the url is stored, so it takes no password or query; use key_env=")
    return url.rstrip("/").removesuffix("/chat/completions")


def read_settings(text: str) -> Settings:
    """A model's name may have colons of its own, so the parameters begin at the first `key=`."""
    first = re.search(r"(^|[:,])\s*[\w-]+\s*=", text)
    model, rest = (text[: first.start()], text[first.start() :]) if first else (text, "")
    if not model.strip():
        raise InputError(
            "give llm:MODEL:url=URL, with the name that the endpoint has for the model"
        )
    values = _parameters(rest.lstrip(":,"))
    usual = os.environ.get("OPENAI_BASE_URL", "")
    values["url"] = url = _checked_url(values.get("url", usual))
    # The usual key goes only where it is meant to go, and not to any server that a SPEC names.
    meant = url == usual.rstrip("/") if usual else url.startswith("https://api.openai.com/")
    if meant and os.environ.get("OPENAI_API_KEY"):
        values.setdefault("key_env", "OPENAI_API_KEY")
    priced = [key in values for key in ("price_in", "price_out")]
    if (any(priced) or "cost_cap" in values) and not all(priced):
        raise InputError("costs need both price_in and price_out, each for a million tokens")
    return Settings(model.strip(), **values)
