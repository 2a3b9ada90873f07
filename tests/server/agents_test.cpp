#include <fmt/format.h>

#include <future>

#include "base/files.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kWatched =
    R"({"game":"breakthrough","seats":[{"agent":"random"},{"agent":"random"}],"start":true,)"
    R"("pace":"normal"})";

TestSite::Setup with_bot(const std::string& spec) {
  return [=](SiteCatalog& site_catalog, SiteOptions& /*options*/) {
    site_catalog.add_agent(test_catalog().game("hanabi"), "mine", spec);
  };
}

TEST(Agents, PlayEachOtherAtThePaceAsked) {
  TestSite site;
  Client watcher(site, site.open(token_of('a'), kWatched), 'a');
  site.settle();
  site.pass(Milliseconds(2500));
  EXPECT_EQ(watcher.steps(), 3);
  watcher.say(R"({"type":"pace","pace":"paused"})");
  site.pass(std::chrono::seconds(20));
  EXPECT_EQ(watcher.steps(), 3);
  watcher.say(R"({"type":"pace","pace":"fast"})");
  site.pass(std::chrono::seconds(6));
  EXPECT_EQ(watcher.room()["phase"], "over");
}

TEST(Agents, GoOnAfterARestartWithNobodyThere) {
  TestSite site;
  const std::string id = site.open(token_of('a'), kWatched);
  site.pass(std::chrono::seconds(3));
  site.restart();
  EXPECT_EQ(site.get("/api/replays/" + id).status, 409);
  site.pass(std::chrono::minutes(4));
  EXPECT_EQ(site.get("/api/replays/" + id).status, 200);
}

// Its hints are a code, so it scores well only if it has followed the whole game.
TEST(Agents, CatchUpByReplay) {
  const auto play = [](bool restarts) {
    TestSite site;
    const std::string id = site.site().rooms().open(
        {.game = "hanabi", .chosen = {{"players", "3"}}, .seats = {3, {.agent = "hat"}}, .seed = 5},
        true);
    for (int i = 0; i < 4; ++i) {
      site.settle();
      site.pass(std::chrono::seconds(i < 3 ? 10 : 60));
      if (restarts) site.restart();
    }
    return body_of(site.get("/api/replays/" + id)).at("log");
  };
  EXPECT_EQ(play(true), play(false));
}

TEST(Agents, BeyondTheLimitAreMadeAnewForEachMove) {
  TestSite site;
  std::atomic<int>& waiting = site.site().services().waiting_agents;
  waiting = kMaxWaitingAgents - 1;
  Client watcher(site, site.open(token_of('a'), kWatched), 'a');
  site.settle();
  site.pass(std::chrono::seconds(5));
  EXPECT_EQ(waiting, kMaxWaitingAgents);
  site.pass(std::chrono::minutes(4));
  EXPECT_EQ(watcher.position()["result"]["fault"], nullptr);
  EXPECT_EQ(watcher.position()["result"]["ending"].is_string(), true);
  EXPECT_EQ(waiting, kMaxWaitingAgents - 1);
}

TEST(Agents, AdviseOnlyASeatThatIsToMove) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi","start":true})");
  Client player(site, id, 'a');
  Client observer(site, id, 'b');
  EXPECT_THAT(player.say(R"({"type":"advise","seat":1})"), HasSubstr("not yours"));
  EXPECT_EQ(player.say(R"({"type":"advise","seat":0})"), "ok");
  const Json choices = player.heard().latest.at("advice")["choices"];
  EXPECT_GT(choices.size(), 1);
  EXPECT_FALSE(observer.heard().latest.contains("advice"));
  EXPECT_EQ(player.move(0, choices[0]["move"]), "ok");

  Client unaided(site, site.open(token_of('a'), R"({"game":"hanabi","start":true,"advice":false})"),
                 'a');
  EXPECT_THAT(unaided.say(R"({"type":"advise","seat":0})"), HasSubstr("without advice"));
}

TEST(Bots, OfTheOperatorAreSeatedByName) {
  TestSite site(with_bot("exec:python3 " + testing::source_path("examples/bots/exec_python.py")));
  EXPECT_THAT(site.get("/api/site").body, HasSubstr(R"("spec":"mine")"));
  EXPECT_THAT(site.get("/api/site").body, Not(HasSubstr("exec_python")));
  const std::string id =
      site.open(token_of('a'), R"({"game":"hanabi","seats":["me",{"agent":"mine"}],"start":true})");
  Client player(site, id, 'a');
  player.play_any(true);
  EXPECT_EQ(player.steps(), 2);

  site.restart();
  EXPECT_EQ(Client(site, id, 'a').room()["seats"][1]["name"], "partner");
}

TEST(Bots, ThatFailForfeitWithoutShowingTheirCommand) {
  TestSite site(with_bot("exec:sh -c 'echo secret-words'"));
  const std::string id =
      site.open(token_of('a'), R"({"game":"hanabi","seats":[{"agent":"mine"},"me"],"start":true})");
  Client player(site, id, 'a');
  site.settle();
  EXPECT_EQ(player.position()["result"]["fault"]["seats"], Json::array({0}));
  EXPECT_THAT(player.heard().bytes + site.get("/api/replays/" + id + "/record").body,
              Not(HasSubstr("secret-words")));
  EXPECT_THAT(site.log(), HasSubstr("secret-words"));
}

TEST(Workers, AreNotAllTakenByOneRoomOrOneLane) {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  std::atomic<int> started = 0;
  Workers workers(8);
  const auto stall = [&] {
    ++started;
    released.wait();
  };
  for (int i = 0; i < 10; ++i) {
    workers.run("one room", Workers::Lane::kAwaited, stall);
    workers.run(fmt::format("bot {}", i), Workers::Lane::kBots, stall);
    workers.run(fmt::format("unwatched {}", i), Workers::Lane::kBackground, stall);
  }
  std::promise<void> served;
  workers.run("another room", Workers::Lane::kAwaited, [&] { served.set_value(); });
  EXPECT_EQ(served.get_future().wait_for(std::chrono::minutes(2)), std::future_status::ready);
  EXPECT_LE(started, 7);
  release.set_value();
  workers.stop();
  EXPECT_EQ(started, 30);
}

TEST(RoomPolicy, CanHideTheAgentAndKeepAPace) {
  const auto rules = test_catalog().game("hanabi").rules();
  TestSite site([&](SiteCatalog& site_catalog, SiteOptions& options) {
    site_catalog.add_own("mine", make_entrant(*rules, "conventions"));
    options.game_logs = options.data;
  });
  EXPECT_THAT(site.get("/api/site").body, Not(HasSubstr(R"("mine")")));
  EXPECT_EQ(site.try_open(token_of('a'), R"({"game":"hanabi","seats":[{"agent":"mine"}]})").status,
            400);
  const std::string id =
      site.site().rooms().open({.game = "hanabi",
                                .seats = {{token_of('a'), "Participant"}, {.agent = "mine"}},
                                .policy = {.hidden = true,
                                           .locked = true,
                                           .agent_alias = "Teammate",
                                           .teammate_advises = true,
                                           .steady_pace = Milliseconds(2000),
                                           .explains_moves = true}},
                               true);
  EXPECT_TRUE(Client(site, id, 'b').heard().closed);
  Client player(site, id, 'a');
  EXPECT_THAT(player.say(R"({"type":"pace","pace":"fast"})"), HasSubstr("cannot be done"));
  player.say(R"({"type":"advise","seat":0})");
  site.pass(Milliseconds(6970));
  EXPECT_EQ(player.heard().latest.at("advice")["agent"], "Teammate");
  player.play_any(true);
  site.pass(Milliseconds(1999));
  EXPECT_EQ(player.steps(), 1);
  site.pass(Milliseconds(1));
  EXPECT_EQ(player.steps(), 2);
  EXPECT_EQ(player.heard().latest["chat"]["lines"][0]["name"], "Teammate");
  EXPECT_EQ(site.site().services().store.moves(id)[0].thinking_time, Milliseconds(7000));

  while (player.play_any()) site.pass(Milliseconds(2000));
  EXPECT_EQ(player.room()["phase"], "over");
  EXPECT_THAT(player.heard().bytes, Not(HasSubstr("\"mine")));
  EXPECT_THAT(player.heard().bytes, Not(HasSubstr("conventions")));
  EXPECT_EQ(site.get("/api/replays/" + id).status, 404);
  EXPECT_TRUE(body_of(site.get("/api/rooms", token_of('a')))["mine"].empty());

  const auto kept = [&] {
    std::string bytes;
    for (const auto& file : std::filesystem::directory_iterator(site.folder() / "data")) {
      bytes += read_file(file);
    }
    return bytes.find("Participant") != std::string::npos;
  };
  EXPECT_TRUE(kept());
  site.site().rooms().erase(id);
  site.site().services().database.scrub();
  site.settle();
  EXPECT_TRUE(player.heard().closed);
  EXPECT_FALSE(kept());
}

}  // namespace
}  // namespace kibitz::server
