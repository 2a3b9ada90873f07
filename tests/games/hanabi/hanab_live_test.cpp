#include "base/error.hpp"
#include "base/json.hpp"
#include "games/hanabi/scene.hpp"

namespace kibitz::hanabi {
namespace {

const ForeignFormat& site() { return test_catalog().game("hanabi").formats().front(); }

Record read_site(const Json& file) {
  return site().read(test_catalog().game("hanabi"), json_text(file));
}

// Two players and a sorted deck: a clue of 3s, a red clue, a red 1 played and a red 3 discarded.
Json site_file() {
  Json file = Json::parse(R"({"players":["A","B"],"notes":[[],[]],"actions":[
      {"type":3,"target":1,"value":3},{"type":2,"target":0,"value":0},
      {"type":0,"target":1},{"type":1,"target":6,"value":0}]})");
  for (int suit = 0; suit < 5; ++suit) {
    for (const int rank : {1, 1, 1, 2, 2, 3, 3, 4, 4, 5}) {
      file["deck"].push_back({{"suitIndex", suit}, {"rank", rank}});
    }
  }
  return file;
}

TEST(HanabLive, ReadsAnUnfinishedGame) {
  EXPECT_TRUE(site().recognises(json_text(site_file())));
  const Record record = read_site(site_file());
  EXPECT_FALSE(site().recognises(write_record(record)));
  Scene expected("ending=early_stop", "");
  expected.play("hint +1 3, hint +1 red, play 1, discard 1");
  EXPECT_EQ(record.history, expected.match().history());
  EXPECT_EQ(record.rules->identity(), expected.match().rules().identity());
}

TEST(HanabLive, ReadsTheOlderSpellings) {
  Json file = site_file();
  for (Json& card : file["deck"]) card = {{"suit", card["suitIndex"]}, {"rank", card["rank"]}};
  for (const char* actions : {R"([{"type":0,"target":1,"clue":{"type":0,"value":3}},
            {"type":0,"target":0,"clue":{"type":1,"value":0}},
            {"type":1,"target":1,"clue":{"type":0,"value":0}},{"type":2,"target":6}])",
                              R"([{"type":"clue","target":1,"clue":{"type":0,"value":3}},
            {"type":"clue","target":0,"clue":{"type":1,"value":0}},
            {"type":"play","target":1},{"type":"discard","target":6}])"}) {
    file["actions"] = Json::parse(actions);
    EXPECT_EQ(read_site(file).history, read_site(site_file()).history);
  }
}

TEST(HanabLive, NamesWhatItRefuses) {
  for (const auto& [change, message] : {
           std::pair{R"j({"options":{"variant":"Pink (5 Suits)"}})j",
                     "\"Pink (5 Suits)\" is not supported"},
           {R"({"options":{"speedrun":true}})", "speedrun is not supported"},
           {R"({"options":{"deckPlays":"yes"}})", "deckPlays must be true or false"},
           {R"({"options":{"variant":"6 Suits"}})", "deck holds 0 of t1"},
           {R"({"players":["A"]})", "2 to 6 names"},
           {R"({"deck":[{"suitIndex":9,"rank":1}]})", "deck[0]"},
           {R"({"actions":[7]})", "actions[0]"},
           {R"({"actions":[{"type":"0","target":1}]})", "type must be a whole number"},
           {R"({"actions":[{"type":0,"target":7}]})", "does not hold card 7"},
           {R"({"actions":[{"type":3,"target":0,"value":1}]})", "cannot give a clue to seat 0"},
           {R"({"actions":[{"type":2,"target":1,"value":5}]})", "from 0 to 4, not 5"},
           {R"({"actions":[{"type":1,"target":0}]})", "\"discard 0\" is not legal"},
           {R"({"actions":[{"type":4,"target":0},{"type":0,"target":0}]})",
            "actions[1]: nothing may follow"},
       }) {
    Json file = site_file();
    file.update(Json::parse(change));
    EXPECT_THAT([&] { read_site(file); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(message)));
  }
}

TEST(HanabLive, AStoppedGameScoresNothing) {
  Json file = site_file();
  file["actions"].push_back({{"type", 4}, {"target", 1}, {"value", 3}});
  const Record record = read_site(file);
  EXPECT_EQ(record.fault.value().cause, "timeout");
  EXPECT_EQ(result_of(record, *replay(record)).value().outcome.score, 0);
  EXPECT_EQ(Json::parse(site().write(record))["actions"].back(), file["actions"].back());
}

TEST(HanabLive, AMissingValueIsZeroAsOnTheSite) {
  Json file = site_file();
  file["actions"][1].erase("value");
  EXPECT_EQ(read_site(file).history, read_site(site_file()).history);
}

TEST(HanabLive, ExportsNothingThatTheSiteRefuses) {
  Json file = site_file();
  file["actions"] = Json::array();
  Record record = read_site(file);
  EXPECT_THAT([&] { site().write(record); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("without a move")));
  record.fault = Fault{{}, "stopped", ""};
  EXPECT_EQ(Json::parse(site().write(record))["actions"][0]["target"], 0);
}

TEST(HanabLive, ExportedGamesReadBack) {
  for (const char* settings :
       {"", "players=6 rules=rainbow first_seat=4", "players=3 rules=unicorn5 hand_size=4",
        "ending=all_or_nothing empty_hints=true"}) {
    const Record record = testing::play_record(*rules_with(settings), {"conventions"}, 0);
    const Record copy = read_site(Json::parse(site().write(record)));
    EXPECT_EQ(copy.history, record.history) << settings;
    EXPECT_EQ(replay(copy)->outcome().score, replay(record)->outcome().score);
    EXPECT_NE(copy.players[0], copy.players[1]);
  }
}

TEST(HanabLive, APlayFromTheDeckSurvivesExport) {
  Scene scene("deck_plays=true", "");
  scene.run_down(1).play("play deck");
  const Record record{
      scene.match().rules().shared_from_this(), {"A", "B"}, scene.match().history()};
  EXPECT_EQ(read_site(Json::parse(site().write(record))).history, record.history);
}

TEST(HanabLive, RulesThatTheSiteLacksAreNotExported) {
  for (const char* settings : {"tokens=9", "fuses=2", "ending=play_on", "hand_size=3"}) {
    const Record record = testing::play_record(*rules_with(settings), {"random"}, 0);
    EXPECT_THAT([&] { site().write(record); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(settings)));
  }
}

}  // namespace
}  // namespace kibitz::hanabi
