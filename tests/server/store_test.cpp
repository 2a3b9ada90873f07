#include <SQLiteCpp/SQLiteCpp.h>

#include <thread>

#include "base/files.hpp"
#include "server/store/advice_store.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

using ::testing::HasSubstr;

SQLite::Database store_of(const TestSite& site) {
  constexpr int kPatience = 60'000;
  return {(site.folder() / "data/site.sqlite").string(), SQLite::OPEN_READWRITE, kPatience};
}

TEST(Store, HasAMoveBeforeAnyoneHearsOfIt) {
  TestSite site;
  const std::string id =
      site.open(token_of('a'), R"({"game":"breakthrough","seats":["me","me"],"start":true})");
  Client player(site, id, 'a');
  SQLite::Database outside = store_of(site);
  outside.exec("BEGIN IMMEDIATE");
  player.write(R"({"type":"move","serial":0,"seat":0,"move":"a2a3"})");
  while (site.loop().run_one(true)) {
  }
  EXPECT_EQ(player.steps(), 0);
  outside.exec("ROLLBACK");
  while (player.steps() == 0) site.loop().run_one(true);
  EXPECT_EQ(outside.execAndGet("SELECT move FROM moves").getString(), "a2a3");
}

TEST(Store, ThatCannotBeWrittenStopsTheSite) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"breakthrough","start":true})");
  Client player(site, id, 'a');
  store_of(site).exec(
      "CREATE TRIGGER no_room BEFORE INSERT ON moves BEGIN SELECT raise(ABORT, 'disk full'); END");
  EXPECT_THAT([&] { player.move(0, "a2a3"); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("disk full")));
  EXPECT_EQ(player.steps(), 0);
}

TEST(Store, IsScrubbedOnceAReaderLetsGo) {
  TestSite site;
  Database& database = site.site().services().database;
  const auto on_disk = [&] {
    const std::filesystem::path file = site.folder() / "data/site.sqlite";
    const std::string log = read_file(file.string() + "-wal");
    return log + read_file(file);
  };
  database.write("INSERT INTO uploads VALUES (1, 'a', 'private words')");
  site.settle();
  SQLite::Database backup = store_of(site);
  backup.exec("BEGIN; SELECT * FROM uploads");
  database.write("DELETE FROM uploads");
  database.scrub();
  site.open(token_of('a'), R"({"game":"breakthrough"})");
  EXPECT_THAT(on_disk(), HasSubstr("private words"));
  backup.exec("COMMIT");
  constexpr int kTries = 3'000;
  for (int i = 0; i < kTries && on_disk().find("private words") != std::string::npos; ++i) {
    std::this_thread::sleep_for(Milliseconds(20));
  }
  EXPECT_EQ(on_disk().find("private words"), std::string::npos);
}

TEST(Store, BringsEveryGameBackAsItStood) {
  TestSite site;
  for (const auto& game : test_catalog().games()) {
    SCOPED_TRACE(game->info().name);
    const std::string id = site.open(token_of('a'), R"({"game":")" + game->info().name + "\"}");
    Client first(site, id, 'a');
    Client second(site, id, 'b');
    second.say(R"({"type":"sit","seat":1})");
    first.say(R"({"type":"start"})");
    // An odd number, so that Towers stops with one side's choice made.
    for (int i = 0; i < 21 && (first.play_any(true) || second.play_any(true)); ++i) {
    }
    site.restart();
    const Client again(site, id, 'a');
    EXPECT_EQ(again.position(), first.position());
    EXPECT_EQ(again.heard().log, first.heard().log);
  }
}

void restart_on_sample(TestSite& site, const std::string& sample, const std::string& more = "") {
  site.stop();
  std::filesystem::remove_all(site.folder() / "data");
  std::filesystem::create_directory(site.folder() / "data");
  SQLite::Database((site.folder() / "data/site.sqlite").string(),
                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(read_file(testing::source_path("tests/server/" + sample)) + more);
  site.restart();
}

TEST(Store, ReadsVersionThree) {
  TestSite site;
  restart_on_sample(site, "site_v3.sql");
  const std::string id = body_of(site.get("/api/rooms", token_of('a')))["mine"][0]["id"];
  Client player(site, id, 'a');
  EXPECT_EQ(player.steps(), 2);
  EXPECT_EQ(player.room()["handovers"],
            parse_json(R"([{"step":0,"seat":1,"from":"A","to":"random"}])"));
  player.say(R"({"type":"chat","text":"Good luck","sender":"page","number":1})");
  EXPECT_EQ(Client(site, id, 'a').heard().latest["chat"]["lines"].size(), 1);
}

TEST(Store, ReadsVersionOneOfAdviceAndRealTables) {
  TestSite site;
  restart_on_sample(site, "site_v3.sql",
                    read_file(testing::source_path("tests/server/coach_v1.sql")));
  const Json table = body_of(site.get("/api/real-tables/2bscsef6cx5845np", token_of('a')));
  EXPECT_EQ(table["yours"], true);
  EXPECT_EQ(table["view"]["cubes"]["seoul"]["red"], 1);
  EXPECT_EQ(advised_moves(site.site().services().database, "7sexq0t8wymdnavf"),
            (AdvisedMoves{{0, 0, "a2a3"}}));
}

TEST(Store, ReadsVersionOne) {
  TestSite site;
  restart_on_sample(site, "site_v1.sql");
  std::map<std::string, std::string> ids;
  const Json list = body_of(site.get("/api/rooms", token_of('a')));
  for (const Json& room : list["mine"]) ids[room["game"]] = room["id"];

  Client hanabi(site, ids.at("hanabi"), 'a');
  EXPECT_EQ(hanabi.steps(), 2);
  EXPECT_EQ(hanabi.heard().latest["notes"]["notes"]["0"]["2"], "keep");
  EXPECT_EQ(hanabi.heard().latest["chat"]["lines"][0]["text"], "Good luck");
  EXPECT_TRUE(hanabi.play_any(true));
  EXPECT_EQ(hanabi.steps(), 4);
  EXPECT_EQ(Client(site, ids.at("towers"), 'a').position()["committed"]["0"], "spawn melee");
  EXPECT_EQ(Client(site, ids.at("pandemic"), 'a').room()["settings"]["epidemics"], "5");
  EXPECT_EQ(body_of(site.get("/api/replays/" + ids.at("breakthrough")))["result"]["fault"]["cause"],
            "resigned");
}

TEST(Store, RefusesWhatItCannotUse) {
  TestSite site;
  const auto refusal = [&] {
    TestLoop loop;
    return testing::refusal([&] {
      const Site other(loop, SiteCatalog(test_catalog()), {.data = site.folder() / "data"});
    });
  };
  EXPECT_THAT(refusal(), HasSubstr("another server is using"));
  site.stop();
  store_of(site).exec("UPDATE versions SET version = version + 1");
  EXPECT_THAT(refusal(), HasSubstr("needs a newer Kibitz"));
  store_of(site).exec("PRAGMA application_id = 0");
  EXPECT_THAT(refusal(), HasSubstr("not a Kibitz site's"));
  write_file(site.folder() / "data/site.sqlite", std::string(1000, 'x'));
  EXPECT_THAT(refusal(), HasSubstr("restore a backup"));
}

TEST(Store, LosesOnlyTheRoomThatIsDamaged) {
  TestSite site;
  const std::string wish = R"({"game":"breakthrough","seats":["me","me"],"start":true})";
  const std::string damaged = site.open(token_of('a'), wish);
  const std::string whole = site.open(token_of('a'), wish);
  Client(site, damaged, 'a').move(0, "a2a3");
  store_of(site).exec("UPDATE moves SET move = 'a3a4'");
  site.restart();
  EXPECT_EQ(Client(site, damaged, 'a').heard().latest["error"]["code"], "gone");
  EXPECT_THAT(site.log(), HasSubstr("\"a3a4\" is not legal"));
  EXPECT_TRUE(Client(site, whole, 'a').play_any());
}

TEST(Store, KeepsFinishedGamesAndDropsAbandonedOnes) {
  TestSite site;
  const std::string abandoned = site.open(token_of('a'), R"({"game":"hanabi"})");
  const std::string finished = site.open(token_of('a'), R"({"game":"hanabi","start":true})");
  Client player(site, finished, 'a');
  player.say(R"({"type":"resign","seat":0})");
  player.leave();
  site.pass(kLinger + std::chrono::minutes(1));
  Json rooms = body_of(site.get("/api/rooms", token_of('a')));
  EXPECT_EQ(rooms["open"].size(), 0);
  EXPECT_EQ(rooms["mine"].size(), 2);
  store_of(site).exec("UPDATE turns SET updated = updated - " +
                      std::to_string(kUnfinishedKept.count()));
  site.pass(std::chrono::minutes(1));
  EXPECT_TRUE(Client(site, abandoned, 'a').heard().closed);
  EXPECT_FALSE(Client(site, finished, 'a').heard().closed);
}

}  // namespace
}  // namespace kibitz::server
