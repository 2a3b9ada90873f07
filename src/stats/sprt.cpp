#include "stats/sprt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

constexpr std::size_t kMostScores = 5;
using ByScore = std::array<double, kMostScores>;

// Counts of scores, none of them zero.
struct ScoreSample {
  explicit ScoreSample(ScoreCounts given) : size(given.size()) {
    constexpr double kUnseen = 0.001;
    for (std::size_t i = 0; i < size; ++i) {
      scores[i] = static_cast<double>(i) / static_cast<double>(size - 1);
      counts[i] = std::max(given[i], kUnseen);
    }
  }

  std::size_t size;
  ByScore scores{};
  ByScore counts{};
};

// The likeliest distribution under which `terms` has a mean of zero.
ByScore likeliest(const ScoreSample& sample, const ByScore& terms) {
  // Lagrange's multiplier is the root of a falling function, which bisection cannot miss.
  constexpr int kHalvings = 64;
  constexpr double kTiny = 1e-9;
  double low = -1 / std::max(kTiny, std::ranges::max(terms));
  double high = -1 / std::min(-kTiny, std::ranges::min(terms));
  for (int step = 0; step < kHalvings; ++step) {
    const double middle = (low + high) / 2;
    double sum = 0;
    for (std::size_t i = 0; i < sample.size; ++i) {
      sum += sample.counts[i] * terms[i] / (1 + middle * terms[i]);
    }
    (sum > 0 ? low : high) = middle;
  }
  ByScore chances{};
  for (std::size_t i = 0; i < sample.size; ++i) {
    chances[i] = sample.counts[i] / std::max(1e-15, 1 + (low + high) / 2 * terms[i]);
  }
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= total;
  return chances;
}

ByScore likeliest_with_mean(const ScoreSample& sample, double mean) {
  ByScore terms{};
  for (std::size_t i = 0; i < sample.size; ++i) terms[i] = sample.scores[i] - mean;
  return likeliest(sample, terms);
}

// `lead` is (mean - 1/2) / deviation. That is not linear in the distribution, so it is linearised
// at the last answer until the answer stays put.
ByScore likeliest_with_lead(const ScoreSample& sample, double lead) {
  constexpr int kMostRounds = 50;
  constexpr double kSettled = 1e-12;
  ByScore chances{};
  std::fill_n(chances.begin(), sample.size, 1 / static_cast<double>(sample.size));
  for (int round = 0; round < kMostRounds; ++round) {
    const double mean =
        std::inner_product(chances.begin(), chances.end(), sample.scores.begin(), 0.0);
    double variance = 0;
    for (std::size_t i = 0; i < sample.size; ++i) {
      variance += chances[i] * (sample.scores[i] - mean) * (sample.scores[i] - mean);
    }
    ByScore terms{};
    for (std::size_t i = 0; i < sample.size; ++i) {
      const double square = (sample.scores[i] - mean) * (sample.scores[i] - mean);
      terms[i] = sample.scores[i] - 0.5 - lead * std::sqrt(variance) * (1 + square / variance) / 2;
    }
    const ByScore next = likeliest(sample, terms);
    const bool settled = std::ranges::equal(
        chances, next, [](double a, double b) { return std::abs(a - b) < kSettled; });
    chances = next;
    if (settled) break;
  }
  return chances;
}

double bayesian_ratio(const Sprt& test, ScoreCounts counts) {
  const std::array padded = {counts[0] + 0.5, counts[1] + 0.5, counts[2] + 0.5};
  const double games = padded[0] + padded[1] + padded[2];
  const double lost = padded[0] / games;
  const double won = padded[2] / games;
  const double draw_elo = 200 * std::log10((1 - lost) * (1 - won) / (lost * won));
  const double odds = std::pow(10, -draw_elo / 400);
  const double scale = 4 * odds / ((1 + odds) * (1 + odds));
  const auto log_likelihood = [&](double elo) {
    const double win = expected_score(elo / scale - draw_elo);
    const double loss = expected_score(-elo / scale - draw_elo);
    const auto log_of = [](double chance) { return std::log(std::max(chance, 1e-300)); };
    return padded[0] * log_of(loss) + padded[1] * log_of(1 - win - loss) + padded[2] * log_of(win);
  };
  return log_likelihood(test.elo1) - log_likelihood(test.elo0);
}

constexpr std::array kModelNames = {"logistic", "normalized", "bayesian"};

}  // namespace

std::string_view model_name(EloModel model) { return kModelNames[static_cast<std::size_t>(model)]; }

Sprt parse_sprt(std::string_view text) {
  const std::vector<std::string> parts = split(text, ',');
  Sprt test;
  if (parts.size() == 3) {
    const std::vector<std::string> models(kModelNames.begin(), kModelNames.end());
    test.model = static_cast<EloModel>(require_name("Elo model", parts[2], models));
  }
  const double widest = test.model == EloModel::kLogistic ? 1000 : 200;
  const bool shaped = parts.size() == 2 || parts.size() == 3;
  const auto elo0 = shaped ? parse_number(parts[0]) : std::nullopt;
  const auto elo1 = shaped ? parse_number(parts[1]) : std::nullopt;
  if (!elo0 || !elo1 || *elo0 >= *elo1 || *elo0 < -widest || *elo1 > widest) {
    throw InputError(
        fmt::format("sprt cannot be {0}: it takes ELO0,ELO1, two rising numbers from -{1} to {1} "
                    "such as 0,10",
                    in_quotes(text), widest));
  }
  test.elo0 = *elo0;
  test.elo1 = *elo1;
  return test;
}

Interval sprt_bounds(const Sprt& test) {
  return {std::log(test.beta / (1 - test.alpha)), std::log((1 - test.beta) / test.alpha)};
}

double log_likelihood_ratio(const Sprt& test, ScoreCounts counts) {
  if (test.model == EloModel::kBayesian) return bayesian_ratio(test, counts);
  const ScoreSample sample(counts);
  const auto under = [&](double elo) {
    if (test.model == EloModel::kLogistic) return likeliest_with_mean(sample, expected_score(elo));
    const double games_in_sample = sample.size == kMostScores ? 2 : 1;
    return likeliest_with_lead(sample, elo * std::numbers::ln10 / 800 * std::sqrt(games_in_sample));
  };
  const ByScore null = under(test.elo0);
  const ByScore alternative = under(test.elo1);
  double ratio = 0;
  for (std::size_t i = 0; i < sample.size; ++i) {
    ratio += sample.counts[i] * std::log(alternative[i] / null[i]);
  }
  return ratio;
}

void SprtState::add_pair(double home, double away) {
  if (decided()) return;
  const auto halves = [](double points) { return std::lround(2 * std::clamp(points, 0.0, 1.0)); };
  ++counts_[halves(home) + halves(away)];
  ++game_counts_[halves(home)];
  ++game_counts_[halves(away)];
  ++pairs_;
  ratio_ =
      log_likelihood_ratio(test_, test_.model == EloModel::kBayesian ? game_counts_ : counts());
  const Interval bounds = sprt_bounds(test_);
  if (ratio_ <= bounds.low) verdict_ = Verdict::kElo0;
  if (ratio_ >= bounds.high) verdict_ = Verdict::kElo1;
}

}  // namespace kibitz
