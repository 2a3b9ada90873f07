#include <fmt/format.h>

#include "server/net/secrets.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Gate, TakesOnlyOurOwnNamesAndPages) {
  TestSite site([](SiteCatalog& /*site_catalog*/, SiteOptions& options) {
    options.origin = normal_origin("HTTPS://Games.Example:443/");
  });
  const auto status = [&](const std::string& host, const std::string& origin = "") {
    Request request{"POST", "/api/tokens", {{"host", host}}};
    if (!origin.empty()) request.headers["origin"] = origin;
    const bool socket_refused =
        site.site().refuse_socket({"GET", "/api/rooms/x/socket", request.headers}).has_value();
    const int answer = site.send(request).status;
    EXPECT_EQ(socket_refused, answer == 403);
    return answer;
  };
  EXPECT_EQ(status("127.0.0.1:31337", "http://127.0.0.1:31337"), 201);
  EXPECT_EQ(status("[::1]:31337"), 201);
  EXPECT_EQ(status("games.example", "https://games.example"), 201);
  EXPECT_EQ(status("127.0.0.1:31337", "https://games.example"), 201);
  EXPECT_EQ(status("other.example", "http://other.example"), 403);
  EXPECT_EQ(status("localhost.other.example"), 403);
  EXPECT_EQ(status(""), 403);
  EXPECT_EQ(status("localhost:31337", "http://localhost:8000"), 403);
  EXPECT_EQ(status("localhost:31337", "null"), 403);
  EXPECT_EQ(site.send({"GET", "/health", {{"host", "other.example"}}}).status, 200);
  EXPECT_THAT(testing::refusal([] { normal_origin("https://a.example/games"); }),
              HasSubstr("with no path"));
}

TEST(Gate, LimitsEachAddressAndBelievesOnlyALocalProxy) {
  Gate gate("https://games.example");
  Milliseconds now = std::chrono::hours(1);
  const auto admits = [&](const std::string& address, const std::string& forwarded) {
    const Request request{
        "POST", "/", {{"host", "localhost"}, {"x-forwarded-for", forwarded}}, "", address};
    return answer_or_problem([&] {
             gate.admit(request, true, now);
             return Response();
           }).status == 200;
  };
  for (int i = 0; i < kCreationRate.burst; ++i) ASSERT_TRUE(admits("one", std::to_string(i)));
  EXPECT_FALSE(admits("one", "two"));
  EXPECT_FALSE(admits("", "two, one"));
  EXPECT_TRUE(admits("", "one, two"));
  now += std::chrono::seconds(1);
  EXPECT_TRUE(admits("one", ""));
}

TEST(Pages, AreServedWithAStrictPolicy) {
  static constexpr std::array<PageFile, 2> kPages = {
      {{"/index.html", "text/html", "page", "small page"},
       {"/assets/a-1.js", "text/javascript", "code", "small code"}}};
  TestSite site(
      [](SiteCatalog& /*site_catalog*/, SiteOptions& options) { options.pages = kPages; });
  Response page = site.get("/room/abc?participant=who");
  EXPECT_EQ(page.body, "page");
  EXPECT_THAT(page.headers["Content-Security-Policy"], StartsWith("default-src 'none'"));
  EXPECT_THAT(page.headers["Content-Security-Policy"], Not(HasSubstr("unsafe")));
  Response code = site.send({"GET", "/assets/a-1.js", {{"accept-encoding", "gzip, br"}}});
  EXPECT_EQ(code.body, "small code");
  EXPECT_THAT(code.headers["Cache-Control"], HasSubstr("immutable"));
  EXPECT_EQ(site.get("/../data/site.sqlite").status, 404);
  EXPECT_EQ(site.get("/api/nothing").status, 404);
  EXPECT_EQ(site.get("/api/tokens").status, 405);
  EXPECT_THAT(site.log(), HasSubstr("GET /room/abc 200"));
  EXPECT_THAT(site.log(), Not(HasSubstr("who")));
}

TEST(Visitors, CannotNameACommandOrAFileOrRaiseABudget) {
  const std::string map = testing::source_path("examples/maps/islands.json");
  TestSite site([&](SiteCatalog& site_catalog, SiteOptions& /*options*/) {
    site_catalog.add_map(test_catalog().game("pandemic"), map);
  });
  const auto seat = [&](const std::string& agent) {
    return site
        .try_open(token_of('a'),
                  fmt::format(R"({{"game":"breakthrough","seats":[{{"agent":"{}"}}]}})", agent))
        .body;
  };
  for (const char* agent : {"exec:true", "EXEC:true", " gm:true", "py:a.py:A"}) {
    EXPECT_THAT(seat(agent), HasSubstr("unknown breakthrough agent"));
  }
  EXPECT_THAT(seat("alphabeta:Nodes=2e9"), HasSubstr("nodes can be at most"));
  EXPECT_THAT(seat("best:seconds=60"), HasSubstr("seconds can be at most 0"));
  EXPECT_THAT(seat("alphabeta:nodes=100"), HasSubstr("\"id\""));

  EXPECT_THAT(site.try_open(token_of('a'),
                            fmt::format(R"({{"game":"pandemic","settings":{{"MAP":"{}"}}}})", map))
                  .body,
              HasSubstr("unknown map"));
  const std::string id = site.open(
      token_of('a'),
      R"({"game":"pandemic","settings":{"map":"islands"},"seats":["me","me"],"start":true})");
  const Json position = Client(site, id, 'a').position();
  EXPECT_THAT(json_text(position), Not(HasSubstr("atlanta")));
  // The room has its own copy of the map.
  site.restart();
  EXPECT_EQ(Client(site, id, 'a').position(), position);
}

TEST(Requests, ThatAreWrongSayWhy) {
  TestSite site;
  const std::string token = body_of(site.post("/api/tokens", "", ""))["token"];
  EXPECT_TRUE(is_token(token));
  EXPECT_NE(body_of(site.post("/api/tokens", "", ""))["token"], token);
  EXPECT_EQ(site.try_open("short", R"({"game":"hanabi"})").status, 401);
  EXPECT_THAT(site.try_open(token, R"({"game":"hanbi"})").body, HasSubstr("did you mean hanabi"));
  EXPECT_THAT(site.try_open(token, R"({"game":"hanabi","seats":["me","me"]})").body,
              HasSubstr("only one seat"));
  for (const char* wish :
       {R"({"game":1})", R"({"game":"hanabi","settings":[]})", R"({"game":"hanabi","seats":{}})",
        R"({"game":"hanabi","seats":[1]})", R"({"game":"hanabi","seats":[null,null,null]})",
        R"({"game":"hanabi","start":"yes"})", R"({"from":3})", R"({"game":)"}) {
    EXPECT_EQ(site.try_open(token, wish).status, 400) << wish;
  }
  EXPECT_TRUE(body_of(site.get("/api/rooms", token))["mine"].empty());
}

TEST(Messages, ThatAreWrongSayWhyAndChangeNothing) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi","start":true})");
  EXPECT_THAT(Client(site, id, 0).say(R"({"type":"start"})"), HasSubstr("must be \"hello\""));
  EXPECT_EQ(Client(site, "nowhere", 'a').heard().latest["error"]["code"], "gone");
  Client player(site, id, 'a');
  EXPECT_THAT(player.say(R"({"type":"mvoe"})"), HasSubstr("did you mean move"));
  for (const std::string& message : std::vector<std::string>{
           "", "[]", "{}", std::string(5000, '['), R"({"type":3})", R"({"type":"move"})",
           R"({"type":"move","serial":0,"seat":-1,"move":"play 0"})",
           R"({"type":"move","serial":"0","seat":0,"move":"play 0"})",
           R"({"type":"move","serial":0,"seat":0,"move":["play 0"]})",
           R"({"type":"chat","text":"  "})", R"({"type":"chat","text":"a","name":"B"})",
           R"({"type":"chat","text":")" + std::string(kMaxSaying + 1, 'x') + "\"}",
           R"({"type":"hello","name":"B","token":")" + token_of('b') + "\"}"}) {
    EXPECT_THAT(player.say(message), StartsWith("refused")) << message;
  }
  EXPECT_EQ(player.steps(), 0);
  EXPECT_TRUE(player.play_any());
}

TEST(Connections, AreClosedWhenSilentFloodingOrTooMany) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi"})");
  const Client silent(site, id, 0);
  Client player(site, id, 'a');
  site.pass(kTimeForHello);
  EXPECT_TRUE(silent.heard().closed);
  EXPECT_FALSE(player.heard().closed);

  for (int i = 0; i <= kMessageRate.burst; ++i) player.write(R"({"type":"ping"})");
  site.settle();
  EXPECT_TRUE(player.heard().closed);

  for (std::size_t i = 0; i < kMaxTabs; ++i) EXPECT_FALSE(Client(site, id, 'b').heard().closed);
  EXPECT_TRUE(Client(site, id, 'b').heard().closed);
}

TEST(RoomLimit, RefusesOnlyWhileEveryRoomIsInUse) {
  TestSite site;
  Rooms& rooms = site.site().rooms();
  const std::string first = rooms.open({.game = "breakthrough"}, false);
  for (std::size_t i = 1; i < kMaxLiveRooms; ++i) rooms.open({.game = "breakthrough"}, false);
  // None of them is on disk yet.
  EXPECT_EQ(site.try_open(token_of('a'), R"({"game":"hanabi"})").status, 503);
  EXPECT_EQ(site.try_open(token_of('a'), R"({"game":"hanabi"})").status, 201);
  EXPECT_EQ(Client(site, first, 'a').room()["phase"], "waiting");
}

}  // namespace
}  // namespace kibitz::server
