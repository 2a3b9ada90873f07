#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

// Intervals and tests for comparing agents. Every interval is two-sided at 95%.

namespace kibitz {

inline constexpr double kZ95 = 1.959963984540054;
inline constexpr double kSignificant = 0.05;

struct Interval {
  double low = 0;
  double high = 0;

  // For a mean of too few values to tell their spread.
  static constexpr Interval unknown() {
    return {-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  }
  [[nodiscard]] bool known() const { return std::isfinite(low) && std::isfinite(high); }
};

struct Estimate {
  double value = 0;
  Interval interval{};
};

// A mean difference, and the chance of one at least as large if there were none.
struct Difference {
  Estimate estimate{};
  double p = 1;
};

double normal_cdf(double z);

// `games` need not be whole: an effective sample size serves.
Interval wilson_interval(double rate, double games);

// Deals that two agents both played.
struct PairedWins {
  std::uint64_t deals = 0;
  std::uint64_t only_first = 0;
  std::uint64_t only_second = 0;
};
double mcnemar_exact(const PairedWins& wins);
double mcnemar_approximate(const PairedWins& wins);
// The exact test, with the interval of Agresti and Min.
Difference win_difference(const PairedWins& wins);

struct PairedT {
  Difference difference;
  double t = 0;
};
PairedT paired_t(std::span<const double> differences);

// The chance of a sum at least as far from 0 if each difference were as likely to have the other
// sign. It holds for any number of differences, however lumpy.
double sign_flip_p(std::span<const double> differences);

// Student's interval, with the larger p of those two tests. The t test alone is too bold for a few
// scores that take only a few values.
Difference paired_difference(std::span<const double> differences);

// For wins in several settings: each entry is the mean difference over one deal's games. The test
// is sign_flip_p, which is McNemar's with the deal as the unit.
Difference clustered_win_difference(std::span<const double> differences);

// A weighted mean of games. Games on one deal share their luck, so its error is taken over deals.
class DealMean {
 public:
  struct Moments {
    double mean = 0;
    double variance_of_mean = 0;
    double deals = 0;
  };

  void add(std::uint32_t deal, double value, double weight = 1);

  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] Moments moments() const;
  // With Student's interval.
  [[nodiscard]] Estimate mean() const;
  // For values from 0 to 1: Wilson's interval at the effective number of games.
  [[nodiscard]] Estimate rate() const;

 private:
  struct Sum {
    double value = 0;
    double weight = 0;
  };

  std::vector<Sum> deals_;
  std::uint64_t games_ = 0;
};

// Welch's test, for groups that share no deal and have at least two each.
Difference unpaired_difference(const DealMean::Moments& first, const DealMean::Moments& second);

}  // namespace kibitz
