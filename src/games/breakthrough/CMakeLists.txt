kibitz_game(breakthrough COLD_FILES entry.cpp notation.cpp EXCLUDE training/main.cpp)
kibitz_embed(kibitz_breakthrough breakthrough_weights agents/network.bin)
kibitz_public_headers(games/breakthrough/breakthrough.hpp games/breakthrough/position.hpp)

if(KIBITZ_TESTS)
  add_executable(breakthrough_train training/main.cpp)
  target_link_libraries(breakthrough_train PRIVATE kibitz_breakthrough fmt::fmt)
endif()
