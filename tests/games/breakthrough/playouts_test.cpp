#include "games/breakthrough/agents/playouts.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "games/breakthrough/positions.hpp"

namespace kibitz::breakthrough {
namespace {

int plain_game_length(Position position, std::uint32_t seed) {
  int plies = 0;
  for (; !position.lost(); ++plies) {
    std::vector<Move> moves;
    for (int rank = 1; rank < kSide; ++rank) {
      (position.moves() & MoveSet::onto(rank_bits(rank))).for_each([&](Move move) {
        moves.push_back(move);
      });
    }
    position = position.after(moves[uniform_choice(seed, static_cast<std::uint8_t>(moves.size()))]);
  }
  return plies;
}

std::vector<std::uint32_t> counting_seeds(std::size_t count) {
  std::vector<std::uint32_t> seeds(count);
  for (std::size_t i = 0; i < count; ++i) seeds[i] = static_cast<std::uint32_t>(derive_seed(1, i));
  return seeds;
}

TEST(UniformGames, AreTheGamesThatTheRulesGiveOneAtATime) {
  std::vector<Position> positions = scattered_positions(200, kPieces);
  std::ranges::copy(scattered_positions(200, 2), std::back_inserter(positions));
  positions.resize(positions.size() + 101);
  const std::vector<std::uint32_t> seeds = counting_seeds(positions.size());
  std::vector<std::uint8_t> lengths(positions.size());
  uniform_games(positions, seeds, lengths);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    EXPECT_EQ(lengths[i], plain_game_length(positions[i], seeds[i])) << i;
  }
}

// Other programs measure 64.09 plies. The deviation of one game is about 15.
TEST(UniformGames, LastAsLongAsUniformPlayDoes) {
  constexpr std::size_t kGames = 4000;
  std::vector<std::uint8_t> lengths(kGames);
  uniform_games(std::vector<Position>(kGames), counting_seeds(kGames), lengths);
  double plies = 0;
  for (const int length : lengths) plies += length;
  EXPECT_NEAR(plies / kGames, 64.09, 0.8);
}

TEST(Playouts, JudgeForTheSideToMove) {
  // A whole army against two pieces on their home rank.
  const Position strong{Position().mine << (2 * kSide), square_bit(56) | square_bit(63)};
  const std::vector<Position> leaves = {strong, strong.turned()};
  const auto expect_sides_told_apart = [&](const auto& judge) {
    Rng rng(1);
    float lead = 0;
    for (int i = 0; i < 20; ++i) {
      std::array<float, 2> chances{};
      judge(leaves, chances, rng);
      lead += chances[0] - chances[1];
    }
    EXPECT_GT(lead, 0);
  };
  expect_sides_told_apart(InformedPlayouts());
  expect_sides_told_apart(InformedPlayouts{0});
  expect_sides_told_apart(InformedPlayouts{1});

  // One step from the goal, the side to move wins whatever it plays.
  const std::vector<Position> won = {{square_bit(50), square_bit(32)}};
  std::array<float, 1> chance{};
  Rng rng(1);
  UniformPlayouts()(won, chance, rng);
  EXPECT_EQ(chance[0], 1);
}

}  // namespace
}  // namespace kibitz::breakthrough
