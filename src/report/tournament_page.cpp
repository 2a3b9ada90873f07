#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/words.hpp"
#include "lab/analysis/verdict.hpp"
#include "report/charts/canvas.hpp"
#include "report/charts/charts.hpp"
#include "report/page.hpp"
#include "report/tournament_summary.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {
namespace {

// With more players than colours, colour would mean nothing.
Series series_of(const Standings& standings, std::size_t place) {
  const Standing& player = standings.players[place];
  return {player.label(), standings.players.size() > kSeriesStyles ? 0 : place,
          player.member.ceiling};
}

Field score_field(const Tally& tally, bool brief = false) {
  if (tally.games() == 0) return {"–"};
  if (brief) return {fmt::format("{:.0f}", 100 * tally.score()), "", tally.score()};
  return {percent(tally.score()), fmt::format("{}–{}–{}", tally.wins, tally.draws, tally.losses),
          tally.score()};
}

void add_ratings(Page& page, const Standings& standings) {
  page.section("Ratings",
               "Logistic Elo, fitted to all games at once, with the field's mean at 0 and 95% "
               "intervals for comparing the agents with each other. A lead of 100 is about 64% of "
               "the points. Each agent is given one "
               "drawn game against an average one, so a perfect score has a finite rating.");
  IntervalChart chart{{"Elo"}, false};
  for (std::size_t i = 0; i < standings.players.size(); ++i) {
    const Estimate& elo = standings.players[i].elo;
    chart.rows.push_back({series_of(standings, i), elo, with_sign(elo.value, 0)});
  }
  page.chart("elo", chart);
  page.table(standings_table(standings));
}

void add_cross_table(Page& page, const Standings& standings) {
  const std::vector<Standing>& players = standings.players;
  const bool brief = players.size() > kSeriesStyles;
  page.section("Cross table",
               brief ? "The percentage of the points that each row took from each column."
                     : "The share of the points that each row took from each column, with its "
                       "wins, draws and losses.");
  Table table{{"Agent"}};
  table.dense = brief;
  for (std::size_t i = 0; i < players.size(); ++i) {
    table.headings.push_back(brief ? fmt::to_string(i + 1) : players[i].label());
    std::vector<Field>& row = table.rows.emplace_back(
        1, brief ? fmt::format("{}. {}", i + 1, players[i].label()) : players[i].label());
    for (const Standing& opponent : players) {
      const auto met = players[i].against.find(opponent.member.name);
      row.push_back(met == players[i].against.end() ? Field() : score_field(met->second, brief));
    }
  }
  page.table(table);

  Table pairings{{"First", "Second", "Score", "Elo lead", "Duplicates"}, 2};
  for (const Pairing& pairing : standings.pairings) {
    const Estimate elo = pairing.elo;
    pairings.rows.push_back({pairing.first,
                             pairing.second,
                             score_field(pairing.tally),
                             {with_sign(elo.value, 0), signed_range(elo.interval, 0)},
                             grouped(pairing.duplicates)});
  }
  page.folded("Each pairing", pairings);
}

void add_forfeits(Page& page, const Standings& standings) {
  const Table table = forfeits_table(standings);
  if (table.rows.empty()) return;
  page.section("Forfeits",
               "Games lost through a fault. “kibitz export” on this folder gives each "
               "author their games and logs.");
  page.table(table);
}

void add_sides(Page& page, const Standings& standings) {
  Tally first;
  std::set<std::string> settings;
  for (const Standing& player : standings.players) {
    const auto& [wins, draws, losses] = player.by_seat[0];
    first = {first.wins + wins, first.draws + draws, first.losses + losses};
    for (const auto& [setting, tally] : player.by_setting) settings.insert(setting);
  }
  if (settings.size() == 1) settings.clear();
  page.section(settings.empty() ? "By seat" : "By seat and setting",
               fmt::format("Each deal is played from both sides. Over all games the first seat "
                           "took {} of the points.",
                           percent(first.score())));
  Table table{{"Agent", "First seat", "Second seat"}};
  table.headings.insert(table.headings.end(), settings.begin(), settings.end());
  for (const Standing& player : standings.players) {
    std::vector<Field> row = {player.label(), score_field(player.by_seat[0]),
                              score_field(player.by_seat[1])};
    for (const std::string& setting : settings) {
      const auto found = player.by_setting.find(setting);
      row.push_back(score_field(found == player.by_setting.end() ? Tally{} : found->second));
    }
    table.rows.push_back(std::move(row));
  }
  page.table(table);
}

void add_game_lengths(Page& page, const Results& results) {
  std::map<std::string, double> endings;
  Interval range{1e9, 0};
  const double weight = 1 / static_cast<double>(results.games());
  for (const CellResults& each : results.cells) {
    for (const GameResult& game : each.games) {
      endings[results.endings[game.ending]] += weight;
      range = {std::min<double>(range.low, game.turns), std::max<double>(range.high, game.turns)};
    }
  }
  page.section("How games ended", "The share of all games with each ending, and of each length.");
  ShareChart chart{"How games ended", {}, {{"All games", {}}}};
  for (const auto& [ending, share] : endings) {
    chart.parts.push_back(ending);
    chart.rows[0].shares.push_back(share);
  }
  if (endings.size() <= kSeriesStyles) page.chart("endings", chart);
  if (range.low == range.high) return;
  Histograms lengths{"Turns"};
  const auto bin_of = lengths.make_bins(range, true);
  std::vector<double> shares(lengths.bins.size());
  for (const CellResults& each : results.cells) {
    for (const GameResult& game : each.games) shares[bin_of(game.turns)] += weight;
  }
  lengths.panels.push_back({{"Game length"}, std::move(shares)});
  page.chart("game length", lengths);
}

void add_averages(Page& page, const Standings& standings, const GameInfo& game) {
  page.section("Each agent's games",
               "Means over its games. A duplicate repeats an earlier game move for move.");
  Table table{{"Agent", "Turns"}};
  for (const Measure& measure : game.measures) table.headings.push_back(measure.label);
  table.headings.emplace_back("Duplicates");
  for (const Standing& player : standings.players) {
    std::vector<Field> row = {player.label(), decimal(player.turns)};
    for (const double measure : player.measures) row.emplace_back(decimal(measure));
    row.emplace_back(grouped(player.duplicates));
    table.rows.push_back(std::move(row));
  }
  page.table(table);
}

void add_costs(Page& page, const Standings& standings) {
  if (standings.players.size() > 2 * kSeriesStyles) return;
  CostChart chart{{"Elo"}};
  for (std::size_t i = 0; i < standings.players.size(); ++i) {
    const Standing& player = standings.players[i];
    // One that never ran has no place on a logarithmic axis.
    if (player.cpu_seconds == 0 && player.forfeits == player.all.games()) continue;
    chart.dots.push_back({series_of(standings, i), player.cpu_seconds, player.elo,
                          agent_family(player.member.name)});
  }
  if (chart.dots.empty()) return;
  page.section("Strength against CPU time",
               "Higher is stronger, and further left is cheaper. The time is the agent's own, "
               "child processes included.");
  page.chart("cpu time", chart);
}

}  // namespace

Page tournament_page(const Results& results) {
  Page page(results);
  const Standings standings = standings_of(results);
  page.lead(
      answer(standings, results),
      fmt::format("{}. {} between {}. {}", tournament_scope(results),
                  counted(standings.games, "game"), counted(standings.players.size(), "agent"),
                  results.sprt ? sprt_detail(*results.sprt) : ""));
  add_ratings(page, standings);
  add_cross_table(page, standings);
  add_forfeits(page, standings);
  add_costs(page, standings);
  add_sides(page, standings);
  add_game_lengths(page, results);
  add_averages(page, standings, results.header.game);
  return page;
}

}  // namespace kibitz::lab
