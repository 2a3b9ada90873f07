kibitz_game(breakthrough)
kibitz_embed(kibitz_breakthrough breakthrough_weights agents/network.bin)
kibitz_public_headers(
  games/breakthrough/breakthrough.hpp games/breakthrough/rules/position.hpp)
