kibitz_game(hanabi COLD_FILES
  agents/conventions/reasons.cpp agents/partner/teamwork.cpp agents/partner/words.cpp
  agents/population/newcomer.cpp agents/population/walton_rivers.cpp coaching/review.cpp
  rules/variant.cpp)
kibitz_public_headers(
  games/hanabi/rules/cards.hpp games/hanabi/encoding.hpp games/hanabi/hanabi.hpp
  games/hanabi/insights.hpp games/hanabi/rules/moves.hpp games/hanabi/rules/table.hpp
  games/hanabi/rules/variant.hpp)
