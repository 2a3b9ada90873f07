"""A stand-in for hanabi_learning_environment.agents.simple_agent."""

from __future__ import annotations

from typing import Any

from kibitz.hanabi.rl_env import Agent


class SimpleAgent(Agent):
    """Plays its oldest hinted card, or else names the colour of a partner's playable card.

    With neither to do, it discards its oldest card, or plays that if discarding is not allowed.
    """

    def __init__(self, config: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(config)
        # HLE's agent reads the first key, though its environment has only the second.
        self.max_information_tokens: int = config.get(
            "information_tokens", config.get("max_information_tokens", 8)
        )

    @staticmethod
    def playable_card(card: dict[str, Any], fireworks: dict[str, int]) -> bool:
        return bool(fireworks[card["color"]] == card["rank"])

    def act(self, observation: dict[str, Any]) -> dict[str, Any] | None:
        if observation["current_player_offset"]:
            return None
        knowledge, tokens = observation["card_knowledge"], observation["information_tokens"]
        plays = [
            {"action_type": "PLAY", "card_index": slot}
            for slot, known in enumerate(knowledge[0])
            if (known["color"], known["rank"]) != (None, None)
        ]
        hints = [
            {"action_type": "REVEAL_COLOR", "color": card["color"], "target_offset": offset}
            for offset, hand in enumerate(observation["observed_hands"])
            if offset and tokens
            for slot, card in enumerate(hand)
            if knowledge[offset][slot]["color"] is None
            and self.playable_card(card, observation["fireworks"])
        ]
        last_resort = "DISCARD" if tokens < self.max_information_tokens else "PLAY"
        return [*plays, *hints, {"action_type": last_resort, "card_index": 0}][0]
