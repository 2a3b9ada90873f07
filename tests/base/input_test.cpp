#include "base/csv.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/stored_json.hpp"
#include "base/text.hpp"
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
                                   "a\ré"s,
                                   "\xff\xfe"
                                   "a\0\r\0\n\0\xe9\0"s,
                                   "\xfe\xff\0a\0\n\0\xe9"s}) {
    EXPECT_EQ(decode_text(bytes), "a\né");
  }
}

TEST(Files, OtherEncodingsAndDamageAreRefusedAtTheirLine) {
  for (const std::string& bytes :
       {"a\r\nS\xe3o"s, "a\nb\0c"s, "a\n\xc3"s, "\xfe\xff\0a\0\n\xd8\0"s}) {
    EXPECT_THAT(refusal([&] { decode_text(bytes); }), HasSubstr("line 2: this is not UTF-8"));
  }
  EXPECT_THAT(refusal([] { decode_text("a\0b\0"s); }), HasSubstr("Save As"));
}

TEST(Csv, TextStaysTextAndCanBeRecovered) {
  const std::vector<std::string> fields = {"=1+1", " @x", "-5", "'so", "a,\"b\"\nc", "plain"};
  EXPECT_EQ(csv_row(fields), "'=1+1,' @x,-5,''so,\"a,\"\"b\"\"\nc\",plain\n");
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

}  // namespace
}  // namespace kibitz::testing
