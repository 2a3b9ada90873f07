#include <fmt/format.h>

#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

std::string edited(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::shared_ptr<const Rules> rules_on(const std::string& map, const std::string& settings = "") {
  const testing::ScratchDir dir;
  return rules_for(settings + " map=" + dir.write("my.json", map));
}

std::string refused_map(const std::string& map, const std::string& settings = "") {
  return testing::refusal([&] { rules_on(map, settings); });
}

TEST(Maps, TheWorldHasItsCitiesAndLinks) {
  const Map world = Map::world();
  int ends = 0;
  for (const City city : world.cities()) ends += world.neighbors(city).size();
  EXPECT_EQ(ends, 2 * 93);
  for (const Color color : world.colors()) EXPECT_EQ(world.cities_of(color).size(), 12);
  EXPECT_EQ(world.distance(world.city_named("Los Angeles"), world.city_named("jakarta")), 2);
}

TEST(Maps, LondonHasThePopulationOnItsCard) {
  const Map world = Map::world();
  EXPECT_EQ(world.facts(world.city_named("london")).population, 8'586'000);
}

TEST(Maps, ARouteTakesAShuttleFromEitherEnd) {
  const Map world = Map::world();
  const City washington = world.city_named("washington");
  const City delhi = world.city_named("delhi");
  const Routes routes(world, Cities::of(world.city_named("atlanta")).with(delhi));
  EXPECT_EQ(routes.distance(washington, delhi), 2);
  EXPECT_EQ(routes.distance(delhi, washington), 2);
}

TEST(Maps, PlayStartsInAtlantaElseInTheFilesFirstCity) {
  const std::string ring = ring_map(20, 2);
  EXPECT_EQ(rules_on(edited(ring, "c00", "Zürich"))->options().text("start"), "zurich");
  EXPECT_EQ(rules_on(edited(ring, "c07", "Atlanta"))->options().text("start"), "atlanta");
}

TEST(Maps, SpellingEncodingAndOptionalKeysChangeNothing) {
  const std::string ring = ring_map(20, 2);
  const std::string extras = R"("Country": "X", "pop_density": 3.5, "lat": 1, "lon": -2, "POP")";
  const std::string untidy =
      "\xef\xbb\xbf" +
      edited(edited(edited(ring, "\n", "\r\n"), "\"pop\"", extras), "[\"c", "[\" C");
  EXPECT_EQ(testing::signature(*rules_on(untidy), "scripted", 3),
            testing::signature(*rules_on(ring), "scripted", 3));
}

TEST(Maps, SpellingAndLayoutDoNotTellTwoStudiesApart) {
  const std::string ring = ring_map(20, 2);
  const std::string untidy = edited(edited(ring, "[\"c", "[ \"C"), "\"pop\": 3,", "\"Pop\": 3.0,");
  EXPECT_EQ(rules_on(untidy)->identity(), rules_on(ring)->identity());
  EXPECT_NE(rules_on(edited(ring, "\"pop\": 3,", "\"pop\": 33,"))->identity(),
            rules_on(ring)->identity());
}

TEST(Maps, TheSpellingThatIsKeptHasTheSameFirstCity) {
  const auto rules = rules_on(edited(ring_map(20, 2), "c00", "zurich"));
  const auto again = rules_on(rules->options().contents("map"));
  EXPECT_EQ(again->options().text("start"), "zurich");
  EXPECT_EQ(again->identity(), rules->identity());
}

TEST(Maps, AFaultIsRefusedByName) {
  const std::string ring = ring_map(20, 2);
  EXPECT_THAT(refused_map(edited(ring, R"(["c04", "c02"])", R"(["c04"])")),
              HasSubstr("my.json: the link from c02 to c03 is one-way"));
  EXPECT_THAT(refused_map(edited(ring, R"(["c04", )", R"(["c04x", )")),
              HasSubstr("c03 connects to \"c04x\", which is not on the map; did you mean c04?"));
  EXPECT_THAT(refused_map(edited(ring, "]}}",
                                 R"(]}, "island": {"color": "k0", "pop": 1, "connects": []}})")),
              HasSubstr("island cannot be reached"));
  EXPECT_THAT(refused_map(edited(ring, R"(["c04", )", R"(["c03", "c04", )")),
              HasSubstr("c03 connects to itself"));
  EXPECT_THAT(refused_map(edited(ring, R"("c05": )", R"("C04": )")),
              HasSubstr("two cities are called c04"));
  EXPECT_THAT(refused_map(edited(ring, "c05", "forecast")), HasSubstr("another card"));
  EXPECT_THAT(refused_map(edited(ring, R"("pop": 3,)", R"("popp": 3,)")),
              HasSubstr("city \"c03\": unknown key"));
  EXPECT_THAT(refused_map(edited(ring, R"("pop": 3,)", R"("pop": 3, "lat": 91, "lon": 0,)")),
              HasSubstr("lat must be"));
  EXPECT_THAT(refused_map("[]"), HasSubstr("a map is an object"));
}

TEST(Maps, EveryMistakeIsListedOnce) {
  std::string map = edited(ring_map(20, 2), R"(["c04", )", R"(["c04x", )");
  map = edited(map, R"(["c09", )", R"(["c09", "c15", )");
  map = edited(map, R"("color": "k1", "pop": 11,)", R"("pop": -1,)");
  EXPECT_THAT(refused_map(map),
              ::testing::AllOf(HasSubstr("has 4 mistakes"), HasSubstr("did you mean c04?"),
                               HasSubstr("from c08 to c15 is one-way"),
                               HasSubstr(R"(city "c11": the key "color" is missing)"),
                               HasSubstr(R"(city "c11": pop must be)")));
}

// The cities of ring_map(12, 2) between `open` and `close`. In `city`, the numbers 0 to 4 stand for
// its number, its colour's, its neighbours' and its population.
std::string ring_as(const std::string& open, const std::string& city, const std::string& close) {
  std::string text = open;
  for (int i = 0; i < 12; ++i) {
    text += (i == 0 ? "" : ",\n") +
            fmt::format(fmt::runtime(city), i, i % 2, (i + 1) % 12, (i + 11) % 12, i);
  }
  return text + close;
}

TEST(Maps, OtherLayoutsGiveTheSameMap) {
  const std::string pairs = ring_as("[", R"(["c{0:02}", "c{2:02}"])", "]");
  for (const std::string& text : {
           ring_as("[", R"({{"Name": "c{0:02}", "colour": "K{1}", "population": "{4}", "x": [1],
                             "neighbours": ["c{2:02}", "c{3:02}"]}})",
                   "]"),
           ring_as(R"({"title": "Ring", "cities": {)",
                   R"("{0}": {{"name": "c{0:02}", "disease": "k{1}", "pop": {4},
                               "adjacentCities": [{2}, {3}]}})",
                   "}}"),
           ring_as("[", R"({{"id": 1{0:02}, "city": "c{0:02}", "color": "k{1}", "pop": {4},
                             "links": [1{2:02}]}})",
                   "]"),
           ring_as(fmt::format(R"({{"edges": {}, "nodes": [)", pairs),
                   R"({{"id": "c{0:02}", "color": "k{1}", "pop": {4}}})", "]}"),
           ring_as("\"\"\"x = {'it's\"\"\"\nimport os\nroles = [{'color': 'red'}]\nn = [f(1)]\n"
                   "city_cards = {  # {\n",
                   R"(u'c{0:02}': {{'color': K{1}, 'pop': {4}, 'capital': True,
                                    'connects': ('c{2:02}', "\x63{3:02}",)}})",
                   ",\n}\nos.abort()\n"),
           ring_as("/* Cities. */ export const cities: City[] = [",
                   R"({{name: 'c{0:02}', color: Disease.K{1}, pop: {4},
                        adjacent: ['c{2:02}', 'c{3:02}']}})",
                   "];"),
       }) {
    EXPECT_EQ(rules_on(text, "epidemics=1")->identity(),
              rules_on(ring_map(12, 2), "epidemics=1")->identity())
        << text;
  }
}

TEST(Maps, PopulationsMayBeLeftOut) {
  const std::string city = R"("c{0:02}": {{"color": "k{1}", "connects": ["c{2:02}", "c{3:02}"]}})";
  testing::check_game(pandemic_catalog(), *rules_on(ring_as("{", city, "}"), "epidemics=1"), 1);
}

TEST(Maps, WhatIsNoPlainDataIsRefusedWithItsLine) {
  const std::string map = "cities = " + ring_map(20, 2) + '\n';
  EXPECT_THAT(refused_map(edited(map, R"("pop": 3,)", R"("pop": count(3),)")),
              HasSubstr(R"(line 4: "(3), )"));
  EXPECT_THAT(refused_map(map + map), HasSubstr("lines 1 and 21 each start a map"));
  EXPECT_THAT(refused_map("x = " + std::string(100, '[')), HasSubstr("more than 64 levels"));
  EXPECT_THAT(refused_map(map + std::string(1 << 20, '#')), HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(refused_map("name,colour\nParis,blue\n"), HasSubstr("a map is an object such as"));
}

TEST(Maps, SizesBeyondTheLimitsAreRefused) {
  EXPECT_THAT(refused_map(ring_map(9, 1)), HasSubstr("too small"));
  EXPECT_THAT(refused_map(ring_map(14, 3)), HasSubstr("too small to cure k2"));
  EXPECT_THAT(refused_map(ring_map(10, 2), "events=none"),
              HasSubstr("too small for 2 players and 4 epidemics"));
  EXPECT_THAT(refused_map(ring_map(65, 4)), HasSubstr("too large"));
  EXPECT_THAT(refused_map(ring_map(64, 7)), HasSubstr("7 colours"));
}

TEST(Maps, CuringEveryColourWinsHoweverManyThereAre) {
  const auto rules = rules_on(ring_map(15, 1), "epidemics=1 cubes=60");
  int wins = 0;
  for (int i = 0; i < 10; ++i) {
    const Outcome outcome = testing::play_result(*rules, {"scripted"}, i).outcome;
    EXPECT_EQ(outcome.ending == "won", outcome.score == 1);
    wins += outcome.ending == "won" ? 1 : 0;
  }
  EXPECT_GT(wins, 0);
}

TEST(Maps, TheSmallestAndLargestPassTheSuiteWithEveryAgent) {
  for (const auto& rules : {rules_on(ring_map(10, 2), "cubes=40 epidemics=1"),
                            rules_on(ring_map(64, 6), "players=5 epidemics=10 cubes=192")}) {
    for (const char* spec : {"random", "scripted", "greedy", "mcts:simulations=5",
                             "astar:expansions=5", "rhea:generations=1", "planner:width=4"}) {
      testing::check_game(pandemic_catalog(), *rules, 1, spec);
    }
  }
}

}  // namespace
}  // namespace kibitz::pandemic
