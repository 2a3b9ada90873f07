#include "base/files.hpp"
#include "base/text.hpp"
#include "people/design/study.hpp"
#include "server/test_site.hpp"

namespace kibitz::people {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kPlainStudy = "game = 'hanabi'\nagents = ['random', 'conventions']\n";

std::string mistakes_of(std::string_view text) {
  const testing::ScratchDir folder;
  return testing::refusal(
      [&] { read_study(server::test_catalog(), folder.write("s.toml", text)); });
}

TEST(StudyFile, NeedsOnlyAGameAndAgents) {
  const testing::ScratchDir folder;
  const Study study = read_study(server::test_catalog(), folder.write("s.toml", kPlainStudy));
  std::vector<std::string> names;
  for (const Page& page : pages_of(study.design)) names.push_back(page.name());
  EXPECT_THAT(names, ::testing::ElementsAre("before game 1", "game 1", "done"));
}

TEST(StudyFile, WarnsOfRandomCodesForProlific) {
  const testing::ScratchDir folder;
  const auto warnings = [&](const std::string& more) {
    const std::string text = std::string(kPlainStudy) + "[completion]\ncode = 'C{random}'\n" + more;
    return file_warnings(read_study(server::test_catalog(), folder.write("s.toml", text))).size();
  };
  EXPECT_EQ(warnings(""), 0);
  EXPECT_EQ(warnings("[recruiting]\nid_parameter = 'PROLIFIC_PID'"), 1);
  EXPECT_EQ(warnings("link = 'https://app.prolific.com/submissions/complete?cc={code}'"), 1);
}

TEST(StudyFile, FindsAnAgentsFileBesideItself) {
  const testing::ScratchDir folder;
  folder.write("w.bin", read_file(testing::source_path("tests/games/pandemic/weights_v1.bin")));
  const Study study =
      read_study(server::test_catalog(),
                 folder.write("s.toml", "game = 'pandemic'\nagents = ['value:weights=w.bin']"));
  // The design must not depend on where the file lies.
  EXPECT_EQ(study.design.conditions[0].agent, "value:weights=w.bin");
}

TEST(StudyFile, NamesTheLineOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"gmaes = 2", "line 3: unknown key \"gmaes\""},
      {"version = 2", "line 3: version takes 1 here"},
      {"design = 'within'\ngames = 3", "line 4: games takes a multiple of 2"},
      {"games = 3\ndeals = [1, 2]", "line 4: deals takes at least 3"},
      {"seat = 2", "line 3: seat takes a whole number from 0 to 1"},
      {"undo = true", "line 3: undo takes only false"},
      {"[settings]\nplayers = [\n2,\n9]", "line 6: "},
      {"[consent]\nfile = 'absent.md'", "line 4: "},
      {"[completion]\nlink = 'javascript:alert(1)'", "line 4: link takes an address"},
      {"[completion]\ncode = 'A{rand}'", "line 4: code takes in braces only random"},
      {"[[after.question]]\nid = 'a'\ntext = 'A?'", "line 3: the key type is missing"},
      {"[[after.question]]\nid = 'a'\ntext = 'A?'\ntype = 'likrt'", "did you mean"},
      {"[[after.question]]\nid = 'a'\ntext = 'A?'\ntype = 'text'\nmin = 1",
       "line 7: min goes with"},
      {"[[after.question]]\nid = 'a'\ntext = 'A?'\ntype = 'likert'\npoints = 5\nlabels = [1, 2, 3]",
       "line 8: labels takes one for each end"},
      {"[[tutorial.step]]\ntext = 'Go'\nmove = 'discard 0'", "line 5: unknown legal move"},
      {"[[tutorial.step]]\ntext = 'A'\nmove = 'play 0'\n[[tutorial.step]]\ntext = 'B'\nmove = "
       "'play 0'",
       "line 8: seat 1 is to move there"},
      {"[[tutorial.check]]\ntext = 'A?'\nchoices = ['x', 'y']\ncorrect = 'z'",
       "line 6: unknown choice"},
      {"deals = [0]\n[[tutorial.step]]\ntext = 'A'", "the tutorial would show deal 0"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(mistakes_of(std::string(kPlainStudy) + text), HasSubstr(message)) << text;
  }
  EXPECT_THAT(mistakes_of("game = 'towers'\nagents = ['random']"), HasSubstr("as a team"));
  EXPECT_THAT(mistakes_of("game = 'hanabi'\n[[condition]]\nagent = 'hat'\nexplains = true"),
              HasSubstr("line 4: explains takes only false"));
  EXPECT_THAT(mistakes_of("game = 'hanabi'\n[[condition]]\nagent = 'oracle'\nsuggests = true"),
              HasSubstr("line 3: this agent sees hidden cards"));
}

TEST(StudyFile, GivesEveryMistakeAtOnce) {
  const std::string message = mistakes_of(
      "game = 'hanabi'\nagents = ['hatt']\npace = -1\ntitel = 'A'\n[settings]\nplayers = 1");
  const std::vector<std::string> lines = split(message, '\n');
  ASSERT_EQ(lines.size(), 5) << message;
  EXPECT_THAT(lines[1], HasSubstr("s.toml: line 2: "));
  EXPECT_THAT(lines[2], HasSubstr("s.toml: line 3: pace"));
  EXPECT_THAT(lines[3], HasSubstr("s.toml: line 4: unknown key"));
  EXPECT_THAT(lines[4], HasSubstr("s.toml: line 6: "));
}

TEST(StudyFile, AnAgentThatCannotPlayIsFoundBeforeAnyoneComes) {
  const testing::ScratchDir folder;
  const Study study = read_study(
      server::test_catalog(), folder.write("s.toml", "game = 'hanabi'\nagents = ['exec:false']"));
  EXPECT_THAT(testing::refusal([&] { try_teammates(study); }),
              HasSubstr("line 2: the agent fails in a trial game"));
}

// A study under way compares its file with its stored design, so neither may drift.
TEST(StudyFile, Version1MeansWhatItMeant) {
  const Design design =
      read_study(server::test_catalog(), testing::source_path("tests/people/study_v1.toml")).design;
  EXPECT_EQ(stored_design(design),
            parse_json(read_file(testing::source_path("tests/people/design_v1.json"))));
  const Logistics& logistics = design.logistics;
  EXPECT_EQ(std::tie(logistics.consent, logistics.consent_version, logistics.id_parameter),
            std::tuple("May we?", "2b", "pid"));
  EXPECT_EQ(std::tie(logistics.completion_text, logistics.code, logistics.link),
            std::tuple("Thanks.", "C-{random}", "https://example.org/?c={code}&i={id}"));
  EXPECT_TRUE(logistics.id_required);
  EXPECT_EQ(logistics.places, 40);
}

TEST(StudyFile, TheExamplesKeepTheirTutorialsAtAnotherSeat) {
  const testing::ScratchDir folder;
  folder.write("consent.md", "May we?");
  for (const std::string game : {"hanabi", "pandemic"}) {
    const std::string text = read_file(testing::source_path("examples/people/" + game + ".toml"));
    const Study study =
        read_study(server::test_catalog(), folder.write("s.toml", "seat = 1\n" + text));
    EXPECT_EQ(study.design.seat, 1);
    EXPECT_EQ(json_text(study.scenes.at(0)["position"]["seats"]), "[0]");
  }
}

TEST(StudyFile, TheExamplesSurviveBeingStored) {
  for (const std::string game : {"hanabi", "pandemic"}) {
    const Design design = read_study(server::test_catalog(),
                                     testing::source_path("examples/people/" + game + ".toml"))
                              .design;
    EXPECT_EQ(stored_design(design_from(stored_design(design))), stored_design(design));
  }
}

}  // namespace
}  // namespace kibitz::people
