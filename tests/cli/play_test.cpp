#include <csignal>

#include "base/files.hpp"
#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string kHumanDuel = "toy_kibitz play duel --agent human --agent always:move=0 ";

TEST(Play, RecordsAGameThatReplaysTheSame) {
  const ScratchDir folder;
  const std::string line = "toy_kibitz play hats --agent deduce --set players=3 --seed 5 ";
  const Finished played = shell(folder, line + "--record game.jsonl");
  EXPECT_THAT(played, Prints("   3. seat 2: guess"));
  EXPECT_THAT(shell(folder, "toy_kibitz replay game.jsonl"),
              Prints(played.out.substr(played.out.find("   1."))));
  const Json summary = shell(folder, "toy_kibitz replay game.jsonl --json").json();
  EXPECT_EQ(summary, shell(line + "--json").json());
  EXPECT_EQ(summary["game"], "hats");
  EXPECT_EQ(summary["turns"], 3);
  EXPECT_EQ(summary["over"], true);

  EXPECT_THAT(shell(folder, line + "--record game.jsonl"), IsRefused("--fresh"));
  EXPECT_EQ(shell(folder, line + "--record game.jsonl --fresh").status, 0);
  EXPECT_THAT(shell(folder, line + "--record no/game.jsonl"), IsRefused("does not exist"));
}

TEST(Play, SeatsOneAgentForAllOrOneForEach) {
  EXPECT_EQ(
      shell("toy_kibitz play hats --agent peek --agent peek --agent peek --json").json()["score"],
      3);
  EXPECT_THAT(shell("toy_kibitz play duel --agent random --agent random --agent random"),
              IsRefused("3 agents are given for 2 seats"));
}

TEST(Play, CountsTheAgentsBeforeItChecksTheOptions) {
  const std::string three = "kibitz play hanabi --agent random --agent random --agent random ";
  EXPECT_THAT(shell(three + "--set first_seat=2"), Prints("   1. seat 2: "));
  EXPECT_THAT(shell(three + "--set Players=2"), IsRefused("3 agents are given for 2 seats"));
}

TEST(Play, ForgivesHowAHumanTypes) {
  const Finished run = shell(kHumanDuel, "papr\n9\n\n PAPER \r\n2\npa\n");
  EXPECT_THAT(run, Prints("   2  paper"));
  EXPECT_THAT(run, Prints("did you mean paper"));
  EXPECT_THAT(run, Prints("   3. seat 0: paper, seat 1: rock"));
  EXPECT_THAT(run, Prints("Seat 0 (human) wins after 3 turns"));
  EXPECT_THAT(shell("toy_kibitz play hats --agent human --agent random", "gu\n"),
              Prints("Which one?"));
}

TEST(Play, ShowsAHumanOnlyTheirOwnView) {
  const Finished run = shell("toy_kibitz play hats --agent human --agent random");
  EXPECT_THAT(run, Prints("{\"hats\":[255,"));
  EXPECT_THAT(run.out, Not(::testing::ContainsRegex("\\[[0-2],")));
}

TEST(Play, SavesAnInterruptedGameAndResumesIt) {
  const ScratchDir folder;
  EXPECT_THAT(shell(folder, kHumanDuel + "--record game.jsonl", "paper\nquit\n"),
              Prints("unfinished"));
  Job job(folder, "exec toy_kibitz play duel --resume game.jsonl", {});
  ASSERT_TRUE(job.prints("Seat 0> "));
  job.signal(SIGINT);
  EXPECT_THAT(job.finish().err, HasSubstr("--resume game.jsonl"));
  EXPECT_EQ(shell(folder, "toy_kibitz replay game.jsonl --json").json()["turns"], 1);
  EXPECT_THAT(shell(folder, "toy_kibitz play duel --resume game.jsonl", "1\n1\n"),
              Prints("(human) wins"));
  EXPECT_THAT(shell(folder, "toy_kibitz play duel --resume game.jsonl"), IsRefused("is over"));
}

TEST(Play, RunsNoCommandThatARecordNames) {
  const ScratchDir folder;
  folder.write(
      "r",
      R"({"format":"kibitz-record","version":1,"game":"duel","players":["human","exec:touch ran"]})");
  EXPECT_THAT(shell(folder, "toy_kibitz play duel --resume r"), IsRefused("who takes the place"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "ran"));
}

TEST(Replay, NamesTheFileAndPlaceOfAFault) {
  EXPECT_THAT(shell("toy_kibitz replay nowhere.jsonl"), IsRefused("nowhere.jsonl"));
  EXPECT_THAT(shell("echo hello >x; toy_kibitz replay x"),
              IsRefused("x: line 1: this is no game file"));
  EXPECT_THAT(shell("toy_kibitz play duel --agent always --record r; sed 3s/rock/stone/ r >x; "
                    "toy_kibitz replay x"),
              IsRefused("x: line 3: \"stone\""));
}

TEST(Replay, NamesWhatWasDoneToARecord) {
  const ScratchDir folder;
  shell(folder, "toy_kibitz play duel --agent always --record r");
  const auto edited = [&](const std::string& script) {
    return shell(folder, "sed -E '" + script + "' r >x; toy_kibitz replay x");
  };
  EXPECT_THAT(edited(R"($s/"result":"/"Result":" /)"), Prints("rock"));
  EXPECT_THAT(edited(R"($s/"result":"/&no/)"), IsRefused("result does not match"));
  EXPECT_THAT(edited(R"($s/"result":"[^"]*",//)"), IsRefused("\"result\" is missing"));
  EXPECT_THAT(edited("1s/^/[\\n/"), IsRefused("no list around them"));
  EXPECT_THAT(edited("1s/^/```\\n/"), IsRefused("remove the lines of ```"));
  EXPECT_THAT(edited("1s/^/# mine\\n/"), IsRefused("no comments"));
  EXPECT_THAT(shell(folder, "toy_kibitz advise ."), IsRefused("kibitz export DIR"));
}

TEST(Advise, AnswersAnywhereInARecord) {
  const ScratchDir folder;
  shell(folder, "toy_kibitz play hats --set players=3 --agent peek --record r");
  const Json second = shell(folder, "toy_kibitz advise r --agent peek --step 2 --json").json();
  EXPECT_EQ(second["seat"], 1);
  EXPECT_EQ(second["move"], second["played"]);
  EXPECT_EQ(shell(folder, "toy_kibitz advise r --agent peek --turn 2 --json").json(), second);
  EXPECT_EQ(
      shell(folder, "head -2 r >part; toy_kibitz advise part --agent peek --json").json()["move"],
      second["move"]);
  EXPECT_THAT(shell(folder, "toy_kibitz advise r --agent peek"), Prints("agrees with 3 of 3"));
  EXPECT_THAT(shell(folder, "toy_kibitz advise r --agent peek --turn 9"),
              IsRefused("the record has 3"));
  EXPECT_THAT(shell(folder, "toy_kibitz advise r --agent peek --step 4"), IsRefused("over"));
  EXPECT_THAT(shell("toy_kibitz advise hats --position x"),
              IsRefused("cannot start from a position"));
}

// White wins with a7a8 or a7b8, and otherwise loses to h2.
const std::string kRace =
    "......../w......./......../......../......../..w...../.......b/........ w";

TEST(Advise, TakesAPositionAsTextOrFile) {
  const ScratchDir folder;
  const Json advice = shell("kibitz advise breakthrough --json --position '" + kRace + "'").json();
  EXPECT_THAT(advice["move"].get<std::string>(), ::testing::StartsWith("a7"));
  EXPECT_EQ(advice["value"], 1);
  folder.write("p.txt", "\xef\xbb\xbf" + kRace + "\r\n");
  EXPECT_EQ(shell(folder, "kibitz advise breakthrough --json --position p.txt").json()["move"],
            advice["move"]);
  EXPECT_THAT(shell("kibitz advise breakthrough --position p.txt"),
              IsRefused("no file has that name"));
}

TEST(Advise, TakesARecordOrAPositionAfterTheGame) {
  const ScratchDir folder;
  folder.write("p.txt", kRace);
  shell(folder, "kibitz play breakthrough --agent human --record r --set 'position=" + kRace + "'",
        "c3c4\n");
  EXPECT_EQ(shell(folder, "kibitz advise breakthrough p.txt --json").json()["seat"], 0);
  EXPECT_EQ(shell(folder, "kibitz advise breakthrough r --json").json()["seat"], 1);
  EXPECT_THAT(shell(folder, "kibitz advise pandemic r"),
              IsRefused("r is a game of breakthrough, not of pandemic"));
  EXPECT_THAT(shell(folder, "kibitz advise breakthrough p.txt --position start"),
              IsRefused("not both"));
  EXPECT_THAT(shell(folder, "kibitz advise breakthrough q.txt"), IsRefused("No such file"));
  EXPECT_THAT(shell(folder, "kibitz advise p.txt"), IsRefused("kibitz advise GAME p.txt"));
}

TEST(Advise, GivesTheTurnEvenIfAPartnerMayFirstPlayAnEvent) {
  const ScratchDir folder;
  folder.write(
      "p.txt",
      "epidemics: 0 of 4\n"
      "Scientist in Atlanta: Paris, Essen, Milan, Madrid\n"
      "Medic in Lima: Tokyo, Cairo, Lagos, Resilient Population\n"
      "1 cube: Sydney\n"
      "infection discards: Sydney, Osaka, Seoul, Delhi, Tehran, Miami, Bogota, Moscow, Riyadh\n");
  for (const std::string agent : {"value", "planner", "scripted"}) {
    const Json advice =
        shell(folder, "kibitz advise pandemic p.txt --json --agent " + agent).json();
    EXPECT_EQ(advice["seat"], 1);
    const std::vector<std::string> line = advice["line"];
    EXPECT_EQ(advice["move"], line.at(0));
    EXPECT_THAT(line, ::testing::Contains("cure blue")) << agent;
  }
}

TEST(Advise, FindsTheCostliestMoveOfAFinishedGame) {
  const ScratchDir folder;
  shell(folder, "kibitz play breakthrough --agent human --record r --set 'position=" + kRace + "'",
        "c3 c4\nh2h1\n");
  const Json mistakes = shell(folder, "kibitz advise r --json").json()["mistakes"];
  ASSERT_EQ(mistakes.size(), 1);
  EXPECT_EQ(mistakes[0]["played"], "c3c4");
  EXPECT_EQ(mistakes[0]["cost"], 1);
}

}  // namespace
}  // namespace kibitz::testing
