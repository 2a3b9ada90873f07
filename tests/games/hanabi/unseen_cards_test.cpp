#include <array>
#include <set>

#include "base/json.hpp"
#include "core/extensions/game_reader.hpp"
#include "games/hanabi/scene.hpp"
#include "support/scratch.hpp"

namespace kibitz::hanabi {
namespace {

GameFile open_table(const Json& file) {
  const GameType& type = test_catalog().game("hanabi");
  return type.extension<GameReader>()->read(type, json_text(file), {});
}

// All that a seat is shown and told, from the deal on.
std::string all_seen_by(const Record& record, Seat seat) {
  std::string seen;
  replay(record, [&](const Match& match) {
    seen += match.view_text(Seats::of(seat)) + json_text(match.last_events(Seats::of(seat)));
  });
  return seen;
}

// The file that the mover at the end of `record` could write, with each clue's touched cards.
Json as_the_mover_knows_it(const Record& record) {
  Json file = Json::parse(record.rules->type().formats().front().write(record));
  const auto end = replay(record, [&](const Match& match) {
    const Json events = match.last_events({});
    if (events.empty() || !events[0].contains("orders")) return;
    file["actions"][match.steps().size() - 1]["orders"] = events[0]["orders"];
  });
  const auto& game = game_of<Hanabi>(*record.rules);
  const View view = game.view(state_of<Hanabi>(*end), end->to_act());
  for (std::size_t order = 0; order < file["deck"].size(); ++order) {
    if (view.cards[order] == kHidden) file["deck"][order] = {{"suitIndex", -1}, {"rank", -1}};
  }
  return file;
}

TEST(UnseenCards, NoMadeUpCardChangesWhatTheirHolderKnows) {
  for (const char* settings : {"players=2", "players=4 rules=rainbow", "players=5 rules=unicorn"}) {
    for (const std::size_t steps : {7U, 22U, 41U}) {
      Record record = testing::play_record(*rules_with(settings), {"conventions"}, steps);
      record.history.steps.resize(std::min(steps, record.history.steps.size() - 6));
      const Seat mover = replay(record)->to_act().first();
      const GameFile file = open_table(as_the_mover_knows_it(record));
      for (const Gap& gap : file.gaps) EXPECT_FALSE(gap.seats.contains(mover)) << gap.text;
      EXPECT_EQ(all_seen_by(file.record, mover), all_seen_by(record, mover)) << settings;
      EXPECT_EQ(all_seen_by(file.guess_again(5), mover), all_seen_by(record, mover)) << settings;
      EXPECT_NE(file.guess_again(5).history.draws, file.record.history.draws);
    }
  }
}

// Seat 0 cannot see its cards, and seat 1 has all three yellow 1s. Both give a clue.
Json table_after_a_red_clue() {
  return Json::parse(R"({"players":["A","B"],"deck":[null,null,null,null,null,
      {"suitIndex":1,"rank":1},{"suitIndex":1,"rank":1},{"suitIndex":1,"rank":1},
      {"suitIndex":0,"rank":5},{"suitIndex":2,"rank":2}],
      "actions":[{"type":3,"target":1,"value":1},{"type":2,"target":0,"value":0}]})");
}

std::set<unsigned> touched_in_guesses(const Json& table) {
  const GameFile file = open_table(table);
  std::set<unsigned> touched;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    touched.insert(state_of<Hanabi>(*replay(file.guess_again(seed))).table.last.touched);
  }
  EXPECT_EQ(file.gaps.back().kind == Gap::Kind::kGuessed, touched.size() > 1);
  return touched;
}

TEST(UnseenCards, AClueIsAGuessUnlessTheFileSaysWhatItTouched) {
  Json table = table_after_a_red_clue();
  EXPECT_GT(touched_in_guesses(table).size(), 4);
  EXPECT_THAT(open_table(table).gaps.back().text, ::testing::HasSubstr("actions[1] does not say"));
  table["actions"][1]["list"] = {0, 3};
  EXPECT_THAT(touched_in_guesses(table), ::testing::ElementsAre(0b1001));
  table["actions"][1].erase("list");
  table["deck"][2] = {{"suitIndex", 0}, {"rank", -1}};
  EXPECT_THAT(touched_in_guesses(table), ::testing::ElementsAre(0b100));
}

TEST(UnseenCards, GuessesAreTypicalHands) {
  const GameFile file = open_table(table_after_a_red_clue());
  std::array<int, 5> by_slot{};
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const unsigned touched = state_of<Hanabi>(*replay(file.guess_again(seed))).table.last.touched;
    for (const int slot : Slots::from_word(touched)) ++by_slot[slot];
  }
  // 9 of the 45 unseen cards are red. With at least one red card, a slot has one 29% of the time.
  EXPECT_THAT(by_slot, ::testing::Each(::testing::AllOf(::testing::Gt(85), ::testing::Lt(160))));
}

TEST(UnseenCards, WhatCannotHaveHappenedIsNamed) {
  const auto refused_after = [](const char* actions) {
    Json table = table_after_a_red_clue();
    for (const Json& action : Json::parse(actions)) table["actions"].push_back(action);
    return testing::refusal([&] { open_table(table); });
  };
  EXPECT_THAT(refused_after(R"([{"type":0,"target":2}])"),
              ::testing::HasSubstr("actions[2]: card 2 is turned face up here"));
  EXPECT_THAT(refused_after(R"([{"type":3,"target":1,"value":1,"orders":[5,6]}])"),
              ::testing::HasSubstr("must touch card 7"));
  EXPECT_THAT(refused_after(R"([{"type":3,"target":1,"value":1,"orders":[4]}])"),
              ::testing::HasSubstr("seat 1 holds 5, 6, 7, 8, 9"));
  // A fourth yellow 1.
  EXPECT_THAT(refused_after(R"([{"type":3,"target":1,"value":1},
                                {"type":2,"target":0,"value":1,"orders":[0]},
                                {"type":3,"target":1,"value":1},
                                {"type":3,"target":0,"value":1,"orders":[0]}])"),
              ::testing::HasSubstr("no cards fit"));
}

}  // namespace
}  // namespace kibitz::hanabi
