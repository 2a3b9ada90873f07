#include "stats/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace kibitz {
namespace {

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentT = boost::math::students_t_distribution<double, InDoubles>;

Interval student_interval(double mean, double error, double samples) {
  // A few equal values are no sign that all would be equal.
  constexpr double kFewSamples = 30;
  constexpr double kRounding = 1e-12;
  const bool no_spread = error <= kRounding * std::abs(mean);
  if (samples < 2 || (no_spread && samples < kFewSamples)) return Interval::unknown();
  const double half = error * quantile(StudentT(samples - 1), 1 - kSignificant / 2);
  return {mean - half, mean + half};
}

Interval within_one(Interval interval) {
  return {std::max(interval.low, -1.0), std::min(interval.high, 1.0)};
}

}  // namespace

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

Interval wilson_interval(double rate, double games) {
  if (games <= 0) return {0, 1};
  const double spread = kZ95 * kZ95 / games;
  const double centre = (rate + spread / 2) / (1 + spread);
  const double half = kZ95 * std::sqrt((rate * (1 - rate) + spread / 4) / games) / (1 + spread);
  return {rate <= 0 ? 0 : centre - half, rate >= 1 ? 1 : centre + half};
}

double mcnemar_exact(const PairedWins& wins) {
  const auto split = static_cast<double>(wins.only_first + wins.only_second);
  if (split == 0) return 1;
  const boost::math::binomial_distribution<double, InDoubles> coin(split, 0.5);
  const auto fewer = static_cast<double>(std::min(wins.only_first, wins.only_second));
  return std::min(1.0, 2 * cdf(coin, fewer));
}

double mcnemar_approximate(const PairedWins& wins) {
  const auto first = static_cast<double>(wins.only_first);
  const auto second = static_cast<double>(wins.only_second);
  if (first + second == 0) return 1;
  return 2 * normal_cdf(-std::abs(first - second) / std::sqrt(first + second));
}

Difference win_difference(const PairedWins& wins) {
  if (wins.deals == 0) return {{0, {-1, 1}}};
  const auto lead = static_cast<double>(wins.only_first) - static_cast<double>(wins.only_second);
  // Half a deal is added to each of the four counts.
  const auto deals = static_cast<double>(wins.deals + 2);
  const auto split = static_cast<double>(wins.only_first + wins.only_second + 1);
  const double half = kZ95 * std::sqrt(split - lead * lead / deals) / deals;
  return {{lead / static_cast<double>(wins.deals),
           within_one({lead / deals - half, lead / deals + half})},
          mcnemar_exact(wins)};
}

PairedT paired_t(std::span<const double> differences) {
  if (differences.empty()) return {};
  const auto count = static_cast<double>(differences.size());
  const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
  double squares = 0;
  for (const double difference : differences) squares += (difference - mean) * (difference - mean);
  if (squares == 0) {
    // With no spread t is undefined, and the sign test stands in.
    const double p = mean == 0 ? 1 : std::pow(0.5, count - 1);
    return {{{mean, student_interval(mean, 0, count)}, p}};
  }
  const double error = std::sqrt(squares / (count - 1) / count);
  const double t = mean / error;
  const double p = 2 * cdf(StudentT(count - 1), -std::abs(t));
  return {{{mean, student_interval(mean, error, count)}, p}, t};
}

double sign_flip_p(std::span<const double> differences) {
  constexpr std::size_t kMostCounted = 14;
  constexpr double kRounding = 1e-9;
  std::vector<double> sizes;
  PairedWins signs;
  double sum = 0;
  for (const double difference : differences) {
    if (std::abs(difference) < kRounding) continue;
    sizes.push_back(std::abs(difference));
    ++(difference > 0 ? signs.only_first : signs.only_second);
    sum += difference;
  }
  if (sizes.empty()) return 1;
  const auto [least, most] = std::ranges::minmax(sizes);
  if (most - least < kRounding) return mcnemar_exact(signs);
  if (sizes.size() > kMostCounted) {
    // The normal approximation, with a correction for continuity.
    const double squares = std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0);
    return std::min(1.0, 2 * normal_cdf((least - std::abs(sum)) / std::sqrt(squares)));
  }
  std::vector<double> sums = {0};
  for (const double size : sizes) {
    for (std::size_t i = sums.size(); i-- > 0;) {
      sums.push_back(sums[i] - size);
      sums[i] += size;
    }
  }
  const auto as_far = [&](double other) { return std::abs(other) > std::abs(sum) - kRounding; };
  return static_cast<double>(std::ranges::count_if(sums, as_far)) /
         static_cast<double>(sums.size());
}

Difference paired_difference(std::span<const double> differences) {
  const Difference student = paired_t(differences).difference;
  return {student.estimate, std::max(student.p, sign_flip_p(differences))};
}

Difference clustered_win_difference(std::span<const double> differences) {
  double sum = 0;
  double squares = 0;
  for (const double difference : differences) {
    sum += difference;
    squares += difference * difference;
  }
  if (squares == 0 || differences.size() < 2) {
    Difference unsure = win_difference({.deals = differences.size()});
    unsure.estimate.value = sum;
    if (squares > 0) unsure.estimate.interval = {-1, 1};
    return unsure;
  }
  const Estimate estimate = paired_t(differences).difference.estimate;
  return {{estimate.value, within_one(estimate.interval)}, sign_flip_p(differences)};
}

void DealMean::add(std::uint32_t deal, double value, double weight) {
  if (deal >= deals_.size()) deals_.resize(deal + std::size_t{1});
  deals_[deal].value += value * weight;
  deals_[deal].weight += weight;
  ++games_;
}

DealMean::Moments DealMean::moments() const {
  Sum total;
  Moments moments;
  for (const Sum& deal : deals_) {
    total.value += deal.value;
    total.weight += deal.weight;
    moments.deals += deal.weight > 0 ? 1 : 0;
  }
  if (moments.deals == 0) return moments;
  moments.mean = total.value / total.weight;
  if (moments.deals == 1) return moments;
  for (const Sum& deal : deals_) {
    const double residual = (deal.value - moments.mean * deal.weight) / total.weight;
    moments.variance_of_mean += residual * residual;
  }
  moments.variance_of_mean *= moments.deals / (moments.deals - 1);
  return moments;
}

Estimate DealMean::mean() const {
  const Moments sample = moments();
  return {sample.mean,
          student_interval(sample.mean, std::sqrt(sample.variance_of_mean), sample.deals)};
}

Estimate DealMean::rate() const {
  const Moments sample = moments();
  const double rate = std::clamp(sample.mean, 0.0, 1.0);
  // At worst the games of a deal count as one, and at best each counts in full.
  double effective = sample.deals;
  if (sample.variance_of_mean > 0) {
    effective = std::clamp(rate * (1 - rate) / sample.variance_of_mean, sample.deals,
                           static_cast<double>(games_));
  }
  return {rate, wilson_interval(rate, effective)};
}

Difference unpaired_difference(const DealMean::Moments& first, const DealMean::Moments& second) {
  const double mean = first.mean - second.mean;
  const double variance = first.variance_of_mean + second.variance_of_mean;
  if (variance == 0)
    return {{mean, student_interval(mean, 0, std::min(first.deals, second.deals))}};
  const auto share = [&](const DealMean::Moments& group) {
    const double part = group.variance_of_mean / variance;
    return part * part / (group.deals - 1);
  };
  const double freedom = std::max(1.0, 1 / (share(first) + share(second)));
  const double error = std::sqrt(variance);
  return {{mean, student_interval(mean, error, freedom + 1)},
          2 * cdf(StudentT(freedom), -std::abs(mean) / error)};
}

}  // namespace kibitz
