#include "core/files.hpp"
#include "core/json.hpp"
#include "core/options.hpp"
#include "core/stored_json.hpp"
#include "core/text.hpp"
#include "support/game_suite.hpp"
#include "support/scratch.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::string_literals;

TEST(Text, NamesIgnoreCaseAccentsAndSpacing) {
  EXPECT_EQ(normal_name(" São Paulo "), "sao_paulo");
  EXPECT_EQ(normal_name("St. Petersburg"), "st_petersburg");
  EXPECT_EQ(normal_name("Ho-Chi_Minh\u00a0City"), "ho_chi_minh_city");
  EXPECT_EQ(normal_name("Sa\u0303o"), "sao");
  EXPECT_EQ(normal_name("東京"), "東京");
}

TEST(Text, AMisspeltNameGetsASuggestionOnlyWhenOneIsNear) {
  const std::vector<std::string> names = {"planner", "random"};
  EXPECT_EQ(did_you_mean("palnner", names), "; did you mean planner?");
  EXPECT_EQ(did_you_mean("rand", names), "; did you mean random?");
  EXPECT_EQ(did_you_mean("zebra", names), "");
}

TEST(Text, ControlCharactersNeverReachATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\xff"), "a\ufffd[2Jb\ufffd");
}

TEST(Files, EveryUsualEncodingGivesTheSameText) {
  for (const std::string& bytes : {"a\né"s,
                                   "\xef\xbb\xbf"
                                   "a\r\né"s,
                                   "a\r\xe9"s,
                                   "\xff\xfe"
                                   "a\0\r\0\n\0\xe9\0"s,
                                   "\xfe\xff\0a\0\n\0\xe9"s, "a\0\n\0\xe9\0"s}) {
    EXPECT_EQ(decode_text(bytes), "a\né");
  }
  EXPECT_THAT(refusal([] { decode_text("abc\0def"s); }), HasSubstr("not text"));
}

TEST(Files, UnreadableAndEndlessFilesAreRefusedByName) {
  const ScratchDir dir;
  EXPECT_THAT(refusal([&] { read_file(dir.path() / "absent"); }), HasSubstr("absent: No such"));
  EXPECT_THAT(refusal([&] { read_file(dir.path()); }), HasSubstr("directory"));
  EXPECT_THAT(refusal([] { read_file("/dev/zero"); }), HasSubstr("32 MiB"));
}

TEST(Files, WritingReplacesAndLeavesNothingElse) {
  const ScratchDir dir;
  dir.write("a", "old");
  EXPECT_EQ(read_file(dir.write("a", "new")), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);
}

TEST(Json, RefusesWhatWouldBeMisreadOrCostly) {
  EXPECT_THAT(refusal([] { parse_json("{\n\"a\": 1,\n}"); }), HasSubstr("line 3"));
  EXPECT_THAT(refusal([] { parse_json(R"({"a":1,"a":2})"); }), HasSubstr("twice"));
  EXPECT_THAT(refusal([] { parse_json(std::string(100'000, '[')); }), HasSubstr("nested"));
  EXPECT_THAT(refusal([] { with_known_keys({{"colr", 1}}, {"color"}); }), HasSubstr("mean color"));
}

TEST(Json, AStoredIntegerMustFitItsType) {
  EXPECT_EQ(stored_integer<std::uint64_t>(parse_json("18446744073709551615")), ~std::uint64_t{0});
  EXPECT_EQ(stored_integer<int>(parse_json("-1")), -1);
  for (const char* text : {"1e308", "2.5", "-1", "4294967296", "true", "\"1\""}) {
    const auto read = [&] { return stored_integer<std::uint32_t>(parse_json(text)); };
    EXPECT_THAT(refusal([&] { read_stored("a count", read); }),
                HasSubstr("the store is damaged: a count cannot be read"));
  }
}

TEST(Json, RefusesAFloodOfValues) {
  std::string text = "[0";
  for (int i = 0; i < 500'000; ++i) text += ",0";
  EXPECT_THAT(refusal([&] { parse_json(text + "]"); }), HasSubstr("500000 values"));
}

TEST(Json, ASyntaxErrorNamesTheSlip) {
  const auto refused = [](const char* text) { return refusal([&] { parse_json(text); }); };
  EXPECT_THAT(refused("[1,\n]"), HasSubstr("remove the comma"));
  EXPECT_THAT(refused("// mine\n{}"), HasSubstr("no comments"));
  EXPECT_THAT(refused("{'a': 1}"), HasSubstr("double quotation marks"));
  EXPECT_THAT(refused("{“a”: 1}"), HasSubstr("curly"));
  EXPECT_THAT(refused("{\"a\":\u00a01}"), HasSubstr("no-break"));
  EXPECT_THAT(refused("```json\n{}\n```"), HasSubstr("remove the lines of ```"));
  EXPECT_THAT(refused("[1,"), HasSubstr("JSON: column 4"));
}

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
