"""A Gymnasium environment, in which one learner plays every seat that no built-in agent has.

env = gymnasium.make("kibitz.gym:kibitz/Pandemic-v0", players=3)
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ImportError as error:
    raise ImportError("kibitz.gym needs Gymnasium: pip install gymnasium") from error

from kibitz._core import InputError
from kibitz._episode import RENDER_MODES, Episodes
from kibitz._game import GAMES, Game, as_game
from kibitz._learning_options import LearningOptions
from kibitz._match import Match

__all__ = ["Env"]

Observation = NDArray[np.float32]


class Env(gymnasium.Env[Observation, Any]):
    """Each step is one decision, and the observation is that of the seat which makes it.

    `info["action_mask"]` and `action_masks()` give the legal moves. An illegal one loses the game.
    `progress`, `skip_forced`, `agents` and `expert` are as for `kibitz.Batch`, and the expert's
    move is `info["expert_action"]`. Other keywords are the game's options. `copy.deepcopy` gives
    an environment with the same future.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(
        self, game: Game | str, *, render_mode: str | None = None, **settings: object
    ) -> None:
        options = LearningOptions.taken_from(settings)
        self.game = as_game(game, settings)
        self._seats = options.learner_seats(self.game)
        if len(self._seats) > 1 and not self.game.shared_control:
            raise InputError(
                f"each seat of {self.game.name} needs its own agent: use kibitz.zoo, or fill all "
                "seats but one, as with agents={1: 'random'}"
            )
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)
        self.observation_space = gymnasium.spaces.Box(0, 1, (self.game.observation_size,))
        self._episodes = Episodes(self.game, render_mode, options)

    @property
    def match(self) -> Match:
        """A copy of the game under way, which `reset(options={"match": ...})` goes back to."""
        return self._episodes.match.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` hold for this episode: the game's own, or a "match" to go on from."""
        self._episodes.reset(seed, options)
        super().reset(seed=seed)
        return self._episodes.observation(self._seat()), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes, seat = self._episodes, self._seat()
        reward = episodes.step({seat: action})[seat]
        return episodes.observation(self._seat()), reward, episodes.over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, under the name that sb3-contrib's MaskablePPO looks for."""
        return self._episodes.mask(self._seat()).astype(np.bool_)

    def render(self) -> Any:
        return self._episodes.render()

    def _seat(self) -> int:
        return min(self._episodes.to_act, default=self._seats[0])

    def _info(self) -> dict[str, Any]:
        seat = self._seat()
        return {"action_mask": self._episodes.mask(seat), **self._episodes.info(seat)}


for _name in GAMES:
    gymnasium.register(f"kibitz/{_name.title()}-v0", "kibitz.gym:Env", kwargs={"game": _name})
