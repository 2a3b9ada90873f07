#include <fmt/format.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "core/extensions/game_reader.hpp"
#include "games/hanabi/scene.hpp"
#include "support/scratch.hpp"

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
           {R"({"options":{"variantId":4}})", "variant number 4 is not supported"},
           {R"({"options":{"detrimentalCharacters":true}})", "Characters is not supported"},
           {R"({"seed":"p2v0s1","deck":[]})", "only the site can deal a seed"},
           {R"({"actions":[{"type":"gameOver","endCondition":"victory"}]})",
            "unknown endCondition"},
           {R"({"options":{"deckPlays":"yes"}})", "deckPlays must be true or false"},
           {R"({"options":{"variant":"4 Suits"}})", "deck holds 50 cards, but 4 Suits has 40"},
           {R"({"deck":[{"suitIndex":0,"rank":5},{"suitIndex":0,"rank":5}]})", "holds 2 of r5"},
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
  const Json written = Json::parse(site().write(record));
  EXPECT_EQ(written["actions"].back(),
            Json::parse(R"({"type":"gameOver","endCondition":"timeout","playerIndex":1})"));
  EXPECT_EQ(read_site(written).fault, record.fault);
}

TEST(HanabLive, AMissingValueIsZeroAsOnTheSite) {
  Json file = site_file();
  file["actions"][1].erase("value");
  EXPECT_EQ(read_site(file).history, read_site(site_file()).history);
}

TEST(HanabLive, ReadsAndWritesTodaysShape) {
  const Json today = {{"playerNames", {"A", "B"}},
                      {"options", {{"variantId", 0}}},
                      {"deck", site_file()["deck"]},
                      {"actions", Json::parse(R"([
      {"type":"clue","receiverIndex":1,"clue":{"type":"rank","rank":3}},
      {"type":"clue","receiverIndex":0,"clue":{"type":"color","color":0}},
      {"type":"play","order":1},{"type":"discard","order":6}])")}};
  EXPECT_EQ(read_site(today).history, read_site(site_file()).history);
  EXPECT_EQ(Json::parse(site().write(read_site(site_file()))), today);
}

TEST(HanabLive, EveryRulesetHasTheSitesNumber) {
  for (const auto& [rules, id] : {std::pair{"5colors", 0},
                                  {"6colors", 1},
                                  {"unicorn", 2},
                                  {"rainbow", 3},
                                  {"dark_rainbow", 11},
                                  {"4colors", 15},
                                  {"rainbow5", 16},
                                  {"3colors", 18},
                                  {"unicorn5", 21},
                                  {"dark_rainbow5", 23}}) {
    const Record record =
        testing::play_record(*rules_with(std::string("rules=") + rules), {"random"}, 0);
    const Json file = Json::parse(site().write(record));
    EXPECT_EQ(file["options"]["variantId"], id);
    EXPECT_EQ(read_site(file).rules->options().text("rules"), rules);
  }
}

TEST(HanabLive, ExportedGamesReadBack) {
  for (const char* settings : {"ending=early_stop", "players=6 rules=rainbow ending=early_stop",
                               "players=3 rules=unicorn5 hand_size=4 ending=early_stop",
                               "ending=all_or_nothing empty_hints=true"}) {
    const Record record = testing::play_record(*rules_with(settings), {"conventions"}, 0);
    const Record copy = read_site(Json::parse(site().write(record)));
    EXPECT_EQ(copy.history, record.history) << settings;
    EXPECT_NE(copy.players[0], copy.players[1]);
  }
}

TEST(HanabLive, AnExportStopsWhereTheSiteEndsTheGame) {
  int shortened = 0;
  for (int game = 0; game < 30; ++game) {
    const Record record = testing::play_record(*rules_with("players=4"), {"conventions"}, game);
    const Record copy = read_site(Json::parse(site().write(record)));
    // A file that went on past an early stop would be read as last_round.
    EXPECT_EQ(copy.rules->options().text("ending"), "early_stop");
    EXPECT_TRUE(replay(copy)->over());
    EXPECT_EQ(replay(copy)->outcome().measures[0], replay(record)->outcome().measures[0]);
    shortened += copy.history.steps.size() < record.history.steps.size() ? 1 : 0;
  }
  EXPECT_GT(shortened, 0);
}

TEST(HanabLive, TheFirstPlayerIsExportedAsSeat0) {
  Record record = testing::play_record(*rules_with("players=3 first_seat=2 ending=early_stop"),
                                       {"conventions"}, 0);
  record.players = {"A", "B", "C"};
  const Json file = Json::parse(site().write(record));
  EXPECT_EQ(file["playerNames"], Json({"C", "A", "B"}));
  EXPECT_EQ(file["options"], Json({{"variantId", 0}}));
  const auto end = replay(read_site(file));
  EXPECT_EQ(end->steps().size(), record.history.steps.size());
  EXPECT_EQ(end->outcome().score, replay(record)->outcome().score);
}

TEST(HanabLive, ASpeedrunIsLostWithItsPerfectScore) {
  Json file = site_file();
  file["options"] = {{"speedrun", true}};
  EXPECT_FALSE(replay(read_site(file))->over());
  EXPECT_EQ(read_site(file).rules->options().text("ending"), "early_stop");
  file["actions"][3]["target"] = 9;  // The red 5.
  const Outcome outcome = replay(read_site(file))->outcome();
  EXPECT_EQ(outcome.ending, "perfect score missed");
  EXPECT_EQ(outcome.score, 0);
}

GameFile open_text(const std::string& text, std::optional<std::size_t> game = {}) {
  const GameType& type = test_catalog().game("hanabi");
  EXPECT_TRUE(site().recognises(text));
  return type.extension<GameReader>()->read(type, text, {.game = game});
}

TEST(HanabLive, CommentsAndTrailingCommasAreDropped) {
  Json file = site_file();
  file["players"][0] = R"(a // b /* "c" ,} #)";
  std::string text = "// A game.\n/* Two\nlines */" + file.dump(2) + "  # The end.";
  text.insert(text.rfind('}'), ", // Nothing more.\n");
  const Record record = open_text(text).record;
  EXPECT_EQ(record.history, read_site(site_file()).history);
  EXPECT_EQ(record.players[0], file["players"][0].get<std::string>());
}

TEST(HanabLive, OneOfSeveralGamesIsPicked) {
  Json other = site_file();
  other["actions"].erase(3);
  const std::string first = site_file().dump(1);
  const std::string second = other.dump();
  for (const std::string& text :
       {fmt::format("{}\n{}", first, second), fmt::format("[{},\n{}]", first, second)}) {
    EXPECT_EQ(open_text(text, 0).record.history.steps.size(), 4);
    EXPECT_EQ(open_text(text, 1).record.history.steps.size(), 3);
    EXPECT_THAT(testing::refusal([&] { open_text(text); }), ::testing::HasSubstr("holds 2 games"));
    EXPECT_THAT(testing::refusal([&] { open_text(text, 2); }), ::testing::HasSubstr("cannot be 2"));
  }
  EXPECT_THAT(testing::refusal([&] { open_text(second + "\n\n{\"deck\" 1}", 1); }),
              ::testing::HasSubstr("line 3"));
}

TEST(HanabLive, AShareLinkHoldsTheWholeGame) {
  const std::string link =
      "https://hanab.live/shared-replay-json/215aaabbccddefffgghh-iijkkkllmmnnopppqqrr-"
      "sstuuuvvwwxxy,03tbgaebbg,0";
  for (const std::string& text : {link, fmt::format("See <{}#3>, turn 3.\n", link)}) {
    EXPECT_EQ(open_text(text).record.history, read_site(site_file()).history);
  }
  for (const auto& [text, message] : {std::pair{link.substr(0, link.size() - 4), "is damaged"},
                                      {fmt::format("{0}\n{0}", link), "holds 2 games"},
                                      {link + std::string(5000, '0'), "limit of 4096"},
                                      {"https://hanab.live/replay/123", "export/NUMBER"}}) {
    EXPECT_THAT(testing::refusal([&] { open_text(text); }), ::testing::HasSubstr(message));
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
