"""Checks of the arguments that users give."""

import operator
import os
import random
from typing import Any

from kibitz._core import InputError

MAX_SEED = 2**64 - 1
MAX_THREADS = 1024


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = low - 1
    if not low <= number <= high:
        raise InputError(
            f"{name} cannot be {value!r}: it takes a whole number from {low} to {high}"
        )
    return number


def seed_or_any(seed: int | None) -> int:
    return random.getrandbits(64) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def thread_count(threads: int | None) -> int:
    """By default, every core that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
