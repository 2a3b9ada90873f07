#include <gtest/gtest.h>

#include "games/breakthrough/agents/network.hpp"
#include "games/breakthrough/agents/playouts.hpp"
#include "games/breakthrough/agents/tactics.hpp"
#include "games/breakthrough/positions.hpp"
#include "search/alpha_beta.hpp"
#include "search/solver_mcts.hpp"

// Every claim of a search is compared with a solver that knows the rules and nothing else.

namespace kibitz::breakthrough {
namespace {

constexpr std::size_t kTestBytes = 1 << 16;

TEST(Tactics, SettleOnlyWhatIsCertainAndDropOnlyLosingMoves) {
  std::array<int, 4> seen{};
  for (const Position& position : scattered_positions(600, 6)) {
    const Tactics<MoveSet> tactics = Race::tactics(position);
    ++seen[static_cast<int>(tactics.standing)];
    ASSERT_FALSE(tactics.moves.empty());
    ASSERT_TRUE((tactics.moves - position.moves()).empty());
    if (tactics.standing == Standing::kWon) {
      EXPECT_FALSE(wins_within(position, tactics.plies - 2));
      tactics.moves.for_each(
          [&](Move move) { EXPECT_TRUE(loses_within(position.after(move), tactics.plies - 1)); });
    } else if (tactics.standing == Standing::kLost) {
      EXPECT_TRUE(loses_within(position, tactics.plies));
      EXPECT_FALSE(loses_within(position, tactics.plies - 2));
    } else {
      (position.moves() - tactics.moves).for_each([&](Move move) {
        EXPECT_TRUE(wins_within(position.after(move), 3));
      });
    }
  }
  for (const int count : seen) EXPECT_GT(count, 5);
}

TEST(AlphaBeta, ProvesTheShortestWinOnAnyBudget) {
  constexpr int kPlies = 5;
  AlphaBeta<Race, Network> search(trained_network(), {}, kTestBytes);
  int deepest = 0;
  for (const Position& position : scattered_positions(150, 4)) {
    const auto line = search.search(position, {{1}, 1, kPlies}).front();
    const int claimed = line.score >= kProvedScore ? plies_to_end(line.score) : INT32_MAX;
    ASSERT_EQ(claimed <= kPlies, wins_within(position, kPlies));
    if (claimed > kPlies) continue;
    deepest += claimed == kPlies ? 1 : 0;
    EXPECT_FALSE(wins_within(position, claimed - 2));
    EXPECT_TRUE(loses_within(position.after(line.moves.front()), claimed - 1));
    EXPECT_EQ(line.moves.size(), claimed);
  }
  EXPECT_GT(deepest, 5);
}

TEST(AlphaBeta, ClaimsNoFalseProofHoweverHardItPrunes) {
  constexpr int kLongestChecked = 7;
  const Selectivity reckless{
      .lead_margin = 10, .futility_margin = 10, .late_moves = 1, .reduction = 2};
  AlphaBeta<Race, Network> search(trained_network(), reckless, kTestBytes);
  int checked = 0;
  for (const Position& position : scattered_positions(80, 3)) {
    for (const auto& line : search.search(position, {{1000}, 2})) {
      const int plies = plies_to_end(line.score);
      if (plies > kLongestChecked) continue;
      const Position next = position.after(line.moves.front());
      EXPECT_TRUE(line.score > 0 ? loses_within(next, plies - 1) : wins_within(next, plies - 1));
      checked += plies > 4 ? 1 : 0;
    }
  }
  EXPECT_GT(checked, 10);
}

TEST(AlphaBeta, KeepsToItsNodes) {
  AlphaBeta<Race, Network> search(trained_network(), {}, kTestBytes);
  search.search({}, {{3000}});
  EXPECT_EQ(search.nodes(), 3000);
}

TEST(SolverMcts, AgreesWithAlphaBetaOnWhatBothProve) {
  AlphaBeta<Race, Network> reference(trained_network(), {}, kTestBytes);
  SolverMcts<Race> search(0.5, 100 * kTestBytes);
  Rng rng(1);
  std::array<int, 2> proofs{};
  for (const Position& position : scattered_positions(100, 3)) {
    if (Race::tactics(position).settled()) continue;
    const auto line = search.search(position, InformedPlayouts(), {500}, rng).front();
    const int score = reference.search(position, {{3000}}).front().score;
    if (!line.proved || !is_proved(score)) continue;
    EXPECT_EQ(line.value, win_chance(score));
    ++proofs[score > 0 ? 1 : 0];
  }
  for (const int count : proofs) EXPECT_GT(count, 2);
}

TEST(SolverMcts, CountsEverySimulationEvenInAFullTree) {
  for (const std::size_t bytes : {std::size_t{0}, 100 * kTestBytes}) {
    SolverMcts<Race> search(0.5, bytes);
    Rng rng(1);
    std::uint32_t visits = 0;
    std::size_t longest = 0;
    for (const auto& line : search.search({}, UniformPlayouts(), {500}, rng)) {
      visits += line.visits;
      longest = std::max(longest, line.moves.size());
    }
    EXPECT_EQ(visits, 500);
    EXPECT_EQ(longest == 1, bytes == 0);
  }
}

}  // namespace
}  // namespace kibitz::breakthrough
