#include "base/json.hpp"
#include "coach/adviser.hpp"
#include "coach/coached.hpp"

namespace kibitz {
namespace {

TEST(Review, PutsAPassOnTheLastCureFirst) {
  const Record record = read_record(coach_catalog(), case_text("passed_cure.jsonl"));
  const Reviewed review = reviewed(record);
  EXPECT_EQ(review.turns.size(), 25);
  const auto& [turn, mistake] = review.mistakes.at(0);
  EXPECT_EQ(turn, 23);
  EXPECT_EQ(mistake.seat, 1);
  EXPECT_EQ(mistake.better.value, 1);
  EXPECT_THAT(moves_of(*record.rules, mistake.better), Contains("cure black"));
  EXPECT_THAT(mistake.sequel, HasSubstr("The black cure never came."));
  EXPECT_THAT(review.conclusion, HasSubstr("luck of the cards"));
}

TEST(Review, CountsAnEventLeftUnplayed) {
  const Record record = read_record(coach_catalog(), case_text("unplayed_airlift.jsonl"));
  const Reviewed review = reviewed(record);
  const auto& [turn, mistake] = review.mistakes.at(0);
  EXPECT_EQ(turn, 25);
  EXPECT_EQ(mistake.cost, 1);
  EXPECT_THAT(moves_of(*record.rules, mistake.better), Contains("cure black"));
  // Two turns before, a partner's Airlift would have made the win all but sure.
  EXPECT_EQ(review.mistakes.at(1).first, 23);
  EXPECT_THAT(moves_of(*record.rules, review.mistakes[1].second.better), Contains("airlift 1"));
}

TEST(Review, BlamesTheHolderOfAQuietNightThatWasNeeded) {
  const std::string position =
      "epidemics: 1 of 1; scientist in tokyo: paris, lima; researcher in tokyo: cairo, one quiet "
      "night;"
      "player discards: essen, milan, madrid, london, moscow; outbreaks: 7; 3 cubes: lagos; on "
      "top: lagos, delhi";
  const Record record = record_of(
      "pandemic", {{"position", position}, {"events", "one_quiet_night"}}, "wave, pass, wave");
  ASSERT_EQ(replay(record)->outcome().ending, "outbreaks");
  const Mistake mistake = reviewed(record).mistakes.at(0).second;
  EXPECT_EQ(mistake.seat, 1);
  EXPECT_THAT(moves_of(*record.rules, mistake.better), ElementsAre("play one_quiet_night"));
  EXPECT_THAT(mistake.places, ElementsAre("lagos"));
}

TEST(Review, NeverBlamesAdviceForOneSeat) {
  Record record = record_of("pandemic", {{"position", case_text("sure_win.txt")}}, "wait, wait");
  const auto match = replay(record);
  const Advice advice = planned_choices(*match, Seats::of(1))[0];
  for (const Action move : advice.line) match->apply(move);
  while (!match->over()) match->apply(record.rules->parse_move("wave").value());
  record.history = match->history();
  ASSERT_EQ(match->outcome().ending, "deck");
  // Whoever holds every seat was advised to play the Airlift.
  EXPECT_EQ(reviewed(record).mistakes.size(), 1);
  record.players = {"a", "b", "c", "d"};
  EXPECT_THAT(reviewed(record).mistakes, IsEmpty());
}

TEST(Review, OfHanabiFindsEveryMisplayAndLostCopyAndNoGoodPlay) {
  int found = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Record record = record_of("hanabi", {}, "", seed);
    const auto match = replay(record);
    std::vector<int> harmful;
    for (int turn = 1; !match->over(); ++turn) {
      const char* move = turn % 7 == 0 ? "play 4" : turn % 2 == 0 ? "discard 0" : nullptr;
      const auto legal = match->legal(match->to_act().first());
      const Action wished = move == nullptr ? legal.back() : record.rules->parse_move(move).value();
      match->apply(match->accepts(match->to_act().first(), wished) ? wished : legal.back());
      const Json event = match->last_events({})[0];
      if (event["kind"] == "misplay" || event.value("points_lost", 0) > 0) harmful.push_back(turn);
    }
    record.history = match->history();
    std::vector<int> blamed;
    for (const auto& [turn, mistake] :
         reviewed(record, {make_entrant(*record.rules, "random")}).mistakes)
      blamed.push_back(turn);
    EXPECT_THAT(blamed, ::testing::UnorderedElementsAreArray(harmful)) << seed;
    found += static_cast<int>(blamed.size());
    EXPECT_EQ(scale_of(*record.rules).whole, 25);
  }
  EXPECT_GT(found, 10);
}

// Always wants to fly to Paris, and thinks little of all else.
class Homesick final : public Player {
 public:
  explicit Homesick(const Rules& rules) : rules_(&rules) {}

  void begin(const Perspective& /*game*/, std::uint64_t /*seed*/) override {}
  Action act(const Perspective& /*game*/, Seat /*seat*/) override { return move("direct paris"); }
  std::vector<Advice> advise(const Perspective& game, Seat seat) override {
    return {{{act(game, seat)}, 0.75}, {{move("drive miami")}, 0.25}, {{move("pass")}, 0.25}};
  }

 private:
  [[nodiscard]] Action move(std::string_view text) const {
    return rules_->parse_move(text).value();
  }

  const Rules* rules_;
};

TEST(ReviewByValues, BlamesOnlyTheMoveAfterWhichAChanceIsGone) {
  const Record record = record_of("pandemic", {{"events", "none"}}, "drive miami, pass");
  ReviewOptions options{{.make_player = [&] { return std::make_unique<Homesick>(*record.rules); }},
                        true};
  const Mistake mistake = reviewed(record, options).mistakes.at(0).second;
  EXPECT_EQ(mistake.step, 1);
  EXPECT_EQ(mistake.cost, 0.5);
  options.was_advised = [](std::size_t step, Seat /*seat*/) { return step == 1; };
  EXPECT_THAT(reviewed(record, options).mistakes, IsEmpty());
}

}  // namespace
}  // namespace kibitz
