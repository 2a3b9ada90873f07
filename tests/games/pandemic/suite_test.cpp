#include "base/files.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

TEST(Suite, EveryVariantPasses) {
  for (const char* settings : {"", "rules=paindemic players=3", "players=5 epidemics=6"}) {
    testing::check_game(pandemic_catalog(), *rules_for(settings), 3);
  }
}

TEST(Suite, Signatures) {
  EXPECT_EQ(testing::signature(*rules_for("players=4"), "random", 50), "dc6414c2009c850e");
  EXPECT_EQ(testing::signature(*rules_for("rules=paindemic"), "scripted", 20), "5645d995c170b735");
  EXPECT_EQ(testing::signature(*rules_for("players=3"), "planner:width=8", 2), "3d0d6ea7f9f38ac4");
}

TEST(Suite, ARecordOfVersion1StillOpens) {
  const std::string text = read_file(testing::source_path("tests/games/pandemic/record_v1.jsonl"));
  const Record record = read_record(pandemic_catalog(), text);
  EXPECT_EQ(replay(record)->outcome().ending, "won");
  EXPECT_EQ(read_record(pandemic_catalog(), write_record(record)).history, record.history);
}

TEST(Suite, ARecordNeverOpensAFile) {
  const std::string header =
      R"({"format":"kibitz-record","version":1,"game":"pandemic","settings":{"map":")" +
      testing::source_path("examples/maps/islands.json") + "\"}}";
  EXPECT_THAT(testing::refusal([&] { read_record(pandemic_catalog(), header); }),
              HasSubstr("must hold the contents of map"));
}

}  // namespace
}  // namespace kibitz::pandemic
