#include <SQLiteCpp/Database.h>

#include "base/text.hpp"
#include "people/running_study.hpp"

namespace kibitz::people {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// The file under which the samples in SQL were written.
constexpr const char* kSampledStudy = R"(
game = "hanabi"
agents = ["conventions"]
seat = 1
pace = 0
[consent]
text = "May we?"
[[before.question]]
id = "said"
type = "text"
text = "More?"
)";

class Upgrading : public Running {
 protected:
  void restore(const std::string& sample) {
    site_.stop();
    std::filesystem::remove_all(data_folder());
    std::filesystem::create_directory(data_folder());
    SQLite::Database((data_folder() / "site.sqlite").string(),
                     SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec(read_file(testing::source_path("tests/people/" + sample)));
  }
};

TEST_F(Upgrading, IdsOfVersion1StayUsedAndLoseTheirUnkeyedDigests) {
  restore("study_v1_withdrawn.sql");
  EXPECT_THAT(bytes_on_disk(), HasSubstr("92c7aa36af9c"));
  for (int start = 0; start < 2; ++start) {
    open(kSampledStudy);
    EXPECT_THAT(join('c', "leaves-2").dump(), HasSubstr("already been used"));
    EXPECT_THAT(join('c', "STAYS-1").dump(), HasSubstr("already been used"));
    for (const char* mark : {"92c7aa36af9c", "ddbc6813519f"}) {
      EXPECT_EQ(bytes_on_disk().find(mark), std::string::npos);
    }
  }
  EXPECT_EQ(join('c', "new-3")["participant"], "P0003");
}

TEST_F(Upgrading, Version2IsStillRead) {
  restore("study_v2.sql");
  write_file(data_folder() / kRecruitKeyFile, "msf619t74z1yb00gexsjv3r2ew4g1qvz\n");
  open(kSampledStudy);
  for (const char* id : {"stays-1", "leaves-2", "leaves-3"}) {
    EXPECT_THAT(join('d', id).dump(), HasSubstr("already been used")) << id;
  }
  EXPECT_EQ(server::Client(site_, progress('a')["page"]["room"], 'a').steps(), 1);
}

TEST_F(Upgrading, AGameOfVersion1GoesOn) {
  restore("study_v1_withdrawn.sql");
  open(kSampledStudy);
  const std::string room = progress('a')["page"]["room"];
  EXPECT_TRUE(server::Client(site_, room, 'c').heard().closed);
  server::Client player(site_, room, 'a');
  EXPECT_EQ(player.steps(), 1);
  while (player.play_any()) continue;
  EXPECT_THAT(player.heard().bytes, Not(HasSubstr("conventions")));
  EXPECT_EQ(go_on('a')["page"]["kind"], "done");
  EXPECT_THAT(exported("answers.csv"), HasSubstr("words-that-stay"));
}

TEST_F(Upgrading, AnExportFromBeforeAWithdrawalGoes) {
  restore("study_v1_withdrawn.sql");
  const std::filesystem::path old = data_folder() / "export";
  std::filesystem::create_directories(old / "games");
  write_file(old / "codebook.md", "# A study: codebook\n\nExport format 1. The game is Hanabi");
  write_file(data_folder() / ".report-files", "report.html\n");
  for (const char* file : {"export/answers.csv", "export/games/P0002-game1.txt", "report.html"}) {
    write_file(data_folder() / file, "words-that-leave");
  }
  write_file(old / "games/notes.txt", "Mine");
  open(kSampledStudy);
  EXPECT_EQ(bytes_on_disk().find("words-that-leave"), std::string::npos);
  EXPECT_EQ(read_file(old / "games/notes.txt"), "Mine");
}

TEST(StudyStore, Version1IsStillRead) {
  const testing::ScratchDir folder;
  folder.write("site.sqlite", read_file(testing::source_path("tests/people/study_v1.sqlite")));
  write_export(read_data_set(server::test_catalog(), folder.path()), folder.path());
  for (const std::string table : {"participants", "games", "moves", "answers"}) {
    std::string now = read_file(folder.path() / (table + ".csv"));
    // This column has been added since.
    now = replaced(replaced(now, ",explains_hints\n", "\n"), ".jsonl,false\n", ".jsonl\n");
    EXPECT_EQ(now, read_file(testing::source_path("tests/people/export_v1/" + table + ".csv")));
  }
  EXPECT_THAT(read_file(folder.path() / "codebook.md"), HasSubstr("Export format 1."));
}

TEST(StudyStore, RoomsOfVersion1GetTheStudysPolicy) {
  const testing::ScratchDir folder;
  folder.write("site.sqlite", read_file(testing::source_path("tests/people/study_v1.sqlite")));
  const DataSet data = read_data_set(server::test_catalog(), folder.path());
  server::TestLoop loop;
  server::Database database(folder.path(), loop);
  const server::RoomStore rooms(database);
  const server::RoomPolicy policy =
      rooms.room(data.participants.at(0).participant.games.at(0).room).value().policy;
  EXPECT_TRUE(policy.hidden && policy.locked && policy.keeps_agents && policy.teammate_advises);
  EXPECT_EQ(policy.agent_alias, data.design.teammate);
  // The sample comes from a rehearsal, in which agents do not wait.
  EXPECT_EQ(policy.steady_pace, Milliseconds(0));
  EXPECT_EQ(policy.undo, data.design.undo);
  EXPECT_FALSE(policy.explains_hints);
}

TEST(StudyStore, SaysWhichPartIsDamaged) {
  const auto refusal = [](const std::string& damage) {
    const testing::ScratchDir folder;
    const std::string file = folder.write(
        "site.sqlite", read_file(testing::source_path("tests/people/study_v1.sqlite")));
    SQLite::Database(file, SQLite::OPEN_READWRITE).exec(damage);
    return testing::refusal([&] { read_data_set(server::test_catalog(), folder.path()); });
  };
  EXPECT_THAT(refusal("UPDATE study SET value = json_remove(value, '$.design.undo') "
                      "WHERE key = 'design'"),
              HasSubstr("damaged: the study's design cannot be read (key 'undo' not found)"));
  EXPECT_THAT(refusal("UPDATE participants SET description = json_set(description, '$.arm', 'x')"),
              HasSubstr("damaged: participant 1 cannot be read"));
  EXPECT_THAT(refusal("UPDATE rooms SET description = json_remove(description, '$.seed')"),
              HasSubstr("cannot be read (key 'seed' not found)"));
}

}  // namespace
}  // namespace kibitz::people
