kibitz_game(pandemic COLD_FILES entry.cpp intentions.cpp map_file.cpp narration.cpp position.cpp variant.cpp view_text.cpp)
kibitz_embed(kibitz_pandemic pandemic_weights agents/learned/weights.bin)
kibitz_public_headers(
  games/pandemic/board.hpp games/pandemic/map.hpp games/pandemic/moves.hpp
  games/pandemic/pandemic.hpp games/pandemic/variant.hpp)
