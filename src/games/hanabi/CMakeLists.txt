kibitz_game(hanabi COLD_FILES agents/conventions/reasons.cpp rules/variant.cpp
  coaching/review.cpp)
kibitz_public_headers(
  games/hanabi/rules/cards.hpp games/hanabi/encoding.hpp games/hanabi/hanabi.hpp
  games/hanabi/insights.hpp games/hanabi/rules/moves.hpp games/hanabi/rules/table.hpp
  games/hanabi/rules/variant.hpp)
