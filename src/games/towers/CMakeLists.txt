kibitz_game(towers COLD_FILES entry.cpp map_file.cpp narration.cpp variant.cpp view_text.cpp)
kibitz_public_headers(
  games/towers/map.hpp games/towers/state.hpp games/towers/towers.hpp games/towers/variant.hpp)
