kibitz_game(pandemic COLD_FILES agents/evaluation/pairing.cpp rules/variant.cpp
  coaching/advice.cpp coaching/plan_facts.cpp coaching/position_text.cpp coaching/real_table.cpp
  coaching/review.cpp coaching/sequel.cpp)
target_link_libraries(kibitz_pandemic PUBLIC kibitz_nn)
kibitz_embed(kibitz_pandemic pandemic_weights agents/network/weights.bin)
kibitz_public_headers(
  games/pandemic/evaluator.hpp
  games/pandemic/rules/board.hpp games/pandemic/rules/map.hpp games/pandemic/rules/moves.hpp
  games/pandemic/pandemic.hpp games/pandemic/rules/roles.hpp games/pandemic/rules/variant.hpp)
