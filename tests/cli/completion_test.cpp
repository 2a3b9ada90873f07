#include "base/text.hpp"
#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

// The whole words that may end the line, after the kind of paths that may.
std::vector<std::string> endings(const std::string& line) {
  const std::vector<std::string> answer =
      split(shell("set -- \"" + line + R"("; "${1%% *}" __complete "$1")").out, '\n');
  std::vector<std::string> words = {answer.at(0)};
  for (std::size_t i = 3; i + 1 < answer.size(); ++i) {
    words.push_back(answer[1] + split(answer[i], '\t')[0]);
  }
  return words;
}

TEST(Completion, KnowsCommandsFlagsAndTheGamesThatSuit) {
  EXPECT_THAT(endings("toy_kibitz t"), ElementsAre("none", "tournament", "train", "tune"));
  EXPECT_THAT(endings("toy_kibitz help tou"), ElementsAre("none", "tournament"));
  EXPECT_THAT(endings("toy_kibitz play "), ElementsAre("none", "duel", "hats"));
  EXPECT_THAT(endings("toy_kibitz study --json --games 5 "), ElementsAre("files", "hats"));
  EXPECT_THAT(endings("toy_kibitz study hats --s"),
              ElementsAre("none", "--seed", "--set", "--shard", "--start-time"));
  EXPECT_THAT(endings("toy_kibitz study hats --out "), ElementsAre("folders"));
  EXPECT_THAT(endings("toy_kibitz serve --pace s"), ElementsAre("none", "slow"));
  EXPECT_THAT(endings("toy_kibitz referee -1 "), ElementsAre("files"));
  EXPECT_THAT(endings("toy_kibitz nonsense '"), ElementsAre("none"));
}

TEST(Completion, KnowsAgentsOptionsAndTheirValues) {
  EXPECT_THAT(endings("toy_kibitz play duel --agent "),
              ElementsAre("none", "always", "exec:", "human", "py:", "random"));
  EXPECT_THAT(endings("toy_kibitz play hats --agent deduce:"), ElementsAre("none", "deduce:slip="));
  EXPECT_THAT(endings("toy_kibitz play hats --agent 'exec:python3 b"), ElementsAre("files"));
  EXPECT_THAT(endings("toy_kibitz study hats --set=players=2,"),
              ElementsAre("none", "--set=players=2,2", "--set=players=2,3", "--set=players=2,4"));
  EXPECT_THAT(endings("toy_kibitz tune hats --agent deduce --only "), ElementsAre("none", "slip"));
  EXPECT_THAT(endings("toy_kibitz serve --bot duel:mine=a"),
              ElementsAre("none", "duel:mine=always"));
  EXPECT_THAT(endings("kibitz play pandemic --set roles=medic+sc"),
              ElementsAre("none", "roles=medic+scientist"));
  EXPECT_THAT(endings("kibitz play pandemic --set map="), IsSupersetOf({"files"}));
}

// Types `keys` at a prompt of the shell, on a terminal, and gives what it showed.
std::string typed(const std::string& shell_name, const std::string& keys) {
  const ScratchDir folder;
  folder.write("my map.json", "");
  const Finished run = shell(folder, "python3 " + source_path("tests/cli/type_keys.py") + ' ' +
                                         shell_name + " '" + keys + "'");
  EXPECT_EQ(run.status, 0) << run.err;
  return run.out;
}

class Tab : public ::testing::TestWithParam<std::string> {};

TEST_P(Tab, FinishesALine) {
  EXPECT_EQ(typed(GetParam(), "kibitz stu\tpand\t--ag\tmcts:simu\t5 --set ma\tmy\t--set epi\t4\t"),
            "study|pandemic|--agent|mcts:simulations=5|--set|map=my map.json|--set|epidemics=4|");
}

INSTANTIATE_TEST_SUITE_P(Completion, Tab, ::testing::Values("bash", "zsh", "fish"),
                         [](const auto& shell_name) { return shell_name.param; });

TEST(Help, NamesAGameThatSuitsEachExample) {
  EXPECT_THAT(shell("toy_kibitz tournament --help"), Prints("kibitz tournament duel --agent"));
  EXPECT_THAT(shell("toy_kibitz tune --help"), Prints("kibitz tune duel --agent always --against"));
  EXPECT_THAT(shell("toy_kibitz train --help").out, Not(HasSubstr("Examples")));
  const Finished examples = shell(
      "for c in $(kibitz __complete 'kibitz ' | tail -n +4 | cut -f1); do kibitz help $c; done |"
      "grep '^  kibitz '");
  EXPECT_THAT(examples, Prints("kibitz list pandemic\n"));
  EXPECT_THAT(examples.out, Not(::testing::ContainsRegex("GAME|AGENT")));
}

}  // namespace
}  // namespace kibitz::testing
