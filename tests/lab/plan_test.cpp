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
  EXPECT_EQ(lab::sweep_of({"position", "a, b; c"}).values.size(), 1U);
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
      {"\nversion = 2", "a newer Kibitz"},
      {"\ngames = 0", "a whole number from 1"},
      {"\ngames = 1e308", "a whole number from 1"},
      {"\ngames = nan", "a whole number from 1"},
      {"\ngames = 2.5", "a whole number from 1"},
      {"\ngames = 'many'", "a whole number from 1"},
      {"\ngames = = 5", "column"},
      {"\nagents = []", "not empty"},
      {"\nagents = [3]", "quotation marks"},
      {"\nagents = ['deduse']", "did you mean deduce"},
      {"\nagents = [['random', 'random', 'random']]", "does not fit the 2 seats"},
      {"\ngauntlet = true", "gauntlet"},
      {"\nmove_time = nan", "seconds"},
      {"\nmove_time = '2'", "without quotation marks"},
      {"\ntitle = “Mine”", "curly"},
      {"\ngames\u00a0= 5", "no-break"},
      {"\n```", "remove the lines of ```"},
      {"\nbots = \"C:\\Users\\me\"", "in place of \\"},
      {"\nagents = ['mine.py']", "py:FILE:CLASS"},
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
  EXPECT_THAT(refusal([&] { return hats("[[condition]]\nname = 'a'"); }),
              HasSubstr("kibitz serve --study"));
  EXPECT_THAT(refusal([&] { return make_plan(design("game = 'duel'")); }),
              HasSubstr("kibitz tournament duel"));
  EXPECT_THAT(refusal([&] { return duel("agents = ['random']"); }), HasSubstr("at least two"));
  EXPECT_THAT(
      refusal([&] { return duel("agents = ['random', 'random', 'always']\nsprt = [0, 5]"); }),
      HasSubstr("exactly two agents"));
  EXPECT_THAT(refusal([&] { return hats("games = 1e7\nsettings.colours = '3,4,5,6,7,8'"); }),
              HasSubstr("too much at once"));
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_F(Planning, OnlyTheDotsOfKeysAreLimited) {
  const std::string dots = repeated("a.", 2'000);
  EXPECT_THAT(refusal([&] { return hats(dots + "a = 1"); }), HasSubstr("line 2: a key may have"));
  EXPECT_THAT(refusal([&] { return hats("title = '''x''''\nb = {" + dots + "a = 1}"); }),
              HasSubstr("line 3: a key may have"));
  EXPECT_EQ(hats("# it's " + dots + "\ntitle = \"\\\"" + dots + "\"").header.title, '"' + dots);
}

TEST_F(Planning, CountsBeforeItMakesAnything) {
  const std::string field = repeated("'no such agent',", 300);
  EXPECT_THAT(refusal([&] { return duel("agents = [" + field + "]"); }),
              HasSubstr("in 89700 combinations"));
  EXPECT_THAT(refusal([&] { return hats("cross_play = true\nagents = [" + field + "]"); }),
              HasSubstr("in 90000 combinations"));
  EXPECT_THAT(refusal([&] { return hats(repeated("[[group]]\n", 201)); }), HasSubstr("200 tables"));
  EXPECT_THAT(refusal([&] { return hats("agents = [" + repeated(field, 4) + "]"); }),
              HasSubstr("1000 at most"));
}

TEST_F(Planning, AnAgentMayBeGivenAName) {
  const Plan plan = hats("agents = ['Careful = deduce:slip=0', ['Dice=random', 'deduce:slip=1']]");
  EXPECT_THAT(outline(plan), ElementsAre("Careful||100", "Dice + deduce:slip=1||100"));
  EXPECT_EQ(plan.cells[0].members[0].spec, "deduce:slip=0");
  EXPECT_THAT(refusal([&] { return hats("agents = ['A=deduce', 'A=random']"); }),
              HasSubstr("its own name"));
  EXPECT_THAT(refusal([&] { return hats("agents = ['A=']"); }), HasSubstr("NAME=SPEC"));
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
