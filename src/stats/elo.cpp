#include "stats/elo.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace kibitz {
namespace {

constexpr double kEloPerLogit = 400 / std::numbers::ln10;

double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

// The log-likelihood's slope and curvature at some strengths, and the variance of that slope.
struct RatingFit {
  RatingFit(const Vector& strengths, std::span<const Encounter> encounters) {
    const Vector level = strengths.unaryExpr(&logistic);
    slope = 0.5 - level.array();
    information = (level.array() * (1 - level.array())).matrix().asDiagonal();
    noise = information;
    for (const auto& [first, second, games, points, dispersion] : encounters) {
      const auto a = static_cast<Eigen::Index>(first);
      const auto b = static_cast<Eigen::Index>(second);
      const double expected = logistic(strengths[a] - strengths[b]);
      slope[a] += points - games * expected;
      slope[b] -= points - games * expected;
      link(information, a, b, games * expected * (1 - expected));
      link(noise, a, b, games * expected * (1 - expected) * dispersion);
    }
  }

  static void link(Matrix& matrix, Eigen::Index a, Eigen::Index b, double weight) {
    matrix(a, a) += weight;
    matrix(b, b) += weight;
    matrix(a, b) -= weight;
    matrix(b, a) -= weight;
  }

  Vector slope;
  Matrix information;
  Matrix noise;
};

}  // namespace

double expected_score(double elo) { return logistic(elo / kEloPerLogit); }

double elo_of_score(double score) { return kEloPerLogit * std::log(score / (1 - score)); }

MatchElo match_elo(ScoreCounts counts) {
  const double samples = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (samples == 0) return {};
  const auto steps = static_cast<double>(counts.size() - 1);
  double mean = 0;
  double squares = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double score = static_cast<double>(i) / steps;
    mean += counts[i] * score;
    squares += counts[i] * score * score;
  }
  mean /= samples;
  const double margin = 0.5 / (samples + 1);
  const auto elo = [&](double score, double edge) {
    return elo_of_score(std::clamp(score, edge, 1 - edge));
  };
  const bool all_alike = std::ranges::max(counts) == samples;
  const double variance = all_alike ? margin * (1 - margin) : squares / samples - mean * mean;
  const double error = std::sqrt(variance / samples);
  const double games_in_sample = steps / 2;
  constexpr double kFarEdge = 0.05;
  return {.elo = {elo(mean, mean == 0 || mean == 1 ? margin : 0),
                  {elo(mean - kZ95 * error, margin * kFarEdge),
                   elo(mean + kZ95 * error, margin * kFarEdge)}},
          .normalized = (mean - 0.5) / std::sqrt(games_in_sample * variance) * 2 * kEloPerLogit,
          .superiority = normal_cdf((mean - 0.5) / error)};
}

std::vector<Estimate> fit_ratings(std::size_t players, std::span<const Encounter> encounters) {
  if (players == 0) return {};
  constexpr int kMostSteps = 200;
  constexpr double kSettled = 1e-10;

  // 1. Newton's method, in steps of at most one logit so that it cannot overshoot.
  Vector strengths = Vector::Zero(static_cast<Eigen::Index>(players));
  for (int round = 0; round < kMostSteps; ++round) {
    const RatingFit fit(strengths, encounters);
    const Vector step = fit.information.ldlt().solve(fit.slope);
    const double longest = step.cwiseAbs().maxCoeff();
    strengths += step / std::max(1.0, longest);
    if (longest < kSettled) break;
  }

  // 2. The sandwich estimate of the error in each strength's distance from the field. The field is
  // weighted by how well each is measured, or one that lost every game would blur all the others.
  const RatingFit fit(strengths, encounters);
  const Eigen::LDLT<Matrix> information(fit.information);
  const Vector field = -fit.information.diagonal() / fit.information.trace();
  const double mean = strengths.mean();
  std::vector<Estimate> ratings;
  for (Eigen::Index i = 0; i < strengths.size(); ++i) {
    Vector contrast = field;
    contrast[i] += 1;
    const Vector lever = information.solve(contrast);
    const double variance = std::max(0.0, lever.dot(fit.noise * lever));
    const double half = kZ95 * kEloPerLogit * std::sqrt(variance);
    // Rounding gives players with equal results equal ratings; adding zero drops a minus sign.
    const double elo = std::round(kEloPerLogit * (strengths[i] - mean) * 1e6) / 1e6 + 0.0;
    ratings.push_back({elo, {elo - half, elo + half}});
  }
  return ratings;
}

}  // namespace kibitz
