#include <algorithm>

#include "server/test_site.hpp"

// Two games that differ only in what someone cannot see must send that someone the same bytes.
// That covers every field, also one that is added later.

namespace kibitz::server {
namespace {

using Script = std::function<void(Client& first, Client& second)>;

struct Sent {
  std::string first;
  std::string second;
  std::string observer;
};

struct Deal {
  std::string game;
  Settings settings;
  // Changes the draws of the set-up.
  std::function<void(std::vector<Draw>&)> change = [](std::vector<Draw>& /*draws*/) {};
  std::uint64_t seed = 1;
};

// All that each can get from the site while `script` is played: live, on coming back, and by
// asking.
Sent bytes_sent(const Deal& deal, const Script& script) {
  const auto rules = test_catalog().game(deal.game).rules(deal.settings);
  Record opening{rules, {"", ""}, rules->start(1)->history()};
  deal.change(opening.history.draws);
  TestSite site;
  const std::string id =
      site.site().rooms().open({.game = deal.game,
                                .seats = {{token_of('a'), "A"}, {token_of('b'), "B"}},
                                .listed = true,
                                .seed = deal.seed,
                                .agent_seed = 7,
                                .opening = write_record(opening)},
                               true);
  Client first(site, id, 'a');
  Client second(site, id, 'b');
  const Client observer(site, id, 'c');
  script(first, second);
  EXPECT_EQ(observer.room()["phase"], "playing");
  EXPECT_GT(observer.steps(), 0);

  const auto collect = [&](const Client& client, char letter) {
    std::string bytes = client.heard().bytes;
    for (const bool text : {false, true}) bytes += Client(site, id, letter, text).heard().bytes;
    for (const char* route : {"", "/frames", "/record", "/review"}) {
      const Response response = site.get("/api/replays/" + id + route, token_of(letter));
      EXPECT_EQ(response.status, 409);
      bytes += response.body;
    }
    EXPECT_EQ(
        site.try_open(token_of(letter), R"({"from":{"replay":")" + id + R"(","step":0}})").status,
        409);
    bytes += site.get("/api/rooms", token_of(letter)).body;
    for (const char owner : {'a', 'b', 'c'}) {
      EXPECT_EQ(bytes.find(token_of(owner)), std::string::npos);
    }
    for (std::size_t at = 0; (at = bytes.find(id, at)) != std::string::npos;) {
      bytes.erase(at, id.size());
    }
    return bytes;
  };
  return {collect(first, 'a'), collect(second, 'b'), collect(observer, 'c')};
}

void expect_same(const Sent& one, const Sent& other) {
  EXPECT_TRUE(one.first == other.first);
  EXPECT_TRUE(one.second == other.second);
  EXPECT_TRUE(one.observer == other.observer);
}

TEST(Secrecy, HanabiKeepsTheDeckAndOwnHands) {
  // Seat 0 gives hints and seat 1 discards, so seat 0's hand is never touched.
  const Script script = [](Client& first, Client& second) {
    for (int round = 0; round < 4; ++round) {
      EXPECT_EQ(first.say(R"({"type":"advise","seat":0})"), "ok");
      first.play_any(true);
      EXPECT_EQ(second.move(1, "discard 0"), "ok");
    }
  };
  const Sent usual = bytes_sent({"hanabi", {}}, script);
  const auto other_deck = [](std::vector<Draw>& draws) {
    std::reverse(draws[0].begin() + 14, draws[0].end());
  };
  expect_same(usual, bytes_sent({"hanabi", {}, other_deck, 2}, script));

  const auto other_hand = [](std::vector<Draw>& draws) {
    std::swap_ranges(draws[0].begin(), draws[0].begin() + 5, draws[0].end() - 5);
  };
  const Sent changed = bytes_sent({"hanabi", {}, other_hand}, script);
  EXPECT_TRUE(usual.first == changed.first);
  EXPECT_TRUE(usual.observer == changed.observer);
  EXPECT_FALSE(usual.second == changed.second);
}

TEST(Secrecy, PandemicKeepsBothDecksAndTheEpidemics) {
  const Settings settings = {{"events", "none"}};
  // One turn: two player cards and two infection cards.
  const Script script = [](Client& first, Client& second) {
    const int seat = first.position()["to_act"][0];
    Client& mover = seat == 0 ? first : second;
    while (mover.position()["to_act"][0] == seat) ASSERT_EQ(mover.move(seat, "pass"), "ok");
  };
  // The draws are the roles, the player cards, four epidemics' depths, and the infection cards.
  const auto deal = [&](std::uint32_t depth, int hands_and_draws, int infections) {
    const auto change = [=](std::vector<Draw>& draws) {
      std::reverse(draws[1].begin() + hands_and_draws, draws[1].end());
      std::fill(draws.begin() + 2, draws.begin() + 6, Draw{depth});
      std::reverse(draws[6].begin(), draws[6].end() - infections);
    };
    return bytes_sent({"pandemic", settings, change, depth}, script);
  };
  const Sent usual = deal(9, 48, 48);
  expect_same(usual, deal(2, 10, 11));
  EXPECT_FALSE(usual.observer == deal(9, 9, 48).observer);
  EXPECT_FALSE(usual.observer == deal(9, 48, 10).observer);
}

TEST(Secrecy, TowersKeepsAChoiceUntilBothHaveChosen) {
  const auto choosing = [](const std::string& move) {
    return [=](Client& first, Client& second) {
      first.move(0, "wait");
      second.move(1, "wait");
      EXPECT_EQ(first.move(0, move), "ok");
    };
  };
  const Sent one = bytes_sent({"towers", {}}, choosing("wait"));
  const Sent other =
      bytes_sent({.game = "towers", .settings = {}, .seed = 2}, choosing("spawn melee"));
  EXPECT_TRUE(one.second == other.second);
  EXPECT_TRUE(one.observer == other.observer);
  EXPECT_FALSE(one.first == other.first);
}

TEST(Secrecy, NoGameSendsItsSeed) {
  const Script script = [](Client& first, Client& second) {
    while (first.steps() == 0 && (first.play_any() || second.play_any())) {
    }
  };
  for (const auto& game : test_catalog().games()) {
    SCOPED_TRACE(game->info().name);
    expect_same(bytes_sent({game->info().name, {}}, script),
                bytes_sent({.game = game->info().name, .settings = {}, .seed = 2}, script));
  }
}

TEST(Secrecy, EachRoomHasItsOwnSeeds) {
  TestSite site;
  const auto open = [&] {
    return *site.site().services().store.room(site.open(token_of('a'), R"({"game":"hanabi"})"));
  };
  const RoomData one = open();
  const RoomData other = open();
  EXPECT_NE(one.seed, other.seed);
  EXPECT_NE(one.seed, one.agent_seed);
  EXPECT_THAT(site.try_open(token_of('a'), R"({"game":"hanabi","seed":1})").body,
              ::testing::HasSubstr("unknown key"));
}

}  // namespace
}  // namespace kibitz::server
