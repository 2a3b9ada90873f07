#include "fuzz/target.hpp"
#include "support/scratch.hpp"

// A target whose seeds are refused would never get far into its parser.

namespace kibitz::fuzz {
namespace {

class Seeds : public ::testing::TestWithParam<std::size_t> {};

TEST_P(Seeds, AreAccepted) {
  const Target target = all_targets()[GetParam()];
  const Inputs seeds = target.seeds();
  EXPECT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) {
    EXPECT_EQ(testing::refusal([&] { target.run(seed); }), "accepted") << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Target, Seeds, ::testing::Range<std::size_t>(0, all_targets().size()),
                         [](const auto& test) { return all_targets()[test.param].name; });

}  // namespace
}  // namespace kibitz::fuzz
