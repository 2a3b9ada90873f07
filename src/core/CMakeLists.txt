kibitz_layer(core PUBLIC kibitz_base)

kibitz_public_headers(
  core/agent.hpp core/bits.hpp core/catalog.hpp core/chance.hpp core/fixed_list.hpp core/game.hpp
  core/match.hpp core/options.hpp core/player.hpp core/rng.hpp core/typed_match.hpp
  search/playout.hpp search/random_play.hpp)
