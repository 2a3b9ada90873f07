"""An agent made of a trained model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from kibitz._core import InputError
from kibitz.hanabi.rl_env import Agent

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_ENCODINGS = ("hle", "sad", "sad_greedy")


class Model(Agent):
    """An agent that plays the legal move to which `scores` gives most.

    `encoding` picks the input: "hle" is the observation's "vectorized"; "sad" is the input of the
    Simplified Action Decoder, and "sad_greedy" the same with the last move twice.
    """

    encoding: ClassVar[str] = "hle"

    def scores(self, vector: NDArray[np.float32]) -> ArrayLike:
        """A number for each uid; further ones are ignored.

        It is called before every seat's move, so that a recurrent network sees the whole game.
        """
        raise NotImplementedError(f"{type(self).__name__} has no scores(self, vector)")

    def act(self, observation: dict[str, Any]) -> int | None:
        """The best legal uid, or None in another seat's turn."""
        import numpy as np

        if self.encoding not in _ENCODINGS:
            raise InputError(f"encoding must be one of {_ENCODINGS}, not {self.encoding!r}")
        if self.encoding == "hle":
            vector = np.array(observation["vectorized"], np.float32)
        else:
            values = observation["pyhanabi"]._sight.sad_vector(self.encoding == "sad_greedy")
            vector = np.frombuffer(values, np.float32).copy()
        answer = self.scores(vector)
        legal: list[int] = observation["legal_moves_as_int"]
        if not legal:
            return None
        scores = np.ravel(answer)
        if len(scores) <= legal[-1]:
            raise InputError(f"scores gave {len(scores)} numbers, and uid {legal[-1]} is legal")
        return legal[int(np.argmax(scores[legal]))]
