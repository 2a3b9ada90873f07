"""Attributes that follow from the rest of the state."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Derived(Generic[T]):
    """A property that lets writes go by.

    In the original these are stored, so code that edits a game assigns them too, to keep them in
    step. Here they are always in step.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        return self if owner is None else self._compute(owner)  # type: ignore[return-value]

    def __set__(self, owner: object, value: T) -> None:
        pass
