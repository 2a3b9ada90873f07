#include "base/csv.hpp"
#include "base/files.hpp"
#include "base/words.hpp"
#include "lab/analysis/comparison.hpp"
#include "lab/analysis/standings.hpp"
#include "lab/analysis/verdict.hpp"
#include "lab/toy_lab.hpp"
#include "report/table.hpp"

namespace kibitz::lab {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Reporting : public ToyLab {
 protected:
  std::string study_answer(const std::string& toml) {
    const Results results = run(hats(toml), {.fresh = true});
    return answer(compare(results)[0], results.header.game);
  }
  // Of the whole report, without its stylesheet.
  std::string page(const Results& results) {
    const std::string html = read_file(write_report(catalog, results, out()));
    return html.substr(html.find("<body>"));
  }
};

TEST_F(Reporting, TheAnswerIsHonest) {
  EXPECT_THAT(study_answer("agents = ['peek', 'random', 'deduce']\ngames = 200"),
              ContainsRegex("^deduce wins most often: .* clearly ahead of random"));
  EXPECT_THAT(study_answer("agents = ['deduce', 'deduce:slip=0.11', 'deduce:slip=1']"),
              ContainsRegex("^There is no clear winner: [^)]*\\) and [^)]*\\) win most"));
  EXPECT_THAT(study_answer("agents = ['peek', 'deduce:slip=1']"),
              StartsWith("No honest agent won"));
  EXPECT_THAT(study_answer("agents = ['peek']"), HasSubstr("name no winner"));
  EXPECT_THAT(study_answer("agents = ['random', ['peek', 'random']]"), StartsWith("random wins"));
}

TEST_F(Reporting, ThePageSaysWhatEachAgentIs) {
  const std::string study = page(run(hats("agents = ['peek', 'Deduce:slip=0.2']\ngames = 2")));
  EXPECT_THAT(study, ContainsRegex("peek \\(ceiling\\)</th><td[^>]*>Looks at its own hat"));
  EXPECT_THAT(study, HasSubstr("does not see.<small>slip: Chance of a sure mistake.</small>"));
  EXPECT_THAT(page(run(duel("games = 2\nagents = ['random', 'always']"), {.fresh = true})),
              HasSubstr("Plays one move.</td>"));
}

TEST_F(Reporting, PairedCountsComeFromTheSameDeals) {
  const Results results =
      run(hats("games = 80\n[[group]]\nagents = ['deduce']\n"
               "[[group]]\nagents = ['random']\ngames = 50"));
  PairedWins expected;
  for (std::size_t deal = 0; deal < 50; ++deal) {
    const bool first = results.cells[0].games[deal].won();
    const bool second = results.cells[1].games[deal].won();
    if (first != second) ++(first ? expected.only_first : expected.only_second);
  }
  const Contrast contrast = compare(results)[0].contrasts.at(0);
  EXPECT_EQ(contrast.counts.deals, 50);
  EXPECT_EQ(contrast.counts.only_first, expected.only_first);
  EXPECT_EQ(contrast.wins.p, mcnemar_exact(expected));
}

TEST_F(Reporting, AgentsAreRankedOnlyOnSettingsThatAllPlayed) {
  const Results results =
      run(hats("agents = ['deduce']\nsettings.colours = [3, 8]\n"
               "[[group]]\nagents = ['random']\nsettings.colours = 3"));
  const Comparison comparison = compare(results).at(0);
  EXPECT_EQ(comparison.settings.size(), 2);
  for (const Contender& team : comparison.teams) EXPECT_EQ(team.summary.games, 100);

  const Results apart =
      run(hats("[[group]]\nagents = ['deduce']\n"
               "[[group]]\nagents = ['random']\nsettings.colours = 4"));
  EXPECT_EQ(compare(apart).size(), 2);
}

TEST_F(Reporting, TheStudyPageHasEveryPartAndNeedsNothingElse) {
  const std::string html =
      page(run(hats("agents = ['random', 'deduce', 'peek']\ncross_play = true\n"
                    "games = 20\nsettings = { players = [2, 3], colours = 4 }")));
  for (const char* part :
       {"Win rates", "Paired differences", "Wins against CPU time", "Who plays well with whom",
        "Why games were lost", "wrong guess", "By players", "By first hat", "Wrong guesses",
        "peek + random (ceiling)"}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
  EXPECT_THAT(html, Not(ContainsRegex("src=|href=\"[^#]|[^a-z](nan|inf)[^a-z]")));
  EXPECT_THAT(read_file(out() / "charts/win-rates.svg"), StartsWith("<svg xmlns="));
  EXPECT_EQ(std::ranges::count(read_file(out() / "games.csv"), '\n'), 1 + 9 * 2 * 20);
  EXPECT_THAT(read_file(out() / "summary.csv"), HasSubstr("\npeek,true,2,4,20,20,1,"));
}

TEST_F(Reporting, OneGameMakesAWholePage) {
  const auto clean = Not(ContainsRegex("[^a-z](nan|inf)[^a-z]"));
  EXPECT_THAT(page(run(hats("games = 1\nsettings.colours = [3, 4]"))), clean);
  EXPECT_THAT(page(run(duel("games = 1\nagents = ['random', 'always']"), {.fresh = true})), clean);
}

TEST_F(Reporting, NamesStayText) {
  for (Plan plan : {hats("games = 3"), duel("games = 4\nagents = ['random', 'always']")}) {
    plan.header.title = "<script>";
    for (Cell& cell : plan.cells) {
      for (Member& member : cell.members) member.name = "=<script>\"\x1b" + member.name;
    }
    const Results results = run(plan, {.fresh = true});
    EXPECT_THAT(read_file(write_report(catalog, results, out())), Not(HasSubstr("<script>")));
    EXPECT_THAT(read_file(out() / "games.csv"), HasSubstr("\n\"'=<script>\"\""));
    EXPECT_THAT(report_text(results), Not(HasSubstr("\x1b")));
  }
}

TEST_F(Reporting, StandingsAddUp) {
  // Paper beats rock, and the lizard loses to both.
  const Results results =
      run(duel("agents = ['always', 'always:move=3', 'always:move=1', "
               "'always:move=9']\ngames = 10"));
  const Standings standings = standings_of(results);
  std::vector<std::string> lines;
  lines.reserve(standings.players.size());
  for (const Standing& player : standings.players) {
    lines.push_back(player.member.name + ' ' + std::to_string(player.all.wins) + ' ' +
                    std::to_string(player.forfeits));
  }
  EXPECT_THAT(lines, ::testing::ElementsAre("always:move=1 30 0", "always 20 0",
                                            "always:move=3 10 0", "always:move=9 0 30"));
  EXPECT_EQ(standings.players[3].forfeits_by_cause.at("illegal move").count, 30);
  EXPECT_EQ(standings.pairings[0].leads.size(), 5);
  EXPECT_EQ(standings.duplicates, 3 * 8);
  const std::string html = page(results);
  for (const char* part : {"Cross table", "Forfeits", "illegal move", "By seat"}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
  EXPECT_THAT(read_file(out() / "grades.csv"), HasSubstr("\nalways,2,30,20,0,10,20,0.6667,"));
}

TEST_F(Reporting, EqualPlayersShareARankAndRepeatsAreNamed) {
  const Results results = run(duel("agents = ['always', 'always']\ngames = 10"));
  const Standings standings = standings_of(results);
  EXPECT_EQ(standings.players[1].rank, 1);
  EXPECT_THAT(answer(standings, results),
              ContainsRegex("no clear winner.* 8 of the 10 games repeat"));
}

TEST_F(Reporting, ALaterReportRemovesOnlyTheFilesOfTheLast) {
  page(run(hats("games = 3\nsettings.players = [2, 3]")));
  std::filesystem::copy_file(out() / "charts/by-players.svg", out() / "charts/kept.svg");
  ASSERT_TRUE(std::filesystem::exists(out() / "tables/by-players.tex"));
  page(run(hats("games = 3\nsettings.players = 2")));
  EXPECT_FALSE(std::filesystem::exists(out() / "charts/by-players.svg"));
  EXPECT_FALSE(std::filesystem::exists(out() / "tables/by-players.tex"));
  EXPECT_TRUE(std::filesystem::exists(out() / "charts/kept.svg"));
  EXPECT_TRUE(std::filesystem::exists(out() / "charts/win-rates.svg"));
}

TEST_F(Reporting, AUsersFileOrAnEditedOneIsNeverReplaced) {
  const Results results = run(hats("games = 3"));
  scratch.write("out/summary.csv", "mine");
  EXPECT_THAT(testing::refusal([&] { check_report_folder(results.header, out()); }),
              HasSubstr("summary.csv would be replaced"));
  EXPECT_THAT(testing::refusal([&] { page(results); }), HasSubstr("summary.csv"));
  EXPECT_EQ(read_file(out() / "summary.csv"), "mine");
  EXPECT_FALSE(std::filesystem::exists(out() / "report.html"));

  // As version 1 listed it.
  scratch.write("out/.report-files", "summary.csv\n");
  scratch.write("out/games.csv", "old");
  page(results);
  scratch.write("out/games.csv", "with marks");
  EXPECT_THAT(testing::refusal([&] { page(results); }), HasSubstr("changed since"));
}

TEST_F(Reporting, PartnersGiveATableWithTheMeanAndTheWorstCase) {
  const Results results =
      run(hats("agents = ['deduce', 'random']\npartners = ['deduce', "
               "'deduce:slip=1']\nsettings.players = 3\ngames = 60"));
  EXPECT_EQ(results.cells.size(), 2 * 2 * 3);
  const Json json = report_json(load_results(archive()))["comparisons"][0];
  ASSERT_EQ(json["ranking"].size(), 2);
  const Json& own = json["partners"][0];
  EXPECT_EQ(own["agent"], "deduce");
  EXPECT_EQ(own["worst"]["agent"], "deduce:slip=1");
  EXPECT_EQ(own["worst"]["wins"], 0);
  EXPECT_EQ(own["beside"][0]["games"], 180);
  EXPECT_DOUBLE_EQ(own["mean"]["win_rate"].get<double>(),
                   own["beside"][0]["win_rate"].get<double>() / 2);
  EXPECT_THAT(report_text(results), ContainsRegex("Worst +0% \\(deduce:slip=1\\)"));
  EXPECT_THAT(page(results), HasSubstr("Beside each partner"));
}

TEST_F(Reporting, AStudyOfAFolderOfBotsHasGrades) {
  Plan plan = hats("agents = ['random', 'peek', 'deduce']\ngames = 100");
  plan.header.graded = true;
  run(plan);
  page(load_results(archive()));
  EXPECT_THAT(
      read_file(out() / "grades.csv"),
      ContainsRegex("^name,rank,games,.*\ndeduce,1,100,.*\nrandom,2,100,.*\npeek,,100,100,"));
}

TEST_F(Reporting, AValueOfSeveralLinesIsShownInShort) {
  Plan plan = hats("games = 3");
  for (Cell& cell : plan.cells) cell.settings.push_back({"position", "one\ntwo", false, true});
  const Results results = run(plan);
  EXPECT_THAT(report_text(results), ContainsRegex("position=#[0-9a-f]{6}, seed 1"));
  EXPECT_THAT(page(results), HasSubstr("one; two"));
}

TEST_F(Reporting, AnOptionNeverTakesAResultsColumn) {
  Plan plan = hats("games = 1");
  for (Cell& cell : plan.cells) cell.settings.push_back({"turns", "9", true, true});
  EXPECT_THAT(games_csv(run(plan)), HasSubstr(",option_turns,game,won,score,turns,"));
}

TEST(Tables, LatexKeepsTextAsText) {
  const Table table{{"Agent", "Lead"}, 1, {{"[a_b-c] \\x", {"-2.5%", "1–3%"}}}};
  EXPECT_THAT(table_latex(table),
              HasSubstr("\\begin{tabular}{lr}\n\\toprule\nAgent & Lead \\\\\n\\midrule\n"
                        R"({[}a\_b-c] \textbackslash{}x & $-$2.5\% {\scriptsize (1--3\%)} \\)"));
}

TEST(Words, AgentsOfAFamilyDifferOnlyInNumbers) {
  EXPECT_EQ(agent_family("mcts:simulations=500,exploration=0.1"), "mcts");
  EXPECT_EQ(agent_family("mcts:simulations=500,moves=macro"), "mcts:moves=macro");
  EXPECT_EQ(agent_family("exec:./bot"), "exec:./bot");
}

TEST(Words, RoundWithoutMisleading) {
  EXPECT_EQ(percent(0.9996), "99.96%");
  EXPECT_EQ(percent(0.00002), "0.002%");
  EXPECT_EQ(percent(13.0 / 80), "16.3%");
  EXPECT_EQ(percent(11.0 / 80 - 1e-15), "13.8%");
  EXPECT_EQ(with_sign(-0.04, 1), "0.0");
  EXPECT_EQ(duration(0.0034), "3.4 ms");
  EXPECT_EQ(shortened("ééééééééé", 5), "éé…éé");
  EXPECT_EQ(file_stem("../.."), "unnamed");
  EXPECT_EQ(file_stem("exec:./a b"), "exec-a-b");
  EXPECT_EQ(csv_field("-1.5"), "-1.5");
  EXPECT_EQ(csv_field(" @sum(1,2)"), "\"' @sum(1,2)\"");
}

}  // namespace
}  // namespace kibitz::lab
