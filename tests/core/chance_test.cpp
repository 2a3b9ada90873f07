#include "core/chance.hpp"

#include <cmath>
#include <map>

#include "core/portable_math.hpp"
#include "support/scratch.hpp"

namespace kibitz::testing {
namespace {

using Cards = std::vector<std::uint8_t>;

Cards reshuffled(std::uint64_t seed, Cards cards) {
  Chance(seed).reshuffle(7, std::span(cards));
  return cards;
}

TEST(Rng, MixingMatchesSplitMix64) {
  // The first output of the authors' reference generator from state 0.
  EXPECT_EQ(mix_bits(0x9e3779b97f4a7c15U), 0xe220a8397b1dcdafU);
}

TEST(Chance, BothShufflesAreUniform) {
  constexpr int kTrials = 12'000;
  std::map<Cards, int> dealt;
  std::map<Cards, int> keyed;
  for (int seed = 0; seed < kTrials; ++seed) {
    Cards cards = {0, 1, 2, 3};
    ++keyed[reshuffled(seed, cards)];
    Chance(seed).shuffle(0, std::span(cards));
    ++dealt[cards];
  }
  for (const auto& counts : {dealt, keyed}) {
    ASSERT_EQ(counts.size(), 24U);
    double chi_square = 0;
    for (const auto& [order, count] : counts) chi_square += std::pow(count - 500, 2) / 500;
    EXPECT_LT(chi_square, 49.7);  // The 99.9th percentile at 23 degrees of freedom.
  }
}

TEST(Chance, DifferentPilesKeepTheirCommonCardsInOneOrder) {
  for (int seed = 0; seed < 20; ++seed) {
    Cards larger = reshuffled(seed, {9, 4, 30, 1, 17, 22});
    std::erase(larger, 30);
    EXPECT_EQ(larger, reshuffled(seed, {1, 4, 9, 17, 22}));
  }
}

TEST(Chance, ATapeGivesBackWhatItRecordedAndRefusesTheImpossible) {
  Tape tape;
  Cards first = {0, 1, 2, 3, 4, 5};
  Chance(1, &tape).shuffle(0, std::span(first));
  tape = {.draws = tape.draws, .closed = true};
  Chance scripted(2, &tape);
  Cards second = {0, 1, 2, 3, 4, 5};
  scripted.shuffle(0, std::span(second));
  EXPECT_EQ(first, second);
  EXPECT_THAT(refusal([&] { scripted.below(1, 6); }), ::testing::HasSubstr("missing"));
  tape = {.draws = {{0, 1, 2, 3, 4, 4}, {6}}};
  EXPECT_THAT(refusal([&] { scripted.shuffle(0, std::span(second)); }),
              ::testing::HasSubstr("ordering"));
  EXPECT_THAT(refusal([&] { scripted.below(1, 6); }), ::testing::HasSubstr("below 6"));
}

TEST(PortableMath, AgreesWithTheLibrary) {
  for (int i = -300; i <= 300; ++i) {
    const double x = i * 0.137;
    EXPECT_NEAR(portable_exp(x) / std::exp(x), 1, 1e-9);
    EXPECT_NEAR(portable_log(std::exp(x)), x, 1e-9);
  }
}

}  // namespace
}  // namespace kibitz::testing
