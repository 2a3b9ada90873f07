kibitz_game(hanabi COLD_FILES
  agents/reasons.cpp entry.cpp hanab_live.cpp narration.cpp variant.cpp view_text.cpp)
kibitz_public_headers(
  games/hanabi/cards.hpp games/hanabi/encoding.hpp games/hanabi/hanabi.hpp
  games/hanabi/insights.hpp games/hanabi/moves.hpp games/hanabi/table.hpp games/hanabi/variant.hpp)
