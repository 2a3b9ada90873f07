#include "lab/fit/tune.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <future>

#include "base/error.hpp"
#include "bots/bot.hpp"
#include "core/play.hpp"
#include "lab/run/game_runner.hpp"
#include "process/interrupt.hpp"

namespace kibitz::lab {
namespace {

// Streams under the seed. A study numbers its deals from 0, so it never meets these.
enum class TuneStream : std::uint8_t { kTrainingDeals, kDirections, kCheckDeals };

std::uint64_t tune_seed(const TunePlan& plan, TuneStream stream) {
  return derive_seed(plan.seed, ~static_cast<std::uint64_t>(stream));
}

// A trial plays this many deals, which spreads the cost of making its agent.
constexpr std::size_t kDealsPerTrial = 4;
constexpr std::size_t kFewestTrials = 4;
constexpr std::size_t kUsualRounds = 100;

struct TrialGame {
  double payoff = 0;
  double score = 0;
};
// Two agents on one deal.
using TrialPair = std::array<TrialGame, 2>;

class TuneArena {
 public:
  TuneArena(const TunePlan& plan, TuneStream stream)
      : plan_(&plan), seed_(tune_seed(plan, stream)) {
    for (const auto& rules : plan.rules) {
      std::vector<Entrant>& opponents = opponents_.emplace_back();
      for (const std::string& spec : plan.against) opponents.push_back(resolve_agent(*rules, spec));
    }
  }

  // Plays trials `first` onward, `count` of them, between the two SPECs that `specs` gives for
  // each. Returns their deals in order, or nothing if interrupted.
  std::vector<TrialPair> play(
      std::size_t first, std::size_t count,
      const std::function<std::array<std::string, 2>(std::size_t)>& specs) const {
    std::vector<TrialPair> deals(count * kDealsPerTrial);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t i = next++; i < count && !interrupted(); i = next++) {
        play_trial(first + i, specs(i), std::span(deals).subspan(i * kDealsPerTrial));
      }
    };
    std::vector<std::future<void>> workers;
    workers.reserve(plan_->threads);
    for (int i = 0; i < plan_->threads; ++i)
      workers.push_back(std::async(std::launch::async, work));
    try {
      for (std::future<void>& worker : workers) worker.get();
    } catch (const Interrupted&) {
      return {};
    }
    return interrupted() ? std::vector<TrialPair>() : deals;
  }

 private:
  void play_trial(std::size_t trial, const std::array<std::string, 2>& specs,
                  std::span<TrialPair> deals) const {
    const std::size_t setting = trial % plan_->rules.size();
    const Rules& rules = *plan_->rules[setting];
    const std::vector<Entrant>& opponents = opponents_[setting];
    const Entrant* opponent =
        opponents.empty() ? nullptr : &opponents[trial / plan_->rules.size() % opponents.size()];
    for (std::size_t side = 0; side < specs.size(); ++side) {
      const Entrant agent = make_entrant(rules, specs[side]);
      for (std::size_t i = 0; i < kDealsPerTrial; ++i) {
        deals[i][side] = play_deal(rules, agent, opponent, trial * kDealsPerTrial + i);
      }
    }
  }

  [[nodiscard]] TrialGame play_deal(const Rules& rules, const Entrant& agent,
                                    const Entrant* opponent, std::uint64_t deal) const {
    const GameInfo& info = rules.type().info();
    const GameSeeds seeds = game_seeds(seed_, deal);
    const auto own = static_cast<Seat>(deal % rules.seats());
    std::vector<std::unique_ptr<Player>> players;
    std::vector<Controller> controllers;
    for (const Seat seat : Seats::below(rules.seats())) {
      if (opponent == nullptr && info.shared_control && seat > 0) {
        controllers.back().seats.insert(seat);
        continue;
      }
      players.push_back((opponent == nullptr || seat == own ? agent : *opponent).make_player());
      controllers.push_back({players.back().get(), Seats::of(seat)});
    }
    const std::unique_ptr<Match> match = rules.start(seeds.chance);
    if (opponent != nullptr && opponent->takes_openings) {
      play_opening(*match, info.opening_plies, Rng(derive_seed(seeds.agents, kMaxSeats)));
    }
    const Outcome outcome = play_game(*match, controllers, seeds.agents).outcome;
    return {outcome.payoffs[own], opponent == nullptr ? outcome.score : outcome.payoffs[own]};
  }

  const TunePlan* plan_;
  std::uint64_t seed_;
  // By setting.
  std::vector<std::vector<Entrant>> opponents_;
};

using Direction = std::vector<double>;

// The evidence for moving along each axis, in standard errors. That scale makes the steps the same
// whether wins are rare or common.
std::vector<double> evidence(const std::vector<Direction>& directions,
                             std::span<const TrialPair> deals, double score_weight) {
  std::vector<double> sums(directions.front().size());
  double squares = 0;
  for (std::size_t trial = 0; trial < directions.size(); ++trial) {
    double gain = 0;
    for (const auto& [plus, minus] : deals.subspan(trial * kDealsPerTrial, kDealsPerTrial)) {
      gain += plus.payoff - minus.payoff + score_weight * (plus.score - minus.score);
    }
    squares += gain * gain;
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += gain * directions[trial][i];
  }
  for (double& sum : sums) sum = squares > 0 ? sum / std::sqrt(squares) : 0;
  return sums;
}

double mean_trial_payoff(std::span<const TrialPair> deals) {
  double sum = 0;
  for (const auto& [plus, minus] : deals) sum += plus.payoff + minus.payoff;
  return sum / static_cast<double>(2 * deals.size());
}

// The mean of the last third of the path, which cancels much of the noise of single steps.
std::vector<double> settled_point(const std::vector<std::vector<double>>& path) {
  const std::size_t kept = (path.size() + 2) / 3;
  std::vector<double> mean(path.back().size());
  for (const std::vector<double>& point : std::span(path).last(kept)) {
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += point[i] / static_cast<double>(kept);
  }
  return mean;
}

}  // namespace

std::vector<double> tune(const TunePlan& plan, const TuneSpace& space,
                         const std::function<void(const TuneProgress&)>& report) {
  constexpr std::size_t kGamesPerTrial = 2 * kDealsPerTrial;
  const std::size_t all_trials = static_cast<std::size_t>(plan.games) / kGamesPerTrial;
  const std::size_t trials = std::max(kFewestTrials, all_trials / kUsualRounds);
  const std::size_t rounds = std::max<std::size_t>(1, all_trials / trials);

  const TuneArena arena(plan, TuneStream::kTrainingDeals);
  Rng rng(tune_seed(plan, TuneStream::kDirections));
  std::vector<std::vector<double>> path = {space.start()};
  std::vector<Direction> directions(trials, Direction(space.axes().size()));
  for (std::size_t round = 0; round < rounds; ++round) {
    // 1. Each trial plays a direction and its mirror image on the same deals. Signs alone vary
    //    less than normal draws, and try every axis at full strength.
    std::vector<double> point = path.back();
    for (Direction& direction : directions) {
      for (double& sign : direction) sign = rng.below(2) == 0 ? 1 : -1;
    }
    const auto moved = [&](const Direction& direction, double distance) {
      std::vector<double> trial = point;
      for (std::size_t i = 0; i < trial.size(); ++i) trial[i] += distance * direction[i];
      return space.spec_at(trial);
    };
    const std::vector<TrialPair> deals = arena.play(round * trials, trials, [&](std::size_t i) {
      return std::array{moved(directions[i], plan.spread), moved(directions[i], -plan.spread)};
    });
    if (deals.empty()) break;

    // 2. Steps shrink to a fifth, and are scaled so that a parameter that does not matter drifts
    //    by about one spread over the whole run.
    const double done = static_cast<double>(round) / static_cast<double>(rounds);
    const double step = 2 * plan.spread * (1 - 0.8 * done) / std::sqrt(static_cast<double>(rounds));
    const std::vector<double> pull = evidence(directions, deals, plan.score_weight);
    for (std::size_t i = 0; i < point.size(); ++i) point[i] += step * pull[i];
    space.confine(point);
    path.push_back(std::move(point));
    report({static_cast<std::int64_t>((round + 1) * trials * kGamesPerTrial),
            static_cast<std::int64_t>(rounds * trials * kGamesPerTrial), mean_trial_payoff(deals)});
  }
  return settled_point(path);
}

TuneCheck check_tuning(const TunePlan& plan, const std::string& fitted, std::int64_t deals) {
  const TuneArena arena(plan, TuneStream::kCheckDeals);
  const std::size_t trials = (deals + kDealsPerTrial - 1) / kDealsPerTrial;
  TuneCheck check;
  std::vector<double> gains;
  for (const auto& [before, after] : arena.play(
           0, trials, [&](std::size_t /*trial*/) { return std::array{plan.agent, fitted}; })) {
    if (check.deals == deals) break;
    ++check.deals;
    check.start += before.payoff;
    check.fitted += after.payoff;
    check.start_score += before.score;
    check.fitted_score += after.score;
    gains.push_back(after.payoff - before.payoff);
  }
  for (double* sum : {&check.start, &check.fitted, &check.start_score, &check.fitted_score}) {
    *sum /= static_cast<double>(std::max<std::int64_t>(check.deals, 1));
  }
  if (!gains.empty()) check.gain = paired_t(gains).difference.estimate;
  return check;
}

}  // namespace kibitz::lab
