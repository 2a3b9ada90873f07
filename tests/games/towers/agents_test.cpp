#include <gtest/gtest.h>

#include "games/towers/table.hpp"
#include "search/decoupled_uct.hpp"

namespace kibitz::towers {
namespace {

// The first agent's mean payoff, with each map played from both sides.
double score(const Rules& rules, const std::string& first, const std::string& second, int maps) {
  double total = 0;
  for (int map = 0; map < maps; ++map) {
    total += testing::play_result(rules, {first, second}, map).outcome.payoffs[kLeft];
    total += testing::play_result(rules, {second, first}, map).outcome.payoffs[kRight];
  }
  return total / (2 * maps);
}

constexpr const char* kSafeLine = "economy:farms=18,wave=1,ranged=0";

TEST(Scripts, BeatEachOtherInARingUnderContest) {
  const auto rules = rules_for("");
  EXPECT_GT(score(*rules, "rush", "economy", 5), 0.7);
  EXPECT_GT(score(*rules, "economy", "turtle", 5), 0.7);
  EXPECT_GT(score(*rules, "turtle", "rush", 5), 0.7);
}

TEST(Scripts, EconomyHoldsTheLineThatCannotLoseUnderBalanced) {
  const auto rules = rules_for("rules=balanced turns=150");
  const Record record = testing::play_record(*rules, {kSafeLine, "rush"}, 0);
  for (std::size_t turn = 0; turn < 26; ++turn) {
    const std::string move = rules->move_text(record.history.steps.at(turn).actions[kLeft]);
    EXPECT_TRUE(move.starts_with(turn < 18 ? "farm" : "spawn melee")) << turn << ' ' << move;
  }
  EXPECT_EQ(score(*rules, kSafeLine, "planner:work=300", 1), 0.5);
  EXPECT_EQ(score(*rules_for(""), kSafeLine, "rush", 1), 0);
}

TEST(Scripts, DoNotClashOverOneCellForEver) {
  const auto rules = rules_for("width=3 height=3 obstacles=0 turns=12");
  const auto end = replay(testing::play_record(*rules, {"economy:farms=2"}, 0));
  EXPECT_EQ(state_of<Towers>(*end).buildings.size(), 4);
}

TEST(Scripts, AreKnownByTheirSettledParameters) {
  const auto rules = rules_for("rules=balanced");
  std::string listed = "economy:";
  for (const OptionSpec& spec : rules->type().agent("economy").info.parameters) {
    listed += spec.name + '=' + spec.fallback + ',';
  }
  EXPECT_NE(make_entrant(*rules, listed).identity, make_entrant(*rules, "economy").identity);
  const auto contest = rules_for("");
  EXPECT_EQ(make_entrant(*contest, listed).identity, make_entrant(*contest, "economy").identity);
}

TEST(Search, PlannerBeatsEveryScript) {
  for (const char* script : {"random", "rush", "turtle", "economy"}) {
    EXPECT_GT(score(*rules_for(""), "planner:work=4000", script, 2), 0.6) << script;
  }
}

TEST(Search, MctsPunishesGreed) {
  EXPECT_GT(score(*rules_for(""), "mcts:simulations=100", "economy", 2), 0.7);
}

TEST(Search, AdviceIsLegalRankedAndFindsTheOnlyDefence) {
  const auto rules = rules_for("income=0 gold=100 turns=12", kCornerMap);
  const auto match = rules->start(1);
  match->apply(Joint{kWait, kSpawnMelee});
  for (int i = 0; i < 8; ++i) match->apply(Joint{kWait, kWait});
  for (const char* spec : {"mcts", "planner:work=500"}) {
    const auto player = make_entrant(*rules, spec).make_player();
    const Perspective left(*match, Seats::of(kLeft));
    player->begin(left, 1);
    const std::vector<Advice> advice = player->advise(left, kLeft);
    ASSERT_EQ(advice.size(), 3) << spec;
    EXPECT_EQ(advice[0].line[0], kSpawnMelee) << spec;
    EXPECT_GT(advice[0].value, 0.4) << spec;
    EXPECT_LT(advice[1].value, 0.2) << spec;
  }
}

// Two rounds of one matrix. Row 0 is best against a random column, but column 1 dominates, and
// against that row 1 is best.
struct MatrixGame {
  struct State {
    int round;
    double total;
  };
  struct View {};
  using Moves = std::vector<Action>;
  static constexpr std::array<std::array<double, 2>, 2> kRowsPayoff = {{{1, 0.2}, {0.6, 0.5}}};

  static int seats() { return 2; }
  static State start(Chance& /*chance*/) { return {}; }
  static Seats to_act(const State& state) { return Seats::below(state.round < 2 ? 2 : 0); }
  static void legal(const State& /*state*/, Seat /*seat*/, Moves& moves) { moves = {0, 1}; }
  static void apply(State& state, const Joint& joint, Chance& /*chance*/) {
    state = {state.round + 1, state.total + kRowsPayoff[joint[0]][joint[1]] / 2};
  }
  static View view(const State& /*state*/, Seats /*seats*/) { return {}; }
  static State sample(const View& /*view*/, Rng& /*rng*/) { return {}; }
  static double payoff(const State& state, Seat seat) {
    return seat == 0 ? state.total : 1 - state.total;
  }
};

struct MatrixGuide {
  static MatrixGame::Moves moves(const MatrixGame& /*game*/, const MatrixGame::State& /*state*/,
                                 Seat /*seat*/) {
    return {0, 1};
  }
  static SeatValues value(const MatrixGame& game, MatrixGame::State& state, Chance& chance,
                          Rng& rng) {
    UniformPolicy uniform;
    play_out(game, state, uniform, chance, rng);
    return {MatrixGame::payoff(state, 0), MatrixGame::payoff(state, 1)};
  }
};

TEST(DecoupledUct, FindsTheSaddlePointOfAnotherGame) {
  const MatrixGame game;
  DecoupledUct search(game, {.simulations = 3000, .exploration = 0.3}, MatrixGuide());
  Rng rng(1);
  for (const Seat seat : kSides) {
    const Advice best = search.search({}, seat, rng).front();
    EXPECT_EQ(best.line[0], 1);
    EXPECT_NEAR(*best.value, 0.5, 0.03);
  }
}

}  // namespace
}  // namespace kibitz::towers
