kibitz_game(breakthrough COLD_FILES entry.cpp notation.cpp)
kibitz_public_headers(games/breakthrough/breakthrough.hpp games/breakthrough/position.hpp)
