get_property(games GLOBAL PROPERTY KIBITZ_GAMES)
kibitz_layer(catalog COLD PUBLIC kibitz_core ${games})
kibitz_public_headers(
  catalog/add_game.hpp catalog/catalog.hpp core/learning/batch_runner.hpp core/learning/features.hpp
  core/learning/observations.hpp core/learning/typed_batch.hpp core/play.hpp core/portable_math.hpp
  search/mcts.hpp)

# Other names for the binary, under which it stands in for the original GameMaster's programs.
set(KIBITZ_LINKS GameMaster breakthrough_master breakthrough_random PARENT_SCOPE)
install(FILES ${PROJECT_SOURCE_DIR}/Random.vs.Random.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/kibitz)
