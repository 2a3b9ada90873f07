#include "core/options.hpp"

#include "support/game_suite.hpp"
#include "support/scratch.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::string_literals;

Options sample_options(const std::string& text) {
  return {{OptionSpec::integer("players", 2, {2, 5}, ""), OptionSpec::real("rate", 0.5, {0, 1}, ""),
           OptionSpec::flag("fast", false, ""),
           OptionSpec::list("roles", "any", {"medic", "operations_expert"}, {"any"}, ""),
           OptionSpec::file("map", "")},
          settings_from(text)};
}

TEST(Options, DifferentSpellingsHaveOneIdentity) {
  EXPECT_EQ(
      sample_options("PLAYERS=3.0 rate=.50 fast=Yes roles=Medic+Operations-Expert").identity(),
      "players=3,rate=0.5,fast=true,roles=medic+operations_expert,map=");
}

TEST(Options, AFileCountsByItsContents) {
  const ScratchDir dir;
  const auto identity = [&](const std::string& name, const std::string& contents) {
    return sample_options("map=" + dir.write(name, contents)).identity();
  };
  EXPECT_EQ(identity("a", "same"), identity("b", "same"));
  EXPECT_EQ(identity("a", "one\ntwo"), identity("b", "\xef\xbb\xbfone\r\ntwo"));
  EXPECT_NE(identity("e", "bytes\0\n"s), identity("f", "bytes\0\r\n"s));
  EXPECT_NE(identity("c", "same"), identity("d", "other"));
}

TEST(Options, ARefusalSaysWhatWouldBeAccepted) {
  const auto refused = [](const std::string& text) {
    return refusal([&] { sample_options(text); });
  };
  EXPECT_THAT(refused("players=6"), HasSubstr("a whole number from 2 to 5"));
  EXPECT_THAT(refused("players=2.5"), HasSubstr("a whole number"));
  EXPECT_THAT(refused("rate=nan"), HasSubstr("a number from 0 to 1"));
  EXPECT_THAT(refused("player=3"), HasSubstr("did you mean players?"));
  EXPECT_THAT(refused("roles=medik"), HasSubstr("did you mean medic?"));
  EXPECT_THAT(refused("roles=medic+medic"), HasSubstr("twice"));
  EXPECT_THAT(refused("players=2 players=3"), HasSubstr("twice"));
  EXPECT_THAT(refused("players"), HasSubstr("KEY=VALUE"));
}

}  // namespace
}  // namespace kibitz::testing
