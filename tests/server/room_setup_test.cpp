#include <algorithm>
#include <chrono>
#include <string>

#include "base/files.hpp"
#include "coach/game_json.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kMapFile = KIBITZ_SOURCE_DIR "/tests/cli/version_1/map.json";

TEST(Maps, AreUploadedByTheHostAndStayWithTheRoom) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"pandemic"})");
  const std::string route = "/api/rooms/" + id + "/map?name=my%20map.json";
  const std::string map = read_file(kMapFile);
  EXPECT_THAT(site.post(route, map, token_of('b')).body, HasSubstr("only the host"));
  EXPECT_EQ(site.post(route, map, token_of('a')).status, 201);

  site.restart();
  Client host(site, id, 'a');
  EXPECT_EQ(host.say(R"({"type":"configure","settings":{"map":"my map.json","cubes":30}})"), "ok");
  EXPECT_EQ(host.say(R"({"type":"start"})"), "ok");
  const auto from_file = test_catalog().game("pandemic").rules({{"map", kMapFile}});
  EXPECT_EQ(host.position()["view"]["map"], view_for(*from_file->start(1), {})["map"]);
  EXPECT_THAT(site.post(route, map, token_of('a')).body, HasSubstr("already started"));
}

TEST(Maps, ThatAreRefusedChangeNothingAndOpenNoFile) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"pandemic"})");
  Client host(site, id, 'a');
  const Json before = host.room();
  const auto upload = [&](const std::string& room, const std::string& bytes) {
    return site.post("/api/rooms/" + room + "/map?name=map.json", bytes, token_of('a')).body;
  };
  EXPECT_THAT(upload(id, ""), HasSubstr("the file is empty"));
  EXPECT_THAT(upload(id, "\xEF\xBB\xBF \n"), HasSubstr("the file is empty"));
  EXPECT_THAT(upload(id, std::string(kMaxMapBytes + 1, ' ')), HasSubstr("at most 256 KiB"));
  EXPECT_THAT(upload(id, kMapFile), HasSubstr("error"));
  EXPECT_THAT(host.say(json_text({{"type", "configure"}, {"settings", {{"map", kMapFile}}}})),
              HasSubstr("refused"));
  EXPECT_EQ(host.room(), before);
  EXPECT_THAT(upload(site.open(token_of('a'), R"({"game":"hanabi"})"), "{}"),
              HasSubstr("has no maps"));
}

TEST(AgentMenus, OfferExactlyTheAgentsThatCanTakeASeat) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi"})");
  Client host(site, id, 'a');
  const auto offered = [&] { return body_of(site.get("/api/rooms/" + id + "/agents"))["agents"]; };
  const Json before = offered();
  EXPECT_THAT(before, Contains("oracle"));
  for (const std::string& name :
       site.site().services().site_catalog.agent_names(test_catalog().game("hanabi"))) {
    site.pass(std::chrono::seconds(1));
    const bool seated =
        host.say(json_text({{"type", "seat_agent"}, {"seat", 1}, {"agent", name}})) == "ok";
    EXPECT_EQ(seated, std::ranges::count(before, Json(name)) == 1) << name;
  }
  host.say(R"({"type":"start"})");
  EXPECT_THAT(offered(), Not(Contains("oracle")));
  EXPECT_THAT(offered(), Contains("random"));
}

}  // namespace
}  // namespace kibitz::server
