#include <fmt/format.h>

#include "base/files.hpp"
#include "lab/analysis/comparison.hpp"
#include "lab/analysis/verdict.hpp"
#include "lab/toy_lab.hpp"

// What reports claim about agents that are equal. The games are made up, so that there can be many.

namespace kibitz::lab {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

struct Shape {
  int agents;
  int deals;
  int settings;
  // The chance that a deal goes the same way under the next setting as under the last.
  double sameness;
};

constexpr auto kShapes = std::to_array<Shape>({{2, 2, 8, 1},
                                               {2, 4, 1, 0},
                                               {2, 10, 8, 0.9},
                                               {2, 25, 1, 0},
                                               {2, 6, 3, 0},
                                               {3, 5, 4, 1},
                                               {5, 10, 1, 0}});
constexpr int kRuns = 200;
// A true rate of 5% gives more than this in one set of runs out of a hundred.
constexpr int kMostClaims = 18;

// Adds a cell for each setting. `draw` gives the first seat's payoff and the score.
void add_cells(Results& results, const Shape& shape, const std::vector<int>& agents, Rng& rng,
               const std::function<std::pair<float, double>()>& draw) {
  std::vector<GameResult> games(shape.deals);
  for (int setting = 0; setting < shape.settings; ++setting) {
    for (int deal = 0; deal < shape.deals; ++deal) {
      if (setting > 0 && rng.unit() < shape.sameness) continue;
      const auto [payoff, score] = draw();
      games[deal].deal = deal;
      games[deal].score = score;
      games[deal].course = rng.next();
      games[deal].payoffs = {payoff, 1 - payoff};
    }
    Cell cell{.rules = std::to_string(setting), .settings = {}, .seats = 2, .sections = {""}};
    for (const int agent : agents) cell.members.push_back({fmt::format("a{}", agent), "", ""});
    results.cells.push_back({cell, games});
  }
}

Results tournament_of_equals(const Shape& shape, Rng& rng) {
  Results results;
  for (int first = 0; first < shape.agents; ++first) {
    for (int second = 0; second < shape.agents; ++second) {
      if (first == second) continue;
      add_cells(results, shape, {first, second}, rng,
                [&] { return std::pair(static_cast<float>(rng.below(2)), 0.0); });
    }
  }
  return results;
}

TEST(EqualAgents, RarelyGetAWinnerACircleOrALeadInATournament) {
  Rng rng(1);
  for (const Shape& shape : kShapes) {
    int winners = 0;
    int leads = 0;
    for (int run = 0; run < kRuns; ++run) {
      const Results results = tournament_of_equals(shape, rng);
      const Standings standings = standings_of(results);
      winners += answer(standings, results).starts_with("There is no clear winner") ? 0 : 1;
      const auto pairing = std::ranges::find_if(standings.pairings, [](const Pairing& each) {
        return std::max(each.first, each.second) == "a1";
      });
      leads += pairing->elo.interval.low > 0 || pairing->elo.interval.high < 0 ? 1 : 0;
    }
    EXPECT_LE(winners, kMostClaims) << shape.deals << " deals, " << shape.settings << " settings";
    EXPECT_LE(leads, kMostClaims) << shape.deals << " deals, " << shape.settings << " settings";
  }
}

TEST(EqualAgents, RarelyGetAWinnerOrAnyClearLeadInAStudy) {
  Rng rng(2);
  for (const bool by_score : {false, true}) {
    for (const Shape& shape : kShapes) {
      int claims = 0;
      for (int run = 0; run < kRuns; ++run) {
        Results results{{.game = {.name = "",
                                  .title = "",
                                  .summary = "",
                                  .cooperative = true,
                                  .ranked_by_score = by_score}}};
        for (int agent = 0; agent < shape.agents; ++agent) {
          add_cells(results, shape, {agent}, rng, [&] {
            return std::pair(static_cast<float>(rng.below(2)),
                             static_cast<double>(20 * rng.below(2) + rng.below(2)));
          });
        }
        const Comparison comparison = compare(results).at(0);
        const bool winner =
            answer(comparison, results.header.game).find("clearly") != std::string::npos;
        claims += winner || std::ranges::any_of(comparison.contrasts, &Contrast::clear) ? 1 : 0;
      }
      EXPECT_LE(claims, kMostClaims) << shape.deals << " deals, " << shape.settings << " settings";
    }
  }
}

using Claims = ToyLab;

TEST_F(Claims, ACleanSweepOfTenGamesMakesAWinnerButOneDealUnderManySettingsDoesNot) {
  const auto verdict = [&](const std::string& toml) {
    const Results results =
        run(duel("agents = ['always', 'always:move=1']\n" + toml), {.fresh = true});
    return answer(standings_of(results), results);
  };
  EXPECT_THAT(verdict("games = 10"), HasSubstr("always:move=1 is strongest"));
  EXPECT_THAT(verdict("games = 2\nsettings.rounds = [1, 2, 3, 4, 5, 6]"),
              HasSubstr("no clear winner"));
}

TEST_F(Claims, ThreeThatBeatEachOtherAreACircle) {
  const Results results = run(duel(
      "agents = ['rock=always', 'paper=always:move=1', 'scissors=always:move=2']\ngames = 10"));
  EXPECT_THAT(answer(standings_of(results), results),
              HasSubstr("circle: paper beats rock, rock beats scissors and scissors beats paper."));
}

TEST_F(Claims, OneGameGivesNoIntervalForAMean) {
  Plan plan = hats("games = 1\nagents = ['peek', 'deduce']");
  plan.header.game.ranked_by_score = true;
  const Results results = run(plan);
  EXPECT_THAT(report_text(results), HasSubstr("(95% interval unknown)"));
  EXPECT_THAT(json_text(report_json(results)), HasSubstr(R"("score_interval":[null,null])"));
  EXPECT_THAT(read_file(write_report(catalog, results, out())), Not(HasSubstr("2.00&#8288;")));
  EXPECT_THAT(read_file(out() / "summary.csv"), HasSubstr(",2,,,"));
}

}  // namespace
}  // namespace kibitz::lab
