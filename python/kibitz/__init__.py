"""Kibitz, a lab for board-game agents."""

from kibitz._core import InputError, __version__

__all__ = ["InputError", "__version__"]
