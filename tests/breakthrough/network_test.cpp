#include "games/breakthrough/agents/network.hpp"

#include <gtest/gtest.h>

#include "breakthrough/positions.hpp"
#include "games/breakthrough/training/learner.hpp"
#include "games/breakthrough/training/self_play.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

TEST(Network, UpdatesToWhatItWouldCompute) {
  const Network& network = trained_network();
  for (const Position& position : scattered_positions(30, kPieces)) {
    Network::Memory before;
    network.start(position, before);
    position.moves().for_each([&](Move move) {
      Network::Memory updated;
      Network::Memory fresh;
      network.advance(position, before, move, updated);
      network.start(position.after(move), fresh);
      EXPECT_EQ(updated.sums, fresh.sums);
    });
  }
}

TEST(Network, KnowsThatTheHomeRankNeedsGuards) {
  const Position start;
  const Position ahead{start.mine, start.theirs & ~rank_bits(7)};
  EXPECT_NEAR(win_chance(trained_network().score(start)), 0.5, 0.1);
  EXPECT_GT(win_chance(trained_network().score(ahead)), 0.65);
  EXPECT_LT(win_chance(trained_network().score(ahead.turned())), 0.35);
}

TEST(Network, ReadsOnlyItsOwnFormat) {
  std::string bytes = trained_network().bytes();
  EXPECT_EQ(Network::from_bytes(bytes).inputs, trained_network().inputs);
  EXPECT_THROW(Network::from_bytes(bytes + "x"), std::invalid_argument);
  bytes[bytes.find('1')] = '2';
  EXPECT_THROW(Network::from_bytes(bytes), std::invalid_argument);
}

TEST(Training, FitsItsExamples) {
  const std::vector<Example> examples = {{{square_bit(3), square_bit(40)}, 0.2F},
                                         {{square_bit(26), square_bit(61)}, 0.9F}};
  Rng rng(1);
  Learner learner(rng);
  for (int step = 0; step < 40; ++step) learner.step(examples, 0.001F, rng);
  for (const Example& example : examples) {
    EXPECT_NEAR(win_chance(learner.network().score(example.position)), example.chance, 0.1);
  }
}

TEST(Training, DependsOnItsPlanAlone) {
  std::vector<std::size_t> examples;
  const auto train = [&](int seed) {
    return train_network({.rounds = 2, .games_per_round = 1, .nodes = 10, .seed = seed},
                         [&](const TrainingRound& round) { examples.push_back(round.examples); })
        .bytes();
  };
  const std::string first = train(1);
  EXPECT_EQ(train(1), first);
  EXPECT_NE(train(2), first);
  EXPECT_GT(examples.at(1), examples.at(0));
}

}  // namespace
}  // namespace kibitz::breakthrough
