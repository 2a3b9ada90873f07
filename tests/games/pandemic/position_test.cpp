#include "base/files.hpp"
#include "base/json.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

std::shared_ptr<const Rules> rules_at(const std::string& from = "", const std::string& to = "") {
  std::string text = read_text_file(testing::source_path("examples/position.txt"));
  text.replace(text.find(from), from.size(), to);
  return pandemic_catalog().game("pandemic").rules({{"position", text}});
}

TEST(Positions, TheTableIsAsTyped) {
  const Json view =
      rules_at("turn: Medic", "TURN : scientist; actions: 2")->start(1)->view_json({});
  EXPECT_EQ(view["turn"], 7);
  EXPECT_EQ(view["current"], 1);
  EXPECT_EQ(view["actions_left"], 2);
  EXPECT_EQ(view["deck_size"], 38);
  EXPECT_EQ(view["players"][0]["hand"], Json({"baghdad", "lima", "paris", "tokyo", "airlift"}));
  EXPECT_EQ(view["cubes"]["cairo"], Json({{"black", 1}, {"yellow", 1}}));
  EXPECT_EQ(view["infection_piles"][0].size(), 8U);
  EXPECT_EQ(view["infection_piles"][1].size(), 34U);
  EXPECT_EQ(view["epidemic_window"], Json({{"safe", 0}, {"cards", 8}}));
}

TEST(Positions, TheViewGivesTheChancesOfTheNextInfectionStep) {
  const Json chances = rules_at()->start(1)->view_json({})["infection_chances"];
  // Two of the next eight cards are drawn, so an epidemic comes one time in four. Then two of seven
  // reshuffled cards are turned; otherwise two of the eight on top.
  EXPECT_NEAR(chances["lagos"].get<double>(), 0.75 * 2 / 8, 0.001);
  EXPECT_NEAR(chances["london"].get<double>(), 0.25 * 2 / 7, 0.001);
  EXPECT_NEAR(chances["paris"].get<double>(), 0.25 / 34 * 2 / 7, 0.001);
}

TEST(Positions, TheViewCarriesTheMap) {
  const Json map = rules_at()->start(1)->view_json({})["map"];
  ASSERT_EQ(map["cities"].size(), 48U);
  EXPECT_EQ(map["cities"][1], "atlanta");
  EXPECT_EQ(map["labels"][5], "Bogotá");
  EXPECT_EQ(map["colors"][1], "blue");
  EXPECT_EQ(map["places"][1], Json({33.83, -84.4}));
  Json neighbors;
  for (const Json& link : map["links"][1]) neighbors.push_back(map["cities"][link.get<int>()]);
  EXPECT_EQ(neighbors, Json({"chicago", "miami", "washington"}));
}

TEST(Positions, SpellingAndCommentsDoNotTellTwoStudiesApart) {
  const auto rules = rules_at();
  EXPECT_EQ(rules_at("São Paulo, Cairo", "sao_paulo ,CAIRO")->identity(), rules->identity());
  EXPECT_EQ(rules_at("version: 1", "\r\n# mine")->identity(), rules->identity());
  EXPECT_NE(rules_at("outbreaks: 1", "outbreaks: 2")->identity(), rules->identity());
  const std::string& kept = rules->options().text("position");
  EXPECT_THAT(kept, ::testing::StartsWith("epidemics: 1 of 5; outbreaks: 1; medic in cairo: "));
  EXPECT_EQ(rules->type().rules({{"position", kept}})->identity(), rules->identity());
}

TEST(Positions, GamesFromOnePassTheSuite) {
  testing::check_game(pandemic_catalog(), *rules_at(), 2, "scripted");
}

TEST(Positions, AnImpossibleOneIsRefusedWithTheReason) {
  const auto refused = [](const std::string& from, const std::string& to) {
    return testing::refusal([&] { rules_at(from, to); });
  };
  EXPECT_THAT(refused("Moscow", "Paris"), HasSubstr("line 8: the card paris is named twice"));
  EXPECT_THAT(refused("Moscow", "Moskow"), HasSubstr("did you mean moscow?"));
  EXPECT_THAT(refused("Moscow, ", ""), HasSubstr("is a card missing?"));
  EXPECT_THAT(refused("Moscow", "Moscow, Lagos, Manila"), HasSubstr("at most 7 cards"));
  EXPECT_THAT(refused("1 of 5", "3 of 5"), HasSubstr("cannot have come in the first 14 cards"));
  EXPECT_THAT(refused("1 of 5", "1"), HasSubstr("\"2 of 5\""));
  EXPECT_THAT(refused("outbreaks: 1", "outbreaks: 8"), HasSubstr("from 0 to 7"));
  EXPECT_THAT(refused("outbreaks: 1", "cured: red"), HasSubstr("not among the player discards"));
  EXPECT_THAT(refused("outbreaks: 1", "outbrakes: 1"), HasSubstr("did you mean outbreaks?"));
  EXPECT_THAT(refused("turn: Medic", "turn: Dispatcher"), HasSubstr("nobody plays the Dispatcher"));
  EXPECT_THAT(refused("Scientist in", "Medic in"), HasSubstr("names medic twice"));
  EXPECT_THAT(refused("3 cubes", "4 cubes"), HasSubstr("from 1 to 3"));
  EXPECT_THAT(refused("2 cubes: ", "2 cubes: Lagos, "), HasSubstr("given twice"));
  EXPECT_THAT(refused("on top: ", "on top: London, "),
              HasSubstr("infection card london is named twice"));
  EXPECT_THAT(refused("version: 1", "version: 2"), HasSubstr("version cannot be"));
}

}  // namespace
}  // namespace kibitz::pandemic
