#include "toy_lab.hpp"

namespace kibitz::lab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::refusal;
using Planning = ToyLab;

std::vector<std::string> outline(const Plan& plan) {
  std::vector<std::string> lines;
  lines.reserve(plan.cells.size());
  for (const Cell& cell : plan.cells) {
    lines.push_back(cell.team() + '|' + cell.settings_text() + '|' + std::to_string(cell.games));
  }
  return lines;
}

TEST(Sweeps, TextOfSeveralLinesIsOneValue) {
  EXPECT_EQ(lab::sweep_of({"position", "a, b"}).values.size(), 2U);
  EXPECT_EQ(lab::sweep_of({"position", "a, b\nc"}).values, std::vector<std::string>{"a, b\nc"});
}

TEST_F(Planning, GroupsInheritWhatTheyDoNotName) {
  const Plan plan = hats(R"(
    agents = ["random"]
    games = 10
    settings = { players = [2, 3], colours = 5 }
    [[group]]
    agents = [["deduce", "random"]]
    games = 4
    settings.players = "3"
    [[group]]
    title = "Again"
    games = 20
    settings.players = 2
  )");
  EXPECT_THAT(outline(plan),
              ElementsAre("random|players=2 colours=5|20", "random|players=3 colours=5|10",
                          "deduce + random|players=3 colours=5|4"));
  EXPECT_THAT(plan.cells[0].sections, ElementsAre("", "Again"));
}

TEST_F(Planning, CrossPlayAddsEveryOrderedPair) {
  EXPECT_THAT(outline(hats("cross_play = true\ngames = 1")),
              ElementsAre("random||1", "deduce||1", "random + deduce||1", "deduce + random||1"));
}

TEST_F(Planning, PairingsDoNotDependOnTheOrderOfNames) {
  EXPECT_THAT(outline(duel("agents = ['random', 'always']\ngames = 5")),
              ElementsAre("random + always||2", "always + random||3"));
  EXPECT_THAT(outline(duel("agents = ['always', 'random']\ngames = 5")),
              ElementsAre("always + random||3", "random + always||2"));
}

TEST_F(Planning, AGauntletPitsTheFirstAgainstTheRest) {
  EXPECT_THAT(outline(duel("agents = ['always', 'random', 'random']\ngames = 1\ngauntlet = true")),
              ElementsAre("always + random||1", "always + random#2||1"));
}

TEST_F(Planning, MistakesNameTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\ngamess = 5", "did you mean games"},
      {"\ngames = 0", "a whole number from 1"},
      {"\ngames = 2.5", "a whole number from 1"},
      {"\ngames = 'many'", "a whole number from 1"},
      {"\ngames = = 5", "column"},
      {"\nagents = []", "not empty"},
      {"\nagents = [3]", "quotation marks"},
      {"\nagents = ['deduse']", "did you mean deduce"},
      {"\nagents = [['random', 'random', 'random']]", "does not fit the 2 seats"},
      {"\ngauntlet = true", "gauntlet"},
      {"\nmove_time = nan", "seconds"},
      {"\ngroup = 3", "[[group]]"},
      {"[settings]\nplayer = 2", "did you mean players"},
      {"[settings]\nplayers = [2, 9]", "from 2 to 4"},
      {"[[group]]\nseed = 2", "seed"}};
  for (const auto& mistake : cases) {
    const std::string message = refusal([&] { return hats(mistake.first); });
    EXPECT_THAT(message, HasSubstr("design.toml: line 3")) << mistake.first;
    EXPECT_THAT(message, HasSubstr(mistake.second));
  }
}

TEST_F(Planning, RefusesWhatCannotBePlayed) {
  EXPECT_THAT(refusal([&] { return design("games = 3"); }), HasSubstr("name the game"));
  EXPECT_THAT(refusal([&] { return make_plan(design("game = 'duel'")); }),
              HasSubstr("kibitz tournament duel"));
  EXPECT_THAT(refusal([&] { return duel("agents = ['random']"); }), HasSubstr("at least two"));
  EXPECT_THAT(
      refusal([&] { return duel("agents = ['random', 'random', 'always']\nsprt = [0, 5]"); }),
      HasSubstr("exactly two agents"));
  EXPECT_THAT(refusal([&] { return hats("games = 1e7\nsettings.colours = '3,4,5,6,7,8'"); }),
              HasSubstr("too much at once"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "a.";
  EXPECT_THAT(refusal([&] { return hats(deep + "a = 1"); }), HasSubstr("dots"));
}

TEST_F(Planning, ReadsFilesAsPeopleSaveThem) {
  const Plan plan =
      make_plan(design("\xef\xbb\xbfGame = ' Hats '\r\n\r\n[Settings]\r\nPLAYERS = 2\r\n"));
  EXPECT_THAT(outline(plan), ElementsAre("random|players=2|100", "deduce|players=2|100"));
}

TEST(Shards, CountFromOne) {
  EXPECT_EQ(parse_shard("2/3"), (Shard{2, 3}));
  for (const char* text : {"0/3", "4/3", "1", "1/0", "1.5/3", "a/b", "1/2/3", "-1/2", "1/1e9"}) {
    EXPECT_THAT(refusal([&] { parse_shard(text); }), HasSubstr("I/N")) << text;
  }
}

}  // namespace
}  // namespace kibitz::lab
