#include "games/pandemic/agents/network/home_map.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "games/pandemic/agents/network/network_evaluator.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

std::string backwards(std::string name) {
  std::ranges::reverse(name);
  return name;
}

// Every city and colour is spelt backwards, which gives them other numbers.
Map renamed(const Map& map) {
  std::vector<CityFacts> cities;
  for (const City city : map.cities()) {
    cities.push_back({backwards(map.name(city)), backwards(map.name(map.color(city)))});
    for (const City other : map.neighbors(city)) {
      cities.back().links.push_back(backwards(map.name(other)));
    }
  }
  return {cities, backwards(map.name(map.usual_start()))};
}

Network version_1() {
  return Network::from_bytes(
      read_file(testing::source_path("tests/games/pandemic/weights_v1.bin")));
}

float first_score(const Pandemic& game, const Network& network) {
  Chance chance(1);
  return NetworkEvaluator(game, network).at_turn_start(game.start(chance))[0];
}

TEST(HomeMap, TheBuiltInNetworkKnowsEachCityOfTheWorldUnderAnyName) {
  const Map world = Map::world();
  const Map other = renamed(world);
  const PlaceFacts known = PlaceFacts::by_number(world);
  const PlaceFacts found = PlaceFacts::of(other, Network::shipped().home);
  for (const City city : world.cities()) {
    const City twin = other.city_named(backwards(world.name(city)));
    EXPECT_EQ(found.cities[twin].pawn, known.cities[city].pawn) << world.name(city);
    EXPECT_EQ(found.colors[other.color(twin)].cards, known.colors[world.color(city)].cards);
  }
}

TEST(HomeMap, OneMoreLinkMakesAnotherMap) {
  const Map world = Map::world();
  std::vector<CityFacts> cities;
  for (const City city : world.cities()) cities.push_back(world.facts(city));
  cities.front().links.push_back(cities.back().label);
  cities.back().links.push_back(cities.front().label);
  const Map other(cities, "atlanta");
  EXPECT_FALSE(HomeMap::of(world).is(other));
  EXPECT_EQ(PlaceFacts::of(other, HomeMap::of(world)).cities[City{}].pawn,
            PlaceFacts::by_type(other).cities[City{}].pawn);
}

TEST(HomeMap, MovingHomeChangesNoScoreThere) {
  const auto world = rules_for("");
  const auto ring =
      pandemic_catalog().game("pandemic").rules({{"map", "ring.json", ring_map(30, 3)}});
  Network network = version_1();
  for (const auto& rules : {world, ring}) {
    const auto& game = game_of<Pandemic>(*rules);
    const float before = first_score(game, network);
    network.move_home(game.map());
    EXPECT_TRUE(network.home.is(game.map()));
    EXPECT_EQ(first_score(game, network), before);
  }
}

}  // namespace
}  // namespace kibitz::pandemic
