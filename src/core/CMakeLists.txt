kibitz_layer(core
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE Iconv::Iconv PkgConfig::utf8proc Threads::Threads tomlplusplus::tomlplusplus)
target_compile_features(kibitz_core PUBLIC cxx_std_20)
target_compile_options(kibitz_core INTERFACE -ffp-contract=off)
target_include_directories(kibitz_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/kibitz>)

kibitz_public_headers(
  core/agent.hpp core/bits.hpp core/catalog.hpp core/chance.hpp core/error.hpp core/fixed_list.hpp
  core/game.hpp core/json_fwd.hpp core/match.hpp core/options.hpp core/player.hpp core/rng.hpp
  core/typed_match.hpp search/playout.hpp search/random_play.hpp)
