#include "stats/statistics.hpp"

#include <cmath>

#include "core/rng.hpp"
#include "stats/sprt.hpp"
#include "support/scratch.hpp"

namespace kibitz {
namespace {

using ::testing::HasSubstr;

bool covers(Interval interval, double value) {
  return interval.low <= value && value <= interval.high;
}

TEST(Statistics, WilsonMatchesNewcombesExample) {
  const Interval interval = wilson_interval(81.0 / 263, 263);
  EXPECT_NEAR(interval.low, 0.2553, 5e-5);
  EXPECT_NEAR(interval.high, 0.3662, 5e-5);
  EXPECT_EQ(wilson_interval(0, 20).low, 0);
  EXPECT_EQ(wilson_interval(1, 20).high, 1);
}

TEST(Statistics, McNemarCountsCoinTosses) {
  EXPECT_NEAR(mcnemar_exact({.only_first = 9, .only_second = 1}), 22.0 / 1024, 1e-12);
  EXPECT_EQ(mcnemar_exact({.only_first = 4, .only_second = 4}), 1);
  EXPECT_EQ(mcnemar_exact({}), 1);
}

TEST(Statistics, PairedTMatchesStudentsSleepData) {
  const PairedT test = paired_t(std::array{1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4});
  EXPECT_NEAR(test.t, 4.0621, 1e-4);
  EXPECT_NEAR(test.difference.p, 0.002833, 1e-6);
}

TEST(Statistics, FewEqualDifferencesProveNothing) {
  EXPECT_EQ(paired_t(std::array{1.0}).difference.p, 1);
  EXPECT_EQ(paired_t(std::array{1.0, 1.0, 1.0}).difference.p, 0.25);
  EXPECT_GT(clustered_win_difference(std::array{1.0, 1.0, 1.0}).p, kSignificant);
}

TEST(Statistics, SignFlipsAreCountedExactly) {
  // Of the 16 ways to sign these, two reach 10 and two more reach 8.
  EXPECT_DOUBLE_EQ(sign_flip_p(std::array{1.0, 2.0, 0.0, 3.0, 4.0}), 2.0 / 16);
  EXPECT_DOUBLE_EQ(sign_flip_p(std::array{-1.0, 2.0, 3.0, 4.0}), 4.0 / 16);
  EXPECT_DOUBLE_EQ(sign_flip_p(std::vector(20, 0.5)), std::pow(0.5, 19));
}

TEST(Statistics, CopiesOfADealDoNotNarrowAnInterval) {
  DealMean once;
  DealMean fivefold;
  for (std::uint32_t deal = 0; deal < 100; ++deal) {
    once.add(deal, deal < 30 ? 1 : 0);
    for (int copy = 0; copy < 5; ++copy) fivefold.add(deal, deal < 30 ? 1 : 0);
  }
  EXPECT_DOUBLE_EQ(once.rate().interval.low, wilson_interval(0.3, 100).low);
  EXPECT_DOUBLE_EQ(fivefold.rate().interval.low, once.rate().interval.low);
}

TEST(Statistics, PooledIntervalsCoverTheTruthWhenSettingsShareLuck) {
  Rng rng(1);
  int covered = 0;
  int naively_covered = 0;
  constexpr int kTrials = 400;
  for (int trial = 0; trial < kTrials; ++trial) {
    DealMean mean;
    for (std::uint32_t deal = 0; deal < 50; ++deal) {
      const double ease = rng.unit();
      for (int setting = 0; setting < 9; ++setting) mean.add(deal, rng.unit() < ease ? 1 : 0);
    }
    covered += covers(mean.rate().interval, 0.5) ? 1 : 0;
    naively_covered += covers(wilson_interval(mean.rate().value, 450), 0.5) ? 1 : 0;
  }
  EXPECT_NEAR(covered, 0.95 * kTrials, 0.03 * kTrials);
  EXPECT_LT(naively_covered, 0.8 * kTrials);
}

TEST(Elo, FitFindsTheTrueRatings) {
  const std::array truth = {-200.0, 50.0, 150.0};
  std::vector<Encounter> encounters;
  for (std::size_t a = 0; a < 3; ++a) {
    const std::size_t b = (a + 1) % 3;
    encounters.push_back({a, b, 1e5, 1e5 * expected_score(truth[a] - truth[b])});
  }
  const std::vector<Estimate> ratings = fit_ratings(3, encounters);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(ratings[i].value, truth[i], 0.01);
}

TEST(Elo, TwoRatingsHaveTheIntervalOfTheirMatch) {
  const Estimate lead = match_elo(std::array{4000.0, 0.0, 6000.0}).elo;
  const Estimate first = fit_ratings(2, std::array{Encounter{0, 1, 10'000, 6000}})[0];
  EXPECT_NEAR(2 * first.value, lead.value, 0.1);
  EXPECT_NEAR(2 * first.interval.high, lead.interval.high, 0.1);
}

TEST(Elo, ABotThatLosesEverythingDoesNotBlurTheOthers) {
  const auto width = [](const Estimate& rating) { return rating.interval.high - rating.value; };
  const std::array games = {Encounter{0, 1, 200, 130}, Encounter{0, 2, 200, 200},
                            Encounter{1, 2, 200, 200}};
  EXPECT_NEAR(width(fit_ratings(3, games)[0]), width(fit_ratings(2, std::span(games).first(1))[0]),
              1);
}

TEST(Elo, SweepsAndSplitsStayFinite) {
  for (const double many : {1.0, 20.0, 1e7}) {
    for (std::size_t only = 0; only < 5; ++only) {
      std::array<double, 5> pairs{};
      pairs[only] = many;
      const MatchElo match = match_elo(pairs);
      EXPECT_TRUE(
          std::isfinite(match.elo.interval.high - match.elo.interval.low + match.normalized));
      EXPECT_TRUE(covers(match.elo.interval, match.elo.value));
      for (const char* test : {"0,10", "-1000,1000", "-200,200,normalized", "0,5,normalized"}) {
        EXPECT_TRUE(std::isfinite(log_likelihood_ratio(parse_sprt(test), pairs))) << test;
      }
    }
    const Estimate unbeaten = fit_ratings(2, std::array{Encounter{0, 1, many, many}})[0];
    EXPECT_GT(unbeaten.value, 0);
    EXPECT_TRUE(std::isfinite(unbeaten.interval.high));
  }
}

TEST(Sprt, EndsOnAllWinsAllLossesAndAllSplits) {
  using Verdict = SprtState::Verdict;
  const auto verdict = [](const std::string& test, double home, double away) {
    SprtState state(parse_sprt(test));
    while (!state.decided() && state.pairs() < 1000) state.add_pair(home, away);
    return state.verdict();
  };
  for (const char* test : {"0,50", "0,50,normalized", "0,50,bayesian"}) {
    EXPECT_EQ(verdict(test, 1, 1), Verdict::kElo1) << test;
    EXPECT_EQ(verdict(test, 0, 0), Verdict::kElo0) << test;
    EXPECT_EQ(verdict(test, 1, 0), Verdict::kElo0) << test;
  }
}

TEST(Sprt, KeepsItsErrorRate) {
  Rng rng(2);
  int wrong = 0;
  for (int trial = 0; trial < 200; ++trial) {
    SprtState state(parse_sprt("0,100"));
    while (!state.decided()) state.add_pair(rng.below(2), rng.below(2));
    wrong += state.verdict() == SprtState::Verdict::kElo1 ? 1 : 0;
  }
  EXPECT_LE(wrong, 16);
}

TEST(Sprt, RefusesBadBounds) {
  for (const char* text : {"", "5", "5,5", "10,0", "0,x", "0,1e9", "0,nan", "0,1,logistic,4"}) {
    EXPECT_THAT(testing::refusal([&] { parse_sprt(text); }), HasSubstr("ELO0,ELO1")) << text;
  }
}

}  // namespace
}  // namespace kibitz
