kibitz_game(breakthrough)
kibitz_embed(kibitz_breakthrough breakthrough_weights agents/network.bin)
kibitz_public_headers(
  games/breakthrough/breakthrough.hpp games/breakthrough/rules/position.hpp)
target_link_libraries(kibitz_breakthrough PUBLIC kibitz_nn)
# Highway includes it once for every instruction set.
set_source_files_properties(agents/uniform_playouts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
