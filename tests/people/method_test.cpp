#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "people/analysis/comparison.hpp"
#include "people/design/assignment.hpp"

namespace kibitz::people {
namespace {

TEST(Assignment, OrdersAreBalancedByPlaceAndByPredecessor) {
  for (int count = 2; count <= 7; ++count) {
    const std::vector<Arm> arms =
        arms_of({.conditions = std::vector<Condition>(count), .within = true});
    std::map<std::pair<int, int>, int> places;
    std::map<std::pair<int, int>, int> follows;
    for (const Arm& arm : arms) {
      for (int i = 0; i < count; ++i) ++places[{i, arm[i]}];
      for (int i = 1; i < count; ++i) ++follows[{arm[i - 1], arm[i]}];
    }
    const auto equally_often = ::testing::Each(::testing::Pair(::testing::_, 1 + count % 2));
    EXPECT_EQ(places.size(), count * count);
    EXPECT_EQ(follows.size(), count * (count - 1));
    EXPECT_THAT(places, equally_often);
    EXPECT_THAT(follows, equally_often);
  }
}

TEST(Assignment, BlocksNeverDriftAndPlainDrawsDo) {
  for (const bool blocks : {true, false}) {
    Rng rng(1);
    std::vector<int> assigned(3);
    std::set<int> block_openers;
    int widest = 0;
    for (int i = 0; i < 300; ++i) {
      const int arm = draw_arm(assigned, blocks, rng);
      ++assigned[arm];
      if (i % 3 == 0) block_openers.insert(arm);
      widest = std::max(widest, std::ranges::max(assigned) - std::ranges::min(assigned));
    }
    EXPECT_EQ(widest == 1, blocks);
    EXPECT_EQ(block_openers.size(), 3);
  }
}

TEST(Assignment, EachDealMeetsEachSetupAndNobodyADealTwice) {
  const Design design{.setups = std::vector<Settings>(2), .deals = {5, 6, 7, 8}, .games = 4};
  std::set<std::pair<int, std::uint64_t>> first_games;
  for (int place = 0; place < 8; ++place) {
    std::set<std::uint64_t> deals;
    for (int game = 0; game < 4; ++game) {
      const GamePlan plan = plan_game(design, {1, 0}, place, game);
      EXPECT_EQ(plan.condition, game < 2 ? 1 : 0);
      deals.insert(plan.deal.value());
      if (game == 0) first_games.emplace(plan.setup, *plan.deal);
    }
    EXPECT_EQ(deals.size(), 4);
  }
  EXPECT_EQ(first_games.size(), 8);
}

std::vector<Observation> two_groups(const std::vector<double>& base,
                                    const std::vector<double>& other) {
  std::vector<Observation> all;
  all.reserve(base.size() + other.size());
  for (const double value : base) all.push_back({static_cast<std::uint32_t>(all.size()), 0, value});
  for (const double value : other)
    all.push_back({static_cast<std::uint32_t>(all.size()), 1, value});
  return all;
}

// Student's sleep data, with the figures that R's t.test gives for it.
TEST(Comparing, AgreesWithRsTTests) {
  std::vector<Observation> sleep = two_groups({0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2},
                                              {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4});
  const Difference welch = compare(sleep, false, false).contrasts.at(0).difference;
  EXPECT_NEAR(welch.p, 0.07939, 1e-5);
  EXPECT_NEAR(welch.estimate.interval.low, -0.2054832, 1e-6);
  EXPECT_NEAR(welch.estimate.interval.high, 3.3654832, 1e-6);
  for (Observation& night : sleep) night.participant %= 10;
  sleep.push_back({10, 0, 99});
  const Contrast paired = compare(sleep, true, false).contrasts.at(0);
  EXPECT_EQ(paired.participants, 10);
  // R's t-test gives 0.002833. Nine differences of one sign give this, which is the larger.
  EXPECT_NEAR(paired.difference.p, 2.0 / 512, 1e-9);
  EXPECT_NEAR(paired.difference.estimate.interval.low, 0.7001142, 1e-6);
}

// 56 of 70 against 48 of 80, the first example of Newcombe (1998).
TEST(Comparing, AgreesWithNewcombe) {
  std::vector<double> base(80);
  std::vector<double> other(70);
  std::fill_n(base.begin(), 48, 1);
  std::fill_n(other.begin(), 56, 1);
  const Interval interval =
      compare(two_groups(base, other), false, true).contrasts.at(0).difference.estimate.interval;
  EXPECT_NEAR(interval.low, 0.0524, 1e-4);
  EXPECT_NEAR(interval.high, 0.3339, 1e-4);
}

// People differ far more than one person's games do, so intervals over games would be too narrow.
TEST(Comparing, IntervalsHoldTheirLevelWithRepeatedGames) {
  constexpr int kStudies = 1000;
  Rng rng(7);
  int covered = 0;
  for (int study = 0; study < kStudies; ++study) {
    std::vector<Observation> games;
    for (std::uint32_t person = 0; person < 30; ++person) {
      const double skill = 2 * rng.bell();
      const int group = static_cast<int>(person % 2);
      for (std::size_t left = 3 + rng.below(4); left > 0; --left) {
        games.push_back({person, group, skill + group + rng.bell()});
      }
    }
    const auto [low, high] = compare(games, false, false).contrasts[0].difference.estimate.interval;
    covered += low < 1 && 1 < high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 950, 21);
}

TEST(Comparing, EqualTeammatesAreSeldomToldApart) {
  constexpr int kStudies = 1000;
  // 5%, and three standard errors.
  constexpr int kMostClaims = 70;
  Rng rng(11);
  for (const std::uint32_t people : {4U, 6U, 20U}) {
    for (const int kind : {0, 1, 2, 3}) {
      const bool within = kind % 2 == 1;
      const bool rate = kind >= 2;
      int claims = 0;
      for (int study = 0; study < kStudies; ++study) {
        std::vector<Observation> games;
        for (std::uint32_t person = 0; person < people; ++person) {
          const double skill = rng.bell();
          for (std::uint32_t game = 0; game < 2; ++game) {
            const double score = std::round(skill + rng.bell());
            const auto group = static_cast<int>(within ? game : person % 2);
            games.push_back({person, group, rate ? (score > 0 ? 1 : 0) : score});
          }
        }
        for (const Contrast& contrast : compare(games, within, rate).contrasts) {
          claims += contrast.difference.p < kSignificant ? 1 : 0;
        }
      }
      EXPECT_LE(claims, kMostClaims) << people << " people, kind " << kind;
    }
  }
}

TEST(Comparing, TwoWhoAgreeGiveNoInterval) {
  const Comparison comparison = compare(two_groups({23, 23}, {24, 24}), false, false);
  EXPECT_FALSE(comparison.means.at(0).interval.has_value());
  EXPECT_TRUE(comparison.contrasts.empty());
}

}  // namespace
}  // namespace kibitz::people
