#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "base/json.hpp"
#include "games/towers/table.hpp"
#include "support/scratch.hpp"

namespace kibitz::towers {
namespace {

using ::testing::HasSubstr;

std::string map_refusal(const std::string& map, const std::string& settings = "") {
  return testing::refusal([&] { rules_for(settings, map); });
}

std::string three_by_two(const std::string& path) {
  return fmt::format(R"({{"MAP_SIZE_X": 3, "MAP_SIZE_Y": 2, "path": {}, "obstacles": []}})", path);
}

TEST(FixedMap, LayoutDoesNotTellTwoTournamentsApart) {
  const auto identity = [](const std::string& obstacles) {
    return rules_for("", R"({"obstacles": )" + obstacles + R"(, "MAP_SIZE_X": 3, "MAP_SIZE_Y": 2.0,
                             "path": [[0, 0], [0, 1], [1, 1], [2, 1]]})")
        ->identity();
  };
  EXPECT_EQ(identity("[]"), rules_for("", three_by_two("[[0,0],[0,1],[1,1],[2,1]]"))->identity());
  EXPECT_EQ(identity("[[1, 0], [2, 0]]"), identity("[[2,0],[9,9],[1,0]]"));
  EXPECT_NE(identity("[[1, 0]]"), identity("[[2, 0]]"));
}

TEST(RandomMap, RunsCornerToCornerWithObstaclesClearOfThePath) {
  std::set<std::string> different;
  for (int seed = 0; seed < 10; ++seed) {
    const Table table("rules=classic", "", seed);
    const Json view = table.game.view_json({table.state});
    different.insert(view["path"].dump());
    const std::span<const Cell> path = table.game.path(table.state);
    ASSERT_EQ(path.size(), 39);
    EXPECT_EQ(path.front(), (Cell{0, 0}));
    EXPECT_EQ(path.back(), (Cell{24, 14}));
    for (std::size_t i = 1; i < path.size(); ++i) EXPECT_EQ(distance(path[i - 1], path[i]), 1);
    EXPECT_EQ(view["obstacles"].size(), 100);
    for (const Json& obstacle : view["obstacles"]) {
      const int x = obstacle[0];
      const int y = obstacle[1];
      for (const Cell cell : path)
        ASSERT_GT(std::max(std::abs(cell.x - x), std::abs(cell.y - y)), 1);
    }
  }
  EXPECT_EQ(different.size(), 10);
}

TEST(RandomMap, PlaysAtTheExtremesOfSize) {
  for (const char* size : {"width=1 height=1", "width=64 height=1", "width=1 height=64",
                           "width=64 height=64 obstacles=4096"}) {
    const auto rules = rules_for(size + std::string(" turns=10"));
    for (const char* agent : {"turtle", "mcts:simulations=5", "planner:work=50"}) {
      EXPECT_FALSE(testing::play_result(*rules, {agent, "random"}, 0).fault) << size << agent;
    }
  }
}

TEST(MapFile, MayWindOverTheLargestGrid) {
  Json path = Json::array();
  for (int y = 0; y < 63; ++y) {
    for (int i = 0; i < 64; ++i) path.push_back({y % 2 == 0 ? i : 63 - i, y});
  }
  path.push_back({63, 63});
  const Json map = {
      {"MAP_SIZE_X", 64}, {"MAP_SIZE_Y", 64}, {"path", path}, {"obstacles", Json::array()}};
  Table table("rules=classic", map.dump());
  for (int i = 0; i < kMaxSoldiers; ++i) ASSERT_EQ(table.play("spawn melee")[0], 0);
  EXPECT_EQ(table.play("spawn melee")[0], -5);
  while (table.state.result == Code::kOk) table.play();
  EXPECT_EQ(table.state.turn, 1 + 63 * 64 + 1);
}

TEST(MapFile, IgnoresObstaclesThatCannotMatter) {
  const Table table("", R"({"start": [0, 0], "MAP_SIZE_X": 2, "MAP_SIZE_Y": 2,
    "path": [[0,0],[0,1],[1,1]], "obstacles": [[1,0],[1,0],[0,1],[2,0],[-1,300]]})");
  EXPECT_EQ(table.game.view_json({table.state})["obstacles"].dump(), "[[1,0]]");
}

TEST(MapFile, NamesTheCellThatBreaksThePath) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[[0,0],[1,1],[2,1]]", "map.json: path, entry 2: [1, 1] does not share an edge with [0, 0]"},
      {"[[1,0],[2,0],[2,1]]", "starts at [1, 0], but must start at [0, 0]"},
      {"[[0,0],[1,0],[2,0]]", "ends at [2, 0], but must end at the far corner, [2, 1]"},
      {"[[0,0],[1,0],[0,0]]", "entry 3: [0, 0] comes twice"},
      {"[[0,0],[0,-1]]", "[0, -1] is off the grid"},
      {"[[0,0],[257,0]]", "[257, 0] is off the grid"},
      {"[[0,0],[1]]", "entry 2: a cell is a pair"},
      {"[]", "the path is empty"}};
  for (const auto& [path, message] : cases) {
    EXPECT_THAT(map_refusal(three_by_two(path)), HasSubstr(message));
  }
}

TEST(MapFile, ExplainsOtherMistakes) {
  EXPECT_THAT(map_refusal(R"({"MAP_SIZE_X": 65, "MAP_SIZE_Y": 2})"), HasSubstr("1 to 64"));
  EXPECT_THAT(map_refusal(R"({"obstacle": []})"), HasSubstr("did you mean obstacles"));
  EXPECT_THAT(map_refusal(kCornerMap, "width=9"), HasSubstr("width is 9, but the map file's is 8"));
}

TEST(MapFile, TravelsInsideARecord) {
  testing::check_game(towers_catalog(), *rules_for("turns=10", kCornerMap), 1);
}

TEST(Options, AGivenNumberWinsOverTheRulesets) {
  const Table table("rules=classic melee_hp=7 income_rule=flat", "");
  EXPECT_EQ(table.game.numbers(Unit::kMelee).hp, 7);
  EXPECT_EQ(table.game.numbers(Unit::kRanged).hp, 30);
  EXPECT_FALSE(table.game.variant().growing_income);
}

TEST(Options, NoContestIncomePaysForASoldierEveryTurn) {
  for (int seed = 0; seed < 200; ++seed) {
    const Table table("", "", seed);
    const Variant& variant = table.game.variant();
    const int room = std::popcount(table.state.free.words[0]);
    EXPECT_LT(variant.income + room * variant.farm_income, table.game.numbers(Unit::kMelee).cost);
  }
}

}  // namespace
}  // namespace kibitz::towers
