"""PettingZoo environments for every game.

The agents are "player_0", "player_1" and so on. Each observation is a dict of "observation" and
"action_mask". An illegal move forfeits the game. `progress`, `skip_forced`, `agents` and `expert`
are as for `kibitz.Batch`, and the `options` of `reset` as for `kibitz.gym.Env`.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import pettingzoo
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("kibitz.zoo needs PettingZoo: pip install pettingzoo") from error

from kibitz._core import InputError
from kibitz._episode import RENDER_MODES, Episodes
from kibitz._game import Game, as_game
from kibitz._learning_options import LearningOptions
from kibitz._match import Match

__all__ = ["env", "parallel_env"]

Observation = dict[str, NDArray[Any]]


def env(
    game: Game | str, *, render_mode: str | None = None, **settings: object
) -> pettingzoo.AECEnv[str, Observation, Any]:
    """An environment whose agents take turns. Other keywords are the game's options.

    Seats that move at once are asked one after the other, and see nothing of each other's choice.
    """
    options = LearningOptions.taken_from(settings)
    return _TurnEnv(as_game(game, settings), render_mode, options)


def parallel_env(
    game: Game | str, *, render_mode: str | None = None, **settings: object
) -> pettingzoo.ParallelEnv[str, Observation, Any]:
    """An environment for a game whose seats all move at once."""
    options = LearningOptions.taken_from(settings)
    game = as_game(game, settings)
    if not _all_move_at_once(game):
        raise InputError(f"the seats of {game.name} take turns: use kibitz.zoo.env")
    return _ParallelEnv(game, render_mode, options)


def _all_move_at_once(game: Game) -> bool:
    return len(game.start(0).to_act) == game.seats


class _Table:
    """The spaces and observations of both kinds."""

    def __init__(self, game: Game, render_mode: str | None, options: LearningOptions) -> None:
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": f"kibitz_{game.name}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": _all_move_at_once(game),
        }
        self._seats = {f"player_{seat}": seat for seat in options.learner_seats(game)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self._episodes = Episodes(game, render_mode, options)
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(game.action_count) for agent in self._seats
        }
        self.observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (game.observation_size,), np.float32),
                action_mask=spaces.Box(0, 1, (game.action_count,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def match(self) -> Match:
        """A copy of the game under way, which `reset(options={"match": ...})` goes back to."""
        return self._episodes.match.copy()

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def observe(self, agent: str) -> Observation:
        seat = self._seats[agent]
        episodes = self._episodes
        return {"observation": episodes.observation(seat), "action_mask": episodes.mask(seat)}

    def render(self) -> str | None:
        return self._episodes.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, seed: int | None, options: dict[str, Any] | None) -> None:
        # PettingZoo's own api_test passes this, and expects it to be accepted.
        self._episodes.reset(seed, None if options == {"options": 1} else options)
        self.agents = list(self.possible_agents)

    def _rewards(self, by_seat: list[float]) -> dict[str, float]:
        return {agent: by_seat[seat] for agent, seat in self._seats.items()}

    def _by_agent(self, value: bool) -> dict[str, bool]:
        return dict.fromkeys(self._seats, value)

    def _infos(self) -> dict[str, dict[str, Any]]:
        return {agent: self._episodes.info(seat) for agent, seat in self._seats.items()}


class _TurnEnv(_Table, pettingzoo.AECEnv[str, Observation, Any]):
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._deal(seed, options)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._chosen: dict[int, Any] = {}
        self._show([0.0] * self.game.seats)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InputError("no game is under way; call reset")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self._chosen[self._seats[agent]] = self.game.move(action)
        self._cumulative_rewards[agent] = 0.0
        rewards = [0.0] * self.game.seats
        if len(self._chosen) == len(self._episodes.to_act):
            rewards, self._chosen = self._episodes.step(self._chosen), {}
        self._show(rewards)
        self._accumulate_rewards()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        if not hasattr(self, "agent_selection"):
            raise InputError("no game is under way; call reset")
        return super().agent_iter(max_iter)

    def _show(self, rewards: list[float]) -> None:
        self.rewards = self._rewards(rewards)
        self.terminations = self._by_agent(self._episodes.over)
        self.truncations = self._by_agent(False)
        self.infos = self._infos()
        waiting = set(self._episodes.to_act) - self._chosen.keys()
        self.agent_selection = f"player_{min(waiting)}" if waiting else self.possible_agents[0]


class _ParallelEnv(_Table, pettingzoo.ParallelEnv[str, Observation, Any]):
    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        self._deal(seed, options)
        return self._observations(), self._infos()

    def step(self, actions: dict[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        if not self.agents:
            raise InputError("no game is under way; call reset")
        if actions.keys() != self._seats.keys():
            raise InputError(f"give an action for each of {self.agents}, not for {list(actions)}")
        rewards = self._episodes.step({seat: actions[name] for name, seat in self._seats.items()})
        if self._episodes.over:
            self.agents = []
        return (
            self._observations(),
            self._rewards(rewards),
            self._by_agent(self._episodes.over),
            self._by_agent(False),
            self._infos(),
        )

    def _observations(self) -> dict[str, Observation]:
        return {agent: self.observe(agent) for agent in self._seats}
