#include "games/pandemic/training/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "games/pandemic/training/learner.hpp"
#include "games/pandemic/training/round.hpp"
#include "search/parallel.hpp"

namespace kibitz::pandemic {
namespace {

// Version 1 has no home map, and lacks the last tables of facts.
constexpr PackedFormat kCheckpointFormat{"kibitz pandemic checkpoint", 2};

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
// A run that is shorter than this could not settle again from the full rate, and would leave given
// weights worse than it found them.
constexpr float kGamesForFullRate = 150'000;
constexpr float kLastRate = 0.0001F;
// Lambda starts high, so that results reach early turns quickly, and falls to reduce noise. It is
// half way down at this age.
constexpr float kFirstLambda = 0.7F;
constexpr float kLastLambda = 0.25F;
constexpr float kLambdaAge = 50'000;
// A new network would never win by itself, so the planner helps in its first games.
constexpr int kGuidedGames = 2048;

// The latest of some items, the oldest first. Forgotten ones are erased in bulk.
template <class Item>
class ReplayBuffer {
 public:
  [[nodiscard]] std::span<const Item> items() const {
    return std::span(items_).subspan(forgotten_);
  }
  void add(std::vector<Item>& more) { std::ranges::move(more, std::back_inserter(items_)); }
  void keep_last(std::size_t count) {
    if (items_.size() > forgotten_ + count) forgotten_ = items_.size() - count;
    if (forgotten_ < count / 8) return;
    items_.erase(items_.begin(),
                 items_.begin() + static_cast<std::ptrdiff_t>(std::exchange(forgotten_, 0)));
  }

 private:
  std::vector<Item> items_;
  std::size_t forgotten_ = 0;
};

const Map& map_of(const std::shared_ptr<const Rules>& rules) {
  return game_of<Pandemic>(*rules).map();
}

// The home map stays if the plan has it. Otherwise the plan's first map takes its place.
Network ready_for(const TrainingPlan& plan) {
  Network network = Network::from_bytes(plan.start);
  const auto home = std::ranges::find_if(plan.rules, [&](const auto& rules) {
    return network.home.known() ? network.home.is(map_of(rules))
                                : network.trained_on.has_met(map_of(rules));
  });
  if (home == plan.rules.end()) {
    network.move_home(map_of(plan.rules[0]));
  } else if (!network.home.known()) {
    network.move_home(map_of(*home));
  }
  return network;
}

class NetworkTraining final : public Training {
 public:
  NetworkTraining(const TrainingPlan& plan, SelfPlayMix mix, SelfPlayFarm farm)
      : plan_(plan),
        mix_(mix),
        farm_(std::move(farm)),
        rng_(derive_seed(plan.seed, 0)),
        learner_(rng_),
        home_(HomeMap::of(map_of(plan.rules.at(0)))) {
    if (!plan.start.empty()) {
      const Network start = ready_for(plan);
      learner_ = Learner(start);
      home_ = start.home;
    }
    for (const auto& rules : plan.rules) trained_on_.add(game_of<Pandemic>(*rules));
    if (mix.generated > 0) trained_on_.add_generated();
  }

  [[nodiscard]] std::int64_t games_played() const override { return games_; }

  TrainingRound play_round(int threads) override {
    const int count =
        static_cast<int>(std::min<std::int64_t>(SelfPlayRound::kGames, plan_.games - games_));
    std::vector<SelfPlayGame> games = play_while_fitting(count, threads);
    games_ += count;

    double results = 0;
    double squared_error = 0;
    int turns = 0;
    for (SelfPlayGame& game : games) {
      results += game.totals.corrected_result;
      squared_error += game.totals.squared_error;
      turns += game.totals.turns;
      fresh_ += game.examples.size();
      examples_.add(game.examples);
      siblings_.add(game.siblings);
    }
    const std::size_t met = std::max<std::size_t>(examples_.items().size(), 1);
    examples_.keep_last(std::clamp(static_cast<std::size_t>(age() * kExamplesKeptPerGame),
                                   kFewestExamples, kMostExamples));
    siblings_.keep_last(siblings_.items().size() * examples_.items().size() / met);
    return {count, results / count, std::sqrt(squared_error / std::max(turns, 1))};
  }

  [[nodiscard]] std::string weights() const override { return network().bytes(); }

  // The examples are left out: a resumed run gathers new ones before it learns again.
  [[nodiscard]] std::string checkpoint() const override {
    Packer packer(kCheckpointFormat);
    packer(games_);
    packer(rng_);
    packer(home_);
    learner_.save(packer);
    return packer.finish();
  }

  void resume(std::string_view checkpoint) override {
    Unpacker unpacker(kCheckpointFormat, checkpoint);
    unpacker(games_);
    unpacker(rng_);
    home_ = unpacker.version() > 1 ? unpacker.read<HomeMap>() : HomeMap();
    learner_.load(unpacker);
    unpacker.finish();
    if (games_ < 0 || games_ > plan_.games) {
      throw InputError("the file is damaged: it counts games that the run does not have");
    }
  }

 private:
  [[nodiscard]] Network network() const {
    Network latest = learner_.network();
    latest.trained_on = trained_on_;
    latest.home = home_;
    return latest;
  }

  [[nodiscard]] std::int64_t guided_games() const { return plan_.start.empty() ? kGuidedGames : 0; }

  [[nodiscard]] std::int64_t age() const {
    return games_ + (plan_.start.empty() ? 0 : kAgeOfGivenWeights);
  }

  // One thread fits the network to earlier games, while the others play with a copy of it.
  std::vector<SelfPlayGame> play_while_fitting(int count, int threads) {
    const float lambda = kLastLambda + (kFirstLambda - kLastLambda) / (1 + age() / kLambdaAge);
    SelfPlayRound round(plan_.rules, {plan_.seed, games_, guided_games(), mix_, lambda}, network());
    std::vector<SelfPlayGame> games;
    if (farm_) {
      std::future<void> fitting = std::async(std::launch::async, [this] { fit(); });
      for (const std::string& run : farm_(round.bytes(), count)) unpack_games(run, games);
      fitting.get();
      return games;
    }
    games.resize(count);
    in_parallel(1 + count, threads, [&](int task) {
      if (task == 0) return fit();
      games[task - 1] = round.play(task - 1);
    });
    return games;
  }

  void fit() {
    const std::size_t fresh = std::exchange(fresh_, 0);
    const std::span examples = examples_.items();
    if (examples.empty() || (examples.size() < kFewestExamples && games_ >= guided_games())) return;
    const float left = 1 - static_cast<float>(games_) / static_cast<float>(plan_.games);
    const float care =
        plan_.start.empty() ? 1 : std::min(1.0F, std::sqrt(plan_.games / kGamesForFullRate));
    const float rate = kLastRate + care * kFirstRate * left / std::sqrt(1 + age() / kSettlingGames);
    for (std::size_t used = 0; used < fresh * kReuse; used += Learner::kBatch) {
      learner_.step(examples, siblings_.items(), rate, rng_);
    }
  }

  TrainingPlan plan_;
  SelfPlayMix mix_;
  SelfPlayFarm farm_;
  Rng rng_;
  Learner learner_;
  HomeMap home_;
  TrainedOn trained_on_;
  std::int64_t games_ = 0;
  ReplayBuffer<Example> examples_;
  ReplayBuffer<Siblings> siblings_;
  // Examples that have come since the last fit.
  std::size_t fresh_ = 0;
};

std::unique_ptr<Training> start_training(const TrainingPlan& plan, SelfPlayMix mix,
                                         SelfPlayFarm farm) {
  return std::make_unique<NetworkTraining>(plan, mix, std::move(farm));
}

std::string play_for_farm(const SelfPlayRound::RulesList& rules, std::string_view bytes, int first,
                          int end) {
  SelfPlayRound round = SelfPlayRound::from_bytes(rules, bytes);
  std::vector<SelfPlayGame> games;
  for (int number = first; number < end; ++number) games.push_back(round.play(number));
  return pack_games(games);
}

}  // namespace

SelfPlay network_self_play() {
  return {[] { return Network::shipped().bytes(); }, start_training, play_for_farm};
}

std::shared_ptr<const Trainer> network_trainer() {
  return std::make_shared<const Trainer>(
      Trainer{.agent = "value",
              .usual_games = 150'000,
              .usual_settings = {{"players", "2,3,4"}, {"epidemics", "4,5,6,6"}},
              .start = [](const TrainingPlan& plan) { return start_training(plan, {}, {}); }});
}

}  // namespace kibitz::pandemic
