#include <fmt/format.h>

#include "base/files.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

using ::testing::HasSubstr;

// A game of Hanabi that seat 0 throws away by playing blind. Gives the route of its replay.
std::string lost_game(TestSite& site) {
  const std::string id = site.site().rooms().open(
      {.game = "hanabi", .seats = {{token_of('a'), "A"}}, .pace = Pace::kFast, .seed = 1}, true);
  Client player(site, id, 'a');
  while (player.room()["phase"] != "over") player.move(0, "play 0");
  return "/api/replays/" + id;
}

TEST(Replays, GiveFramesAsAnyoneSawThem) {
  TestSite site;
  const std::string route = lost_game(site);
  const Record record = read_record(test_catalog(), site.get(route + "/record").body);
  const std::size_t steps = record.history.steps.size();
  EXPECT_EQ(body_of(site.get(route))["log"].size(), steps);
  const Json open = body_of(site.get(route + "/frames"))["frames"];
  ASSERT_EQ(open.size(), steps + 1);
  Json view = open[0]["view"];
  replay(record, [&](const Match& match) {
    const std::size_t step = match.steps().size();
    if (step > 0) {
      EXPECT_LT(open[step].at("changes").size(), view.size());
      view.update(open[step]["changes"]);
    }
    EXPECT_EQ(view, match.view_json(Seats::below(2)));
    const Json seen =
        body_of(site.get(fmt::format("{}/frames?from={}&count=1&seat=1&text=1", route, step)));
    EXPECT_EQ(seen["frames"][0]["view"], match.view_text(Seats::of(1)));
  });
  for (const char* query : {"from=-1", "from=999", "count=101", "seat=2", "from=%zz"}) {
    EXPECT_EQ(site.get(route + "/frames?" + query).status, 400) << query;
  }
  EXPECT_EQ(site.get("/api/replays/nothing").status, 404);
}

TEST(Replays, AreSavedAndUploadedInEachFormat) {
  TestSite site;
  const std::string route = lost_game(site);
  std::string format = body_of(site.get("/api/site"))["games"][1]["formats"].at(0);
  std::ranges::replace(format, ' ', '+');
  // What an agent said of its hints belongs to the room, and not to the record.
  Json log = body_of(site.get(route))["log"];
  for (Json& step : log) {
    std::erase_if(step["events"].get_ref<Json::array_t&>(),
                  [](const Json& event) { return event["kind"] == "meaning"; });
  }
  for (const std::string& query : {std::string(), "?format=" + format}) {
    const Response saved = site.get(fmt::format("{}/record{}", route, query));
    const std::string id = body_of(site.post("/api/replays", saved.body, token_of('b'))).at("id");
    EXPECT_EQ(body_of(site.get("/api/replays/" + id))["log"], log);
  }
  EXPECT_THAT(site.get(route + "/record?format=pgn").body, HasSubstr("unknown format"));
  EXPECT_THAT(site.post("/api/replays", "hello", token_of('b')).body, HasSubstr("no game file"));
  const std::string names_a_file = fmt::format(
      R"({{"format":"kibitz-record","version":1,"game":"pandemic","settings":{{"map":"{}"}}}})",
      testing::source_path("examples/maps/islands.json"));
  EXPECT_THAT(site.post("/api/replays", names_a_file, token_of('b')).body,
              HasSubstr("must hold the contents"));
}

TEST(Replays, ArePlayedOnFromAnyStep) {
  TestSite site;
  const std::string id =
      body_of(site.post("/api/replays",
                        read_file(testing::source_path("tests/games/pandemic/record_v1.jsonl")),
                        token_of('a')))
          .at("id");
  const Json replayed = body_of(site.get("/api/replays/" + id));
  const Json seats(replayed["players"].size(), "me");
  const auto wish = [&](std::size_t step) {
    return json_text(
        {{"from", {{"replay", id}, {"step", step}}}, {"seats", seats}, {"start", true}});
  };
  const std::string room = site.open(token_of('a'), wish(9));
  Client player(site, room, 'a');
  EXPECT_EQ(player.room()["continued"], 9);
  EXPECT_EQ(player.position()["view"],
            body_of(site.get("/api/replays/" + id + "/frames?from=9"))["frames"][0]["view"]);
  EXPECT_EQ(player.position()["may_undo"], false);
  while (player.play_any()) {
  }
  EXPECT_EQ(body_of(site.get("/api/replays/" + room))["log"][8], replayed["log"][8]);
  EXPECT_THAT(site.try_open(token_of('a'), wish(replayed["log"].size())).body,
              HasSubstr("the game is over there"));
}

TEST(Replays, AreReviewedInTheBackground) {
  TestSite site;
  const std::string route = lost_game(site);
  EXPECT_EQ(site.get(route + "/review").status, 200);
  site.settle();
  const Json review = body_of(site.get(route + "/review"));
  EXPECT_EQ(review["done"], true);
  ASSERT_EQ(review["turns"].size(), body_of(site.get(route))["log"].size());
  // The last blind play burnt the last fuse.
  const Json mistake = review["turns"].back()["mistakes"].at(0);
  EXPECT_EQ(mistake["played"]["steps"][0]["move"], "play 0");
  EXPECT_GT(mistake["cost"], 0.3);
}

}  // namespace
}  // namespace kibitz::server
