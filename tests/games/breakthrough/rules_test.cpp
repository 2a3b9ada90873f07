#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "games/breakthrough/positions.hpp"
#include "games/breakthrough/text/notation.hpp"

namespace kibitz::breakthrough {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using ::testing::UnorderedElementsAre;

std::vector<std::string> move_texts(const State& state) {
  Breakthrough::Moves moves;
  Breakthrough::legal(state, state.mover, moves);
  std::vector<std::string> texts;
  for (const Action action : moves) texts.push_back(Breakthrough::move_text(action));
  return texts;
}

Action action_named(const std::string& text) {
  Action action = 0;
  while (action < Breakthrough::action_count() && Breakthrough::move_text(action) != text) ++action;
  return action;
}

std::uint64_t perft(const Position& position, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  position.moves().for_each([&](Move move) { count += perft(position.after(move), depth - 1); });
  return count;
}

// OpenSpiel gives the same counts.
TEST(Rules, CountTheKnownSequencesFromTheStart) {
  EXPECT_EQ(perft({}, 1), 22);
  EXPECT_EQ(perft({}, 4), 256'036);
}

TEST(Rules, CaptureOnlyDiagonallyAndNeverWrapRound) {
  const std::string board =
      "......../......../......../bb.....b/w.....ww/......../......../........";
  EXPECT_THAT(move_texts(parse_position(board + " w")),
              UnorderedElementsAre("a4b5", "g4f5", "g4g5", "g4h5", "h4g5"));
  EXPECT_THAT(move_texts(parse_position(board + " b")),
              UnorderedElementsAre("a5b4", "b5a4", "b5b4", "b5c4", "h5g4"));
}

TEST(Rules, EndOnTheFarRankOrWithTheLastPiece) {
  Chance chance(0);
  State state =
      parse_position("......../......../......../......../...w..../......../.b....../........ b");
  Breakthrough::apply(state, action_named("b2a1"), chance);
  EXPECT_TRUE(Breakthrough::to_act(state).empty());
  EXPECT_EQ(Breakthrough::payoff(state, kBlack), 1);
  EXPECT_EQ(Breakthrough::outcome(state).ending, "far rank");

  state =
      parse_position("......../......../......../....b.../...w..../......../......../........ w");
  const Json events = Breakthrough::events(state, {action_named("d4e5")}, chance, {});
  EXPECT_EQ(events.at(0)["text"], "White moves d4 to e5 and captures.");
  EXPECT_EQ(events.at(1)["text"], "White wins by taking the last piece.");
  Breakthrough::apply(state, action_named("d4e5"), chance);
  EXPECT_EQ(Breakthrough::outcome(state).measures, std::vector<double>({1, 0}));
  EXPECT_EQ(Breakthrough::view_json({state})["winner"], kWhite);
}

TEST(Notation, NumbersEachStepOnTheBoardOnce) {
  int named = 0;
  for (int action = 0; action < Breakthrough::action_count(); ++action) {
    named += Breakthrough::move_text(static_cast<Action>(action)).empty() ? 0 : 1;
  }
  EXPECT_EQ(named, 2 * 7 * 22);
  EXPECT_EQ(Breakthrough::move_text(72), "a2a3");
  EXPECT_EQ(Breakthrough::move_text(192 + 72), "a7a6");
  EXPECT_EQ(Breakthrough::move_text(384), "");
}

TEST(Notation, ReadsWhatItWrites) {
  for (const Position& position : scattered_positions(100, kPieces)) {
    for (const Seat mover : {kWhite, kBlack}) {
      const State state = parse_position(position_text({position, mover}));
      EXPECT_EQ(state.position, position);
      EXPECT_EQ(state.mover, mover);
    }
  }
}

TEST(Notation, ForgivesCaseSpacesAndLineEnds) {
  const State state = parse_position(
      " BBBBBBBB\r\nbbbbbbbb\n\n........ / ........\t......../......../wwwwwwww/WWWWWWWW  W\n");
  EXPECT_EQ(position_text(state), position_text({}));
  EXPECT_EQ(parse_position("Start\n").position, state.position);
}

TEST(Notation, RefusesAnImpossiblePositionWithTheReason) {
  const std::string middle = "/......../......../......../......../";
  const auto board = [&](const char* top, const char* bottom) { return top + middle + bottom; };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "not 8 ranks"},
      {"bbbbbbbb/wwwwwwww w", "not 8 ranks"},
      {board("b......./........", "......../w......."), "side to move is missing"},
      {board("b......./........", "......../w....... x"), "must be w or b"},
      {board("b......./.......", "......../w....... w"), "rank 7 is"},
      {board("b......./........", "...x..../w....... w"), "rank 2 is"},
      {board("......../........", "......../........ w"), "no pieces"},
      {board("b......./w.......", "wwwwwwww/wwwwwwww w"), "White has 17 pieces"},
      {board("b......./........", "......../wbb..... w"), "Black has several"},
      {board("w......./........", "......../b....... w"), "both sides have won"},
      {board("wb....../........", "......../........ w"), "White has already won"},
      {board("b......./........", "......../........ b"), "Black has already won"}};
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { parse_position(refused.first); },
                ThrowsMessage<InputError>(HasSubstr(refused.second)));
  }
}

}  // namespace
}  // namespace kibitz::breakthrough
