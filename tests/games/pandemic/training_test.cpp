#include <limits>
#include <set>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "games/pandemic/scene.hpp"
#include "games/pandemic/training/generated_games.hpp"
#include "games/pandemic/training/learner.hpp"
#include "games/pandemic/training/round.hpp"
#include "games/pandemic/training/trainer.hpp"

namespace kibitz::pandemic {
namespace {

TEST(RealNetwork, RefusesToRoundWhatIsNoNumber) {
  Rng rng(1);
  RealNetwork network = RealNetwork::from(Learner(rng).network());
  network.rows[0][0] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THROW(static_cast<void>(network.rounded()), InputError);
}

TEST(Gradient, IsTheSlopeOfTheLoss) {
  const auto rules = rules_for("players=3");
  const auto& game = game_of<Pandemic>(*rules);
  InputEncoder encoder(game, {});
  Example example =
      Example::of(encoder, Pandemic::view(state_of<Pandemic>(*rules->start(1))), Moment::kTurnEnd);
  // A new network is far from certain, where the loss is the plain cross-entropy.
  Rng rng(1);
  RealNetwork network = RealNetwork::from(Learner(rng).network());
  const auto gradient_for = [&] {
    auto gradient = std::make_unique<Gradient>();
    gradient->begin(network);
    gradient->add(network, example);
    return gradient;
  };
  // With targets of 0, the slope of an output's bias is its chance, times its weight in the loss.
  const auto loss = [&] {
    const auto chances = gradient_for()->slopes.head.output_biases;
    double total = -std::log(1 - chances[0]);
    for (int k = 1; k < Network::kOutputs; ++k) {
      total -= Gradient::kLossWeight * std::log(1 - chances[k] / Gradient::kLossWeight);
    }
    return total;
  };
  const auto slopes = gradient_for();
  for (const Fact row : {example.facts.front(), example.facts[20], example.facts.back()}) {
    const auto& row_slopes = slopes->slopes.rows[row];
    const auto unit =
        std::ranges::max_element(row_slopes, {}, [](float x) { return std::abs(x); }) -
        row_slopes.begin();
    constexpr float kNudge = 0.002F;
    const double before = loss();
    network.rows[row][unit] += kNudge;
    EXPECT_NEAR((loss() - before) / kNudge / row_slopes[unit], 1, 0.1) << row;
    network.rows[row][unit] -= kNudge;
  }
}

TEST(Learner, KeepsTheWeightsThatItStartsFrom) {
  const auto rules = rules_for("rules=paindemic");
  const auto& game = game_of<Pandemic>(*rules);
  const SelfPlayGame played = play_and_label(game, Network::shipped(), 1, {});
  Learner learner(Network::shipped());
  Rng rng(1);
  for (int step = 0; step < 8; ++step) learner.step(played.examples, {}, 0, rng);
  const Network after = learner.network();
  int largest = 0;
  for (int row = 0; row < kFacts.rows; ++row) {
    for (int unit = 0; unit < Network::kWidth; ++unit) {
      largest =
          std::max(largest, std::abs(after.rows[row][unit] - Network::shipped().rows[row][unit]));
    }
  }
  EXPECT_EQ(largest, 0);
}

TEST(Learner, FitsItsExamples) {
  const auto rules = rules_for("");
  const auto& game = game_of<Pandemic>(*rules);
  InputEncoder encoder(game, {});
  const auto start = [&](int seed) { return state_of<Pandemic>(*rules->start(seed)); };
  std::vector<Example> examples;
  for (const int seed : {1, 2}) {
    examples.push_back(Example::of(encoder, Pandemic::view(start(seed)), Moment::kTurnStart));
    examples.back().target[0] = seed == 1 ? 0.2F : 0.8F;
  }
  Rng rng(1);
  Learner learner(rng);
  for (int step = 0; step < 16; ++step) learner.step(examples, {}, 0.003F, rng);
  const Network network = learner.network();
  NetworkEvaluator evaluator(game, network);
  EXPECT_GT(evaluator.at_turn_start(start(2))[0], evaluator.at_turn_start(start(1))[0] + 0.2);
}

TEST(Gradient, OfSiblingsIgnoresTheErrorThatTheyShare) {
  const auto rules = rules_for("rules=paindemic epidemics=6");
  const auto& game = game_of<Pandemic>(*rules);
  const SelfPlayGame played = play_and_label(game, Network::shipped(), 1, {.siblings = 1});
  Siblings siblings = played.siblings.at(0);
  const RealNetwork network = RealNetwork::from(Network::shipped());
  const auto slopes = [&] {
    auto gradient = std::make_unique<Gradient>();
    gradient->begin(network);
    gradient->add(network, siblings);
    return gradient->slopes.head.outputs[0];
  };
  const auto distance = [](const auto& a, const auto& b) {
    float total = 0;
    for (std::size_t i = 0; i < a.size(); ++i) total += std::abs(a[i] - b[i]);
    return total;
  };
  const auto before = slopes();
  for (Example& example : siblings) example.target[0] += 0.1F;
  EXPECT_LT(distance(slopes(), before), 1e-4);
  siblings[0].target[0] += 0.1F;
  EXPECT_GT(distance(slopes(), before), 1e-2);
}

TEST(Training, MixesMapsAndGivesTheSameWeightsOnAFarm) {
  const auto ring =
      pandemic_catalog().game("pandemic").rules({{"map", "ring.json", ring_map(20, 2)}});
  const SelfPlay self_play = network_self_play();
  const TrainingPlan plan{{ring, rules_for("actions=3")}, 8, 1, self_play.built_in_weights()};
  const SelfPlayMix mix{.generated = 0.5, .siblings = 0.05};
  const auto here = self_play.start(plan, mix, {});
  const auto away = self_play.start(plan, mix, [&](const std::string& round, int games) {
    return std::vector{self_play.play(plan.rules, round, 0, 3),
                       self_play.play(plan.rules, round, 3, games)};
  });
  const TrainingRound expected = here->play_round(2);
  const TrainingRound found = away->play_round(1);
  EXPECT_EQ(found.payoff, expected.payoff);
  EXPECT_EQ(found.error, expected.error);
  EXPECT_NE(self_play.start(plan, {}, {})->play_round(1).error, expected.error);
  const Network network = Network::from_bytes(away->weights());
  EXPECT_TRUE(network.home.is(Map::world()));
  for (const auto& rules : plan.rules)
    EXPECT_EQ(network.trained_on.gap(game_of<Pandemic>(*rules)), "");
}

TEST(Training, ExamplesSurviveAJourney) {
  const auto rules = rules_for("rules=paindemic epidemics=6");
  const std::vector sent = {
      play_and_label(game_of<Pandemic>(*rules), Network::shipped(), 2, {.siblings = 1})};
  std::vector<SelfPlayGame> received;
  unpack_games(pack_games(sent), received);
  ASSERT_EQ(received.at(0).siblings.size(), sent[0].siblings.size());
  ASSERT_THAT(received[0].siblings, Not(IsEmpty()));
  const Example& last = received[0].examples.back();
  EXPECT_EQ(last.facts, sent[0].examples.back().facts);
  EXPECT_EQ(last.target, sent[0].examples.back().target);
  EXPECT_EQ(last.parts.size(), sent[0].examples.back().parts.size());
  EXPECT_EQ(last.facts_of(1).size(), sent[0].examples.back().facts_of(1).size());
}

TEST(GeneratedGames, CanBePlayedAndCoverTheirRanges) {
  std::set<int> colors;
  std::set<int> players;
  std::set<int> actions;
  for (int seed = 0; seed < 150; ++seed) {
    const Pandemic game = generated_game(seed);
    TrainedOn trained_on;
    trained_on.add_generated();
    ASSERT_EQ(trained_on.gap(game), "") << seed;
    colors.insert(game.map().colors().size());
    players.insert(game.seats());
    actions.insert(game.variant().actions);
  }
  EXPECT_THAT(colors, ElementsAre(3, 4, 5, 6));
  EXPECT_THAT(players, ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(actions, ElementsAre(3, 4, 5, 6));
}

TEST(Training, LearnsAnyMapWhateverTheThreadsAndResumes) {
  const auto rules =
      pandemic_catalog().game("pandemic").rules({{"map", "ring.json", ring_map(20, 2)}});
  const TrainingPlan plan{{rules}, 6};
  const auto trained = [&](int threads) {
    auto training = network_trainer()->start(plan);
    EXPECT_EQ(training->play_round(threads).games, 6);
    return training;
  };
  const auto one = trained(1);
  EXPECT_EQ(digest(one->checkpoint()), digest(trained(3)->checkpoint()));
  EXPECT_EQ(Network::from_bytes(one->weights()).trained_on.gap(game_of<Pandemic>(*rules)), "");

  const auto resumed = network_trainer()->start({{rules}, 6, 2});
  resumed->resume(one->checkpoint());
  EXPECT_EQ(resumed->games_played(), 6);
  EXPECT_EQ(digest(resumed->weights()), digest(one->weights()));
  EXPECT_THROW(network_trainer()->start({{rules}, 5})->resume(one->checkpoint()), InputError);
}

// The file that version 1 wrote for these weights, after training on the default game.
std::string as_version_1(const Network& network) {
  const std::string sample = read_file(testing::source_path("tests/games/pandemic/weights_v1.bin"));
  Unpacker world({"kibitz pandemic weights", 1}, sample);
  Packer packer({"kibitz pandemic weights", 1});
  packer(std::array<std::uint64_t, 6>{world.read<std::uint64_t>(), 1 << 2, 1 << 4, 24, 127, 31});
  packer.span(std::span(network.rows).first(kFacts.version_1_rows));
  packer(network.biases);
  for (int i = 0; i < Network::kSecond * Network::kPooled; ++i) {
    packer(network.weight(i / Network::kPooled, i % Network::kPooled));
  }
  packer(network.second_biases);
  packer(network.outputs);
  packer(network.output_biases);
  return packer.finish();
}

// A real checkpoint is too large to keep, so this one is written here, from a fixed seed.
TEST(Training, ACheckpointOfVersion1StillOpensAndMeansTheSame) {
  constexpr std::uint64_t kNumbers = 4'595'356;
  Packer packer({"kibitz pandemic checkpoint", 1});
  packer(std::int64_t{512});
  packer(std::array<std::uint64_t, 4>{1, 2, 3, 4});
  for (std::uint64_t i = 0; i < kNumbers; ++i) {
    packer(static_cast<float>(derive_seed(1, i) % 1000) / 10'000);
  }
  packer(std::int64_t{80});
  const std::string sample = packer.finish();
  ASSERT_EQ(digest(sample), "792d8ba8d8342615");

  const auto training = network_trainer()->start({{rules_for("")}, 1000});
  training->resume(sample);
  EXPECT_EQ(training->games_played(), 512);
  const Network network = Network::from_bytes(training->weights());
  EXPECT_EQ(digest(as_version_1(network)), "bdcbc9fd84ee64d7");
  EXPECT_FALSE(network.home.known());

  const auto again = network_trainer()->start({{rules_for("")}, 1000, 2});
  again->resume(training->checkpoint());
  EXPECT_EQ(digest(again->weights()), digest(training->weights()));
}

TEST(Training, ACheckpointOfVersion2StillOpens) {
  constexpr std::uint64_t kNumbers = 5'373'980;
  Packer packer({"kibitz pandemic checkpoint", 2});
  packer(std::int64_t{512});
  packer(std::array<std::uint64_t, 4>{1, 2, 3, 4});
  packer(std::array<std::uint64_t, 70>{7});
  std::vector<float> numbers(kNumbers);
  for (std::size_t i = 0; i < kNumbers; i += 1000) numbers[i] = 1e-8F * static_cast<float>(i);
  packer.span(std::span(numbers));
  packer(std::int64_t{80});
  const std::string sample = packer.finish();

  const auto training = network_trainer()->start({{rules_for("")}, 1000});
  training->resume(sample);
  EXPECT_EQ(Network::from_bytes(training->weights()).home.cities[0], 7);
  EXPECT_TRUE(training->checkpoint() == sample);
}

}  // namespace
}  // namespace kibitz::pandemic
