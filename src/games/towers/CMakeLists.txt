kibitz_game(towers COLD_FILES rules/variant.cpp)
kibitz_public_headers(
  games/towers/rules/map.hpp games/towers/rules/state.hpp games/towers/towers.hpp
  games/towers/rules/variant.hpp)
foreach(module bot move)
  kibitz_embed(kibitz_towers arena_${module}_module text/bot_package/${module}.py)
endforeach()
