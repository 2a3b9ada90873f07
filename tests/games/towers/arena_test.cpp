#include <gmock/gmock.h>

#include "core/extensions/game_reader.hpp"
#include "games/towers/table.hpp"
#include "support/scratch.hpp"

// The expected values are those of Bot Arena's program.

namespace kibitz::towers {
namespace {

TEST(ArenaRules, NobodyAttacksUntilTheFrontsTouch) {
  Table table("rules=arena");
  table.place(kLeft, Unit::kRanged, 2);
  table.place(kRight, Unit::kMelee, 5);
  table.play();
  EXPECT_EQ(table.army(kRight), "600@4");
  table.play();
  EXPECT_EQ(table.army(kRight), "400@4");
}

TEST(ArenaRules, OnlyAnUnbrokenFileJoinsIn) {
  Table table("rules=arena");
  table.place(kLeft, Unit::kMelee, 4);
  table.place(kLeft, Unit::kRanged, 2);
  table.place(kRight, Unit::kMelee, 5);
  table.play();
  EXPECT_EQ(table.army(kLeft) + ", " + table.army(kRight), "500@4 300@3, 500@5");
  table.play();
  EXPECT_EQ(table.army(kRight), "200@5");
}

TEST(ArenaRules, TurretsFireAfterTheMove) {
  Table table("rules=arena");
  table.play("turret 1 1");
  table.place(kRight, Unit::kMelee, 4);
  table.play();
  EXPECT_EQ(table.army(kRight), "590@3");
}

TEST(ArenaRules, AFarmNeedsATurretsPriceAndMayShareItsCell) {
  EXPECT_THAT(Table("rules=arena gold=199").play("farm 1 1"), ::testing::ElementsAre(-1, 0));
  Table table("rules=arena gold=200");
  EXPECT_THAT(table.play("turret 1 1", "turret 1 1"), ::testing::ElementsAre(-3, -3));
  EXPECT_THAT(table.play("farm 1 1", "turret 1 1"), ::testing::ElementsAre(0, 0));
  EXPECT_EQ(table.state.sides[kLeft].gold, 120);
}

Record read_log(const std::string& text, const ReadOptions& options) {
  const GameType& game = towers_catalog().game("towers");
  EXPECT_TRUE(game.formats().front().recognises(text));
  return game.extension<GameReader>()->read(game, text, options).record;
}

TEST(ArenaLog, FindsItsMapWhereBotArenaKeepsIt) {
  const testing::ScratchDir top;
  std::filesystem::create_directories(top.path() / "maps");
  std::filesystem::create_directories(top.path() / "logs/run");
  top.write("maps/corner.json", kCornerMap);
  std::string log = "# A rush.\nmap: C:\\maps\\corner.json\nplayer1:a.py\n\nS swordsman | f  1 1\n";
  for (int turn = 0; turn < 10; ++turn) log += "W | W\n";
  const ReadOptions options{.folder = top.path() / "logs/run"};
  const Record record = read_log(log, options);
  EXPECT_THAT(record.players, ::testing::ElementsAre("a.py", "unknown"));
  EXPECT_THAT(replay(record)->outcome().payoffs, ::testing::ElementsAre(1, 0));
  EXPECT_THAT(testing::refusal([&] { read_log(log + "W | W", options); }),
              ::testing::HasSubstr("line 16: the game is already over"));
  EXPECT_THAT(testing::refusal([&] { read_log(log, {}); }), ::testing::HasSubstr("needs its map"));
}

TEST(ArenaLog, HasNoTurnLimitAndNamesABadLine) {
  const ReadOptions options{.settings = {{"map", "map.json", kCornerMap}}};
  std::string log;
  for (int turn = 0; turn < 500; ++turn) log += "W | W\n";
  EXPECT_FALSE(replay(read_log(log, options))->over());
  for (const auto& [line, message] : {std::pair{"W", "line 501: \"W\" is no turn"},
                                      {"W | T 1 x", "line 501: right's move is not understood"},
                                      {"map:other.json", "a log holds one game"}}) {
    EXPECT_THAT(testing::refusal([&] { read_log(log + line, options); }),
                ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace kibitz::towers
