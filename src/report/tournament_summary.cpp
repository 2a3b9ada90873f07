#include "report/tournament_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "lab/analysis/verdict.hpp"
#include "report/study_summary.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {
namespace {

void add_counts(std::vector<Field>& row, const Tally& tally) {
  for (const std::uint64_t count : {tally.games(), tally.wins, tally.draws, tally.losses}) {
    row.emplace_back(fmt::to_string(count));
  }
}

void add_elo(std::vector<Field>& row, const Estimate& elo) {
  for (const double value : {elo.value, elo.interval.low, elo.interval.high}) {
    row.emplace_back(fmt::format("{:.1f}", value));
  }
}

Json tally_json(Json json, const Tally& tally, const Estimate& elo) {
  json.update({{"games", tally.games()},
               {"wins", tally.wins},
               {"draws", tally.draws},
               {"losses", tally.losses},
               {"score", tally.score()},
               {"elo", elo.value},
               {"elo_interval", Json::array({elo.interval.low, elo.interval.high})}});
  return json;
}

Json sprt_json(const SprtState& state, const std::string& challenger) {
  constexpr std::array kVerdicts = {"undecided", "H0", "H1"};
  const Interval bounds = sprt_bounds(state.test());
  return {{"agent", challenger},
          {"elo0", state.test().elo0},
          {"elo1", state.test().elo1},
          {"model", model_name(state.test().model)},
          {"pairs", state.pairs()},
          {"llr", state.ratio()},
          {"bounds", Json::array({bounds.low, bounds.high})},
          {"verdict", kVerdicts[static_cast<std::size_t>(state.verdict())]}};
}

}  // namespace

std::string tournament_scope(const Results& results) {
  std::vector<const Cell*> cells;
  std::set<int> openings;
  for (const CellResults& each : results.cells) {
    cells.push_back(&each.cell);
    openings.insert(each.cell.opening_plies);
  }
  std::string text = circumstances(results.header, cells);
  if (const int plies = *openings.rbegin(); plies > 0) {
    text += fmt::format(", openings of {}{}", counted(plies, "random move"),
                        openings.contains(0) ? " where both bots can take one" : "");
  }
  return text;
}

std::string sprt_detail(const SprtState& state) {
  const Sprt& test = state.test();
  const Interval bounds = sprt_bounds(test);
  return fmt::format(
      "SPRT of H0: {:g} against H1: {:g} {} Elo, with error rates of {:g}%. Log-likelihood ratio "
      "{:.2f}, bounds {:.2f} and {:.2f}. Pairs that scored 0, 0.5, 1, 1.5 and 2: {:.0f}.",
      test.elo0, test.elo1, model_name(test.model), 100 * test.alpha, state.ratio(), bounds.low,
      bounds.high, fmt::join(state.counts(), ", "));
}

Table standings_table(const Standings& standings) {
  Table table{{"#", "Agent", "Elo", "95% interval", "Score", "Games", "Wins", "Draws", "Losses",
               "Forfeits", "CPU a game"},
              2};
  for (const Standing& player : standings.players) {
    const Tally& all = player.all;
    table.rows.push_back({player.rank > 0 ? fmt::to_string(player.rank) : "", player.label(),
                          with_sign(player.elo.value, 0), signed_range(player.elo.interval, 0),
                          percent(all.score()), grouped(all.games()), grouped(all.wins),
                          grouped(all.draws), grouped(all.losses), grouped(player.forfeits),
                          duration(player.cpu_seconds)});
  }
  return table;
}

Table forfeits_table(const Standings& standings) {
  constexpr std::size_t kLongestDetail = 200;
  Table table{{"Agent", "Cause", "Forfeits", "The first"}, 4};
  for (const Standing& player : standings.players) {
    for (const auto& [cause, forfeits] : player.forfeits_by_cause) {
      table.rows.push_back({player.label(), cause, grouped(forfeits.count),
                            fmt::format("against {}: {}", forfeits.opponent,
                                        shortened(printable(forfeits.detail), kLongestDetail))});
    }
  }
  return table;
}

std::string tournament_text(const Results& results) {
  const Standings standings = standings_of(results);
  std::string text =
      fmt::format("{}\n\n{}\n", tournament_scope(results), table_text(standings_table(standings)));
  if (const Table forfeits = forfeits_table(standings); !forfeits.rows.empty()) {
    text += table_text(forfeits) + '\n';
  }
  if (standings.duplicates > 0) {
    text += fmt::format("Duplicates: {} of {}.\n", grouped(standings.duplicates),
                        counted(standings.games, "game"));
  }
  if (results.sprt) text += sprt_detail(*results.sprt) + '\n';
  return text + printable(answer(standings, results)) + '\n';
}

Json tournament_json(const Results& results) {
  const Standings standings = standings_of(results);
  std::map<std::string, const Standing*> by_name;
  for (const Standing& player : standings.players) by_name[player.member.name] = &player;
  // In the order that the agents were given.
  Json rows = Json::array();
  for (const CellResults& each : results.cells) {
    for (const Member& member : each.cell.members) {
      const Standing* player = std::exchange(by_name[member.name], nullptr);
      if (player == nullptr) continue;
      Json row =
          tally_json({{"agent", member.spec}, {"name", member.name}}, player->all, player->elo);
      Json causes = Json::object();
      for (const auto& [cause, forfeits] : player->forfeits_by_cause)
        causes[cause] = forfeits.count;
      row.update({{"rank", player->rank > 0 ? Json(player->rank) : Json()},
                  {"forfeits", player->forfeits},
                  {"forfeits_by_cause", causes},
                  {"duplicates", player->duplicates},
                  {"cpu_seconds_per_game", player->cpu_seconds},
                  {"ceiling", member.ceiling}});
      rows.push_back(std::move(row));
    }
  }
  Json pairings = Json::array();
  for (const Pairing& pairing : standings.pairings) {
    pairings.push_back(tally_json(
        {{"first", pairing.first}, {"second", pairing.second}, {"duplicates", pairing.duplicates}},
        pairing.tally, pairing.elo));
  }
  Json json = {{"results", rows}, {"pairings", pairings}, {"answer", answer(standings, results)}};
  if (results.sprt) json["sprt"] = sprt_json(*results.sprt, results.header.challenger);
  return json;
}

Table grades_csv(const Standings& standings) {
  Table table{{"name", "rank", "games", "wins", "draws", "losses", "points", "score", "elo",
               "elo_low", "elo_high", "forfeits", "forfeit_causes", "duplicates", "ceiling",
               "agent"}};
  for (const Standing& player : standings.players) {
    std::vector<Field> row = {player.member.name,
                              player.rank > 0 ? fmt::to_string(player.rank) : ""};
    add_counts(row, player.all);
    row.insert(row.end(),
               {fmt::to_string(player.all.points()), fmt::format("{:.4f}", player.all.score())});
    add_elo(row, player.elo);
    std::vector<std::string> causes;
    causes.reserve(player.forfeits_by_cause.size());
    for (const auto& [cause, forfeits] : player.forfeits_by_cause) {
      causes.push_back(fmt::format("{} ({})", cause, forfeits.count));
    }
    row.insert(row.end(),
               {fmt::to_string(player.forfeits), fmt::format("{}", fmt::join(causes, ", ")),
                fmt::to_string(player.duplicates), player.member.ceiling ? "true" : "false",
                player.member.spec});
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table pairings_csv(const Standings& standings) {
  Table table{{"first", "second", "games", "wins", "draws", "losses", "elo", "elo_low", "elo_high",
               "duplicates"}};
  for (const Pairing& pairing : standings.pairings) {
    std::vector<Field> row = {pairing.first, pairing.second};
    add_counts(row, pairing.tally);
    add_elo(row, pairing.elo);
    row.emplace_back(fmt::to_string(pairing.duplicates));
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace kibitz::lab
