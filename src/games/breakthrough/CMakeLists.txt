kibitz_game(breakthrough COLD_FILES entry.cpp notation.cpp view_text.cpp)
kibitz_embed(kibitz_breakthrough breakthrough_weights agents/network.bin)
kibitz_public_headers(games/breakthrough/breakthrough.hpp games/breakthrough/position.hpp)
