#include "games/pandemic/training/trainer.hpp"

#include <cmath>

#include "base/error.hpp"
#include "games/pandemic/training/learner.hpp"
#include "games/pandemic/training/self_play.hpp"
#include "search/parallel.hpp"

namespace kibitz::pandemic {
namespace {

constexpr PackedFormat kCheckpointFormat{"kibitz pandemic checkpoint", 1};

constexpr int kGamesPerRound = 256;
// The examples kept: a share of all so far, so that the first poor games are soon forgotten.
constexpr std::size_t kMostExamples = 800'000;
constexpr std::int64_t kExamplesKeptPerGame = 12;
constexpr std::size_t kFewestExamples = 40'000;
// How often each example is learned from, on average.
constexpr int kReuse = 6;
constexpr float kFirstRate = 0.011F;
// The rate falls with the square root of the games played, counted in this unit, and also in a
// straight line to the end. Weights that are given to start from count as old.
constexpr float kSettlingGames = 20'000;
constexpr std::int64_t kAgeOfGivenWeights = 400'000;
constexpr float kLastRate = 0.0001F;
// A young network needs news from far ahead, and an old one targets with little noise. Lambda is
// half way down at this age.
constexpr float kFirstLambda = 0.7F;
constexpr float kLastLambda = 0.25F;
constexpr float kLambdaAge = 50'000;
constexpr int kTutoredGames = 2048;
constexpr int kTutoredGamesPerChoice = 128;

class NetworkTraining final : public Training {
 public:
  explicit NetworkTraining(const TrainingPlan& plan)
      : plan_(plan), rng_(derive_seed(plan.seed, 0)), learner_(rng_) {
    if (!plan.start.empty()) learner_ = Learner(Network::from_bytes(plan.start));
    for (const auto& rules : plan.rules) trained_on_.add(game_of<Pandemic>(*rules));
  }

  [[nodiscard]] std::int64_t games_played() const override { return games_; }

  // One thread fits the network to earlier games, while the others play with a copy of it.
  TrainingRound play_round(int threads) override {
    const Network network = learner_.network();
    const int games =
        static_cast<int>(std::min<std::int64_t>(kGamesPerRound, plan_.games - games_));
    std::vector<SelfPlayGame> lessons(games);
    in_parallel(1 + games, threads, [&](int task) {
      if (task == 0) return fit();
      lessons[task - 1] = play(games_ + task - 1, network);
    });
    games_ += games;

    double skill = 0;
    double squared_error = 0;
    int turns = 0;
    for (SelfPlayGame& lesson : lessons) {
      skill += lesson.skill;
      squared_error += lesson.squared_error;
      turns += lesson.turns;
      remember(lesson.examples);
    }
    forget();
    return {games, skill / games, std::sqrt(squared_error / std::max(turns, 1))};
  }

  [[nodiscard]] std::string weights() const override {
    Network network = learner_.network();
    network.trained_on = trained_on_;
    return network.bytes();
  }

  // The examples are left out: a resumed run gathers new ones before it learns again.
  [[nodiscard]] std::string checkpoint() const override {
    Packer packer(kCheckpointFormat);
    packer(games_);
    packer(rng_);
    learner_.save(packer);
    return packer.finish();
  }

  void resume(std::string_view checkpoint) override {
    Unpacker unpacker(kCheckpointFormat, checkpoint);
    unpacker(games_);
    unpacker(rng_);
    learner_.load(unpacker);
    unpacker.finish();
    if (games_ < 0 || games_ > plan_.games) {
      throw InputError("the file is damaged: it counts games that the run does not have");
    }
  }

 private:
  [[nodiscard]] bool tutored(std::int64_t game) const {
    return plan_.start.empty() && game < kTutoredGames;
  }

  [[nodiscard]] std::int64_t age() const {
    return games_ + (plan_.start.empty() ? 0 : kAgeOfGivenWeights);
  }

  [[nodiscard]] SelfPlayGame play(std::int64_t game, const Network& network) const {
    const Rules& rules = *plan_.rules[static_cast<std::size_t>(game) % plan_.rules.size()];
    const int choices = tutored(game) ? 1 + static_cast<int>(game) / kTutoredGamesPerChoice : 0;
    const float lambda = kLastLambda + (kFirstLambda - kLastLambda) / (1 + age() / kLambdaAge);
    return play_lesson(game_of<Pandemic>(rules), network,
                       derive_seed(derive_seed(plan_.seed, 1), game), {choices, lambda});
  }

  void fit() {
    const std::size_t fresh = std::exchange(fresh_, 0);
    const std::span examples = std::span(examples_).subspan(forgotten_);
    if (examples.empty() || (examples.size() < kFewestExamples && !tutored(games_))) return;
    const float left = 1 - static_cast<float>(games_) / static_cast<float>(plan_.games);
    const float rate = kLastRate + kFirstRate * left / std::sqrt(1 + age() / kSettlingGames);
    for (std::size_t used = 0; used < fresh * kReuse; used += Learner::kBatch) {
      learner_.step(examples, rate, rng_);
    }
  }

  void remember(std::vector<Example>& examples) {
    fresh_ += examples.size();
    std::ranges::move(examples, std::back_inserter(examples_));
  }

  void forget() {
    const std::size_t kept = std::clamp(static_cast<std::size_t>(age() * kExamplesKeptPerGame),
                                        kFewestExamples, kMostExamples);
    if (examples_.size() > forgotten_ + kept) forgotten_ = examples_.size() - kept;
    if (forgotten_ < kept / 8) return;
    examples_.erase(examples_.begin(),
                    examples_.begin() + static_cast<std::ptrdiff_t>(std::exchange(forgotten_, 0)));
  }

  TrainingPlan plan_;
  Rng rng_;
  Learner learner_;
  TrainedOn trained_on_;
  std::int64_t games_ = 0;
  // The oldest first. Forgotten ones are erased in bulk.
  std::vector<Example> examples_;
  std::size_t forgotten_ = 0;
  std::size_t fresh_ = 0;
};

}  // namespace

std::shared_ptr<const Trainer> network_trainer() {
  return std::make_shared<const Trainer>(Trainer{
      .agent = "value",
      .usual_games = 150'000,
      .usual_settings = {{"players", "2,3,4"}, {"epidemics", "4,5,6,6"}},
      .start = [](const TrainingPlan& plan) { return std::make_unique<NetworkTraining>(plan); }});
}

}  // namespace kibitz::pandemic
