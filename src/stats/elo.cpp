#include "stats/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace kibitz {
namespace {

constexpr double kEloPerLogit = 400 / std::numbers::ln10;

double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector times(const Matrix& matrix, const Vector& vector) {
  Vector product;
  for (const Vector& row : matrix) product.push_back(dot(row, vector));
  return product;
}

// Gauss-Jordan elimination in place. The matrix is positive definite, so no rows change places.
Matrix inverse(Matrix matrix) {
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    const double pivot = std::exchange(matrix[k][k], 1);
    for (double& entry : matrix[k]) entry /= pivot;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (i == k) continue;
      const double factor = std::exchange(matrix[i][k], 0);
      for (std::size_t j = 0; j < matrix.size(); ++j) matrix[i][j] -= factor * matrix[k][j];
    }
  }
  return matrix;
}

// The log-likelihood's slope and curvature at some strengths, and the variance of that slope.
struct RatingFit {
  RatingFit(const Vector& strengths, std::span<const Encounter> encounters)
      : slope(strengths.size()), information(strengths.size(), slope) {
    for (std::size_t i = 0; i < strengths.size(); ++i) {
      const double expected = logistic(strengths[i]);
      slope[i] = 0.5 - expected;
      information[i][i] = expected * (1 - expected);
    }
    noise = information;
    for (const auto& [a, b, games, points, dispersion] : encounters) {
      const double expected = logistic(strengths[a] - strengths[b]);
      slope[a] += points - games * expected;
      slope[b] -= points - games * expected;
      link(information, a, b, games * expected * (1 - expected));
      link(noise, a, b, games * expected * (1 - expected) * dispersion);
    }
  }

  static void link(Matrix& matrix, std::size_t a, std::size_t b, double weight) {
    matrix[a][a] += weight;
    matrix[b][b] += weight;
    matrix[a][b] -= weight;
    matrix[b][a] -= weight;
  }

  Vector slope;
  Matrix information;
  Matrix noise;
};

}  // namespace

double expected_score(double elo) { return logistic(elo / kEloPerLogit); }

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
    const double inside = std::clamp(score, edge, 1 - edge);
    return kEloPerLogit * std::log(inside / (1 - inside));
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
  constexpr int kMostSteps = 200;
  constexpr double kSettled = 1e-10;

  // 1. Newton's method, in steps of at most one logit so that it cannot overshoot.
  Vector strengths(players);
  for (int round = 0; round < kMostSteps; ++round) {
    const RatingFit fit(strengths, encounters);
    const Vector step = times(inverse(fit.information), fit.slope);
    double longest = 0;
    for (const double change : step) longest = std::max(longest, std::abs(change));
    for (std::size_t i = 0; i < players; ++i) strengths[i] += step[i] / std::max(1.0, longest);
    if (longest < kSettled) break;
  }

  // 2. The sandwich estimate of the error in each strength's distance from the field. The field is
  // weighted by how well each is measured, or one that lost every game would blur all the others.
  const RatingFit fit(strengths, encounters);
  const Matrix covariance = inverse(fit.information);
  double total = 0;
  for (std::size_t i = 0; i < players; ++i) total += fit.information[i][i];
  Vector field;
  for (std::size_t i = 0; i < players; ++i) field.push_back(-fit.information[i][i] / total);
  const double mean =
      std::accumulate(strengths.begin(), strengths.end(), 0.0) / static_cast<double>(players);
  std::vector<Estimate> ratings;
  for (std::size_t i = 0; i < players; ++i) {
    Vector contrast = field;
    contrast[i] += 1;
    const Vector lever = times(covariance, contrast);
    const double variance = std::max(0.0, dot(lever, times(fit.noise, lever)));
    const double half = kZ95 * kEloPerLogit * std::sqrt(variance);
    // Rounding gives players with equal results equal ratings; adding zero drops a minus sign.
    const double elo = std::round(kEloPerLogit * (strengths[i] - mean) * 1e6) / 1e6 + 0.0;
    ratings.push_back({elo, {elo - half, elo + half}});
  }
  return ratings;
}

}  // namespace kibitz
