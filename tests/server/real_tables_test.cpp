#include <gmock/gmock.h>

#include "server/store/advice_store.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

const std::string kFollowedPosition =
    "epidemics: 1 of 1\nscientist in atlanta: paris, lima\nresearcher in tokyo: cairo, osaka\n"
    "player discards: essen, milan, madrid, london, moscow\n3 cubes: santiago\non top: santiago, "
    "delhi, seoul";

std::string table_wish(const std::string& position) {
  return json_text({{"game", "pandemic"}, {"position", position}});
}

TEST(RealTables, KeepTheirEntriesForTheirOwnerThroughARestart) {
  TestSite site;
  const std::string owner = token_of('a');
  const std::string id =
      body_of(site.post("/api/real-tables", table_wish(kFollowedPosition), owner))["id"];
  const std::string route = "/api/real-tables/" + id;
  int serial = 1;
  for (const char* entry : {"pass", "card miami", "card lagos", "card delhi"})
    ASSERT_EQ(site.post(route, json_text({{"serial", serial++}, {"add", entry}}), owner).status,
              200);
  EXPECT_EQ(site.post(route, R"({"serial":5,"add":"card paris"})", owner).status, 400);
  EXPECT_EQ(site.post(route, R"({"serial":5,"add":"card seoul\npass"})", owner).status, 400);
  EXPECT_EQ(site.post(route, R"({"serial":4,"keep":0})", owner).status, 409);
  EXPECT_EQ(site.post(route, R"({"serial":5,"keep":0})", token_of('b')).status, 403);

  site.restart();
  const Json watched = body_of(site.get(route));
  EXPECT_EQ(watched["yours"], false);
  EXPECT_EQ(watched["question"]["options"].size(), 2);
  EXPECT_EQ(body_of(site.get("/api/real-tables", owner))["mine"][0]["id"], id);
  EXPECT_TRUE(body_of(site.get("/api/real-tables"))["mine"].empty());
  const Json next = body_of(site.post(route, R"({"serial":5,"add":"card seoul"})", owner));
  EXPECT_EQ(next["view"]["cubes"]["seoul"]["red"], 1);
  EXPECT_FALSE(body_of(site.post(route + "/advice", R"({"serial":6})", owner))["plans"].empty());
  EXPECT_EQ(body_of(site.get("/api/replays/" + id))["log"].size(), 1);
}

TEST(RealTables, SayWhereAPositionIsWrong) {
  TestSite site;
  const auto problem = [&](const std::string& position) {
    return body_of(site.post("/api/positions", table_wish(position), token_of('a')))["problem"];
  };
  EXPECT_TRUE(problem(kFollowedPosition).is_null());
  EXPECT_THAT(problem(kFollowedPosition + "\nstations: pariss").get<std::string>(),
              ::testing::AllOf(::testing::HasSubstr("line 7"), ::testing::HasSubstr("paris")));
  EXPECT_FALSE(problem("").is_null());
}

TEST(Reviews, NeverBlameAMoveThatTheSiteAdvised) {
  TestSite site;
  const std::string wish =
      R"({"game":"breakthrough","seats":["me","me"],"start":true,"settings":)"
      R"({"position":"......../w......./......../......../......../..w...../.......b/........ w"}})";
  for (const bool advised : {false, true}) {
    const std::string id = site.open(token_of('a'), wish);
    Client player(site, id, 'a');
    ASSERT_EQ(player.say(R"({"type":"advise","seat":0})"), "ok");
    const std::string best = player.heard().latest.at("advice")["choices"][0]["move"];
    EXPECT_THAT(advised_moves(site.site().services().database, id),
                ::testing::ElementsAre(AdvisedMove{0, 0, best}));
    if (advised) add_advised_move(site.site().services().database, id, {0, 0, "c3c4"});
    player.move(0, "c3c4");
    player.move(1, "h2h1");
    site.get("/api/replays/" + id + "/review");
    site.settle();
    const Json review = body_of(site.get("/api/replays/" + id + "/review"));
    EXPECT_EQ(review["turns"][0]["mistakes"].size(), advised ? 0 : 1);
  }
}

}  // namespace
}  // namespace kibitz::server
