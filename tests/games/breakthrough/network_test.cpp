#include "games/breakthrough/agents/network.hpp"

#include <gtest/gtest.h>

#include <map>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "games/breakthrough/positions.hpp"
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
  EXPECT_THROW(Network::from_bytes(bytes + "x"), InputError);
  std::string damaged = bytes;
  damaged[bytes.size() / 2] ^= 1;
  EXPECT_THROW(Network::from_bytes(damaged), InputError);
  bytes[bytes.find('1')] = '2';
  EXPECT_THROW(Network::from_bytes(bytes), InputError);
}

// A frozen sample, spelt out because nearly all of it is zeros.
std::string sealed(const std::string& first_line, std::size_t size,
                   const std::map<std::size_t, std::string>& bytes_at) {
  std::string body(size, '\0');
  for (const auto& [place, bytes] : bytes_at) body.replace(place, bytes.size(), bytes);
  return first_line + body + digest(first_line + body);
}

TEST(Network, WeightsOfVersion1StillOpen) {
  const Network network = Network::from_bytes(
      sealed("kibitz breakthrough weights 1\n", 33'538,
             {{258, "\x01\x02"}, {32'768, "\x03"}, {33'280, "\xfc\xff"}, {33'536, "\x05"}}));
  EXPECT_EQ(network.inputs[1][1], 0x201);
  EXPECT_EQ(network.biases[0], 3);
  EXPECT_EQ(network.outputs[1][0], -4);
  EXPECT_EQ(network.tempo, 5);
}

// The games played, the generator, and three times 132 rows of floats. The weights come first.
std::unique_ptr<Training> resumed_from(const std::map<std::size_t, std::string>& bytes_at) {
  auto training = evaluation_trainer()->start({.rules = {}, .games = 9});
  training->resume(sealed("kibitz breakthrough checkpoint 1\n", 202'792, bytes_at));
  return training;
}

TEST(Training, ACheckpointOfVersion1StillOpens) {
  const auto training = resumed_from({{0, "\x07"}, {558, "\x80\x3f"}});
  EXPECT_EQ(training->games_played(), 7);
  EXPECT_EQ(Network::from_bytes(training->weights()).inputs[1][1], Network::kHiddenOne);
}

TEST(Training, ResumesOnlyWithinItsPlan) {
  EXPECT_EQ(resumed_from({{0, "\x09"}})->games_played(), 9);
  EXPECT_THROW(resumed_from({{0, "\x0a"}}), InputError);
  EXPECT_THROW(resumed_from({{7, "\x80"}}), InputError);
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
  const auto train = [](std::uint64_t seed) {
    auto training = evaluation_trainer()->start({.rules = {}, .games = 1, .seed = seed});
    training->play_round(1);
    return training;
  };
  const std::string first = train(1)->weights();
  EXPECT_EQ(train(1)->weights(), first);
  EXPECT_NE(train(2)->weights(), first);
  const auto resumed = train(2);
  resumed->resume(train(1)->checkpoint());
  EXPECT_EQ(resumed->weights(), first);
}

}  // namespace
}  // namespace kibitz::breakthrough
