#include "report/study_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "report/luck_table.hpp"
#include "report/partner_tables.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {
namespace {

bool any_forfeits(const Comparison& comparison) {
  return std::ranges::any_of(comparison.teams, [](const Contender& team) {
    return std::ranges::any_of(team.cells,
                               [](auto* cell) { return cell && !cell->faults.empty(); });
  });
}

Table summary_table(std::vector<std::string> labels, const GameInfo& game, bool forfeits) {
  const std::size_t count = labels.size();
  labels.insert(labels.end(), {"Games", "Wins", "Win rate", "95% interval", game.score_label});
  if (game.ranked_by_score) labels.emplace_back("95% interval");
  labels.emplace_back("CPU a game");
  if (forfeits) labels.emplace_back("Forfeits");
  return {std::move(labels), count};
}

void add_summary(Table& table, std::vector<Field> row, const Summary& summary,
                 const GameInfo& game) {
  row.insert(row.end(),
             {grouped(summary.games), grouped(summary.wins), percent(summary.win_rate.value),
              percent_range(summary.win_rate.interval), decimal(summary.score.value)});
  if (game.ranked_by_score) row.emplace_back(decimal_range(summary.score.interval));
  row.emplace_back(duration(summary.cpu_seconds));
  if (row.size() < table.headings.size()) row.emplace_back(grouped(summary.forfeits));
  table.rows.push_back(std::move(row));
}

// Settings down and teams across, if that fits a terminal.
Table compact_settings_table(const Comparison& comparison, const GameInfo& game) {
  constexpr std::size_t kTerminalWidth = 100;
  Table table{{game.ranked_by_score ? game.score_label : "Win rate"}};
  for (const Contender& team : comparison.teams) table.headings.push_back(team.label());
  for (std::size_t i = 0; i < comparison.settings.size(); ++i) {
    std::vector<Field>& row = table.rows.emplace_back(1, comparison.setting_label(i));
    for (const Contender& team : comparison.teams) {
      const CellResults* cell = team.cells[i];
      row.emplace_back(cell == nullptr        ? "-"
                       : game.ranked_by_score ? decimal(average({cell}, score_of))
                                              : percent(average({cell}, win_of)));
    }
  }
  return table_text(table).find('\n') <= kTerminalWidth ? table : settings_table(comparison, game);
}

std::string forfeit_lines(const Comparison& comparison) {
  std::string text;
  for (const Contender& team : comparison.teams) {
    const auto faulty = std::ranges::find_if(
        team.cells, [](const CellResults* cell) { return cell && !cell->faults.empty(); });
    if (faulty == team.cells.end()) continue;
    const auto& [deal, fault] = *(*faulty)->faults.begin();
    text += printable(fmt::format("{} first forfeited in game {} ({}): {}", team.name, deal,
                                  fault.cause, fault.detail)) +
            '\n';
  }
  return text.empty() ? text : text + '\n';
}

std::string team_as_given(const Cell& cell) {
  std::string text;
  for (const Member& member : cell.members) text += (text.empty() ? "" : " + ") + member.spec;
  return text;
}

std::vector<std::string> summary_headings() {
  return {"games",      "wins",      "win_rate",   "win_rate_low",         "win_rate_high",
          "mean_score", "score_low", "score_high", "cpu_seconds_per_game", "forfeits"};
}

void add_summary_fields(std::vector<Field>& row, const Summary& summary) {
  const auto& [games, wins, forfeits, rate, score, cpu] = summary;
  row.insert(row.end(), {fmt::to_string(games), fmt::to_string(wins)});
  for (const double number : {rate.value, rate.interval.low, rate.interval.high, score.value,
                              score.interval.low, score.interval.high, cpu}) {
    row.emplace_back(std::isfinite(number) ? fmt::format("{:.6g}", number) : "");
  }
  row.emplace_back(fmt::to_string(forfeits));
}

std::string forfeit_causes(const Contender& team) {
  std::map<std::string, int> counts;
  for (const CellResults* cell : team.shared) {
    for (const auto& [deal, fault] : cell->faults) ++counts[fault.cause];
  }
  std::vector<std::string> causes;
  causes.reserve(counts.size());
  for (const auto& [cause, count] : counts) causes.push_back(fmt::format("{} ({})", cause, count));
  return fmt::format("{}", fmt::join(causes, ", "));
}

Json interval_json(Interval interval) { return Json::array({interval.low, interval.high}); }

Json difference_json(const Difference& difference) {
  return {{"difference", difference.estimate.value},
          {"interval", interval_json(difference.estimate.interval)},
          {"p", difference.p}};
}

Json comparison_json(const Comparison& comparison, const Results& results) {
  const GameInfo& game = results.header.game;
  Json ranking = Json::array();
  for (const Contender& team : comparison.teams) {
    ranking.push_back(summary_json(team.name, team.ceiling, team.summary));
    add_luck_json(ranking.back(), results, team.shared);
  }
  Json differences = Json::array();
  for (const Contrast& contrast : comparison.contrasts) {
    differences.push_back({{"first", comparison.teams[contrast.first].name},
                           {"second", comparison.teams[contrast.second].name},
                           {"deals", contrast.counts.deals},
                           {"clear", contrast.clear},
                           {"win_rate", difference_json(contrast.wins)},
                           {"score", difference_json(contrast.score)}});
  }
  Json json = {{"title", comparison.title},
               {"answer", answer(comparison, game)},
               {"ranking", ranking},
               {"differences", differences}};
  if (const auto partners = partner_results(comparison))
    json["partners"] = partners_json(*partners);
  return json;
}

}  // namespace

std::string circumstances(const Header& header, const std::vector<const Cell*>& cells) {
  std::string text = header.game.title;
  for (std::size_t i = 0; i < cells[0]->settings.size(); ++i) {
    const CellSetting& setting = cells[0]->settings[i];
    const auto same = [&](const Cell* cell) { return cell->settings.at(i).value == setting.value; };
    if (setting.given && std::ranges::all_of(cells, same)) {
      text += fmt::format(", {}={}", setting.key, setting.shown());
    }
  }
  if (header.deal_count > 0) text += ", " + counted(header.deal_count, "fixed deal");
  text += header.seed.is_secret() ? ", a secret seed" : ", seed " + header.seed.digits();
  return printable(text);
}

Json summary_json(const std::string& agent, bool ceiling, const Summary& summary) {
  return {{"agent", agent},
          {"games", summary.games},
          {"wins", summary.wins},
          {"win_rate", summary.win_rate.value},
          {"interval", interval_json(summary.win_rate.interval)},
          {"mean_score", summary.score.value},
          {"score_interval", interval_json(summary.score.interval)},
          {"cpu_seconds_per_game", summary.cpu_seconds},
          {"forfeits", summary.forfeits},
          {"ceiling", ceiling}};
}

Json settings_json(const Cell& cell) {
  Json json = Json::object();
  for (const CellSetting& setting : cell.settings) {
    json[setting.key] = setting.literal ? parse_json(setting.value) : Json(setting.value);
  }
  return json;
}

std::vector<std::string> with_option_headings(std::vector<std::string> before, const Cell& cell,
                                              const std::vector<std::string>& after) {
  for (const CellSetting& setting : cell.settings) {
    const bool taken =
        std::ranges::count(before, setting.key) + std::ranges::count(after, setting.key) > 0;
    before.push_back(taken ? "option_" + setting.key : setting.key);
  }
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

Table overall_table(const Comparison& comparison, const GameInfo& game) {
  Table table = summary_table({"Agent"}, game, any_forfeits(comparison));
  for (const Contender& team : comparison.teams)
    add_summary(table, {team.label()}, team.summary, game);
  return table;
}

Table settings_table(const Comparison& comparison, const GameInfo& game) {
  Table table = summary_table({"Agent", "Settings"}, game, any_forfeits(comparison));
  for (const Contender& team : comparison.teams) {
    for (std::size_t i = 0; i < team.cells.size(); ++i) {
      if (team.cells[i] == nullptr) continue;
      add_summary(table, {team.label(), comparison.setting_label(i)}, summarise({team.cells[i]}),
                  game);
    }
  }
  return table;
}

std::string study_text(const Results& results) {
  const GameInfo& game = results.header.game;
  std::string text;
  for (const Comparison& comparison : compare(results)) {
    text += fmt::format("{}{}{}{}\n\n", text.empty() ? "" : "\n\n", comparison.title,
                        comparison.title.empty() ? "" : ": ",
                        circumstances(results.header, comparison.settings));
    if (const auto partners = partner_results(comparison)) {
      text += table_text(partners_table(*partners, comparison, game)) +
              "\nOver all partners and seats:\n\n";
    } else if (comparison.settings.size() > 1) {
      text += table_text(compact_settings_table(comparison, game));
      text += fmt::format("\nOver the {} that every agent played:\n\n",
                          counted(comparison.teams[0].shared.size(), "setting"));
    }
    const Table luck = luck_table(results, comparison);
    text += fmt::format("{}\n{}{}{}\n", table_text(overall_table(comparison, game)),
                        luck.rows.empty() ? "" : table_text(luck) + '\n', forfeit_lines(comparison),
                        answer(comparison, game));
  }
  return text;
}

Json study_json(const Results& results) {
  Json rows = Json::array();
  for (const CellResults& each : results.cells) {
    Json row = summary_json(team_as_given(each.cell), each.cell.ceiling(), summarise({&each}));
    add_luck_json(row, results, {&each});
    row["name"] = each.cell.team();
    if (each.cell.trial_seat) row["trial_seat"] = *each.cell.trial_seat;
    row["settings"] = settings_json(each.cell);
    std::map<std::string, std::uint64_t> endings;
    for (const GameResult& played : each.games) ++endings[results.endings[played.ending]];
    row["endings"] = endings;
    rows.push_back(std::move(row));
  }
  Json comparisons = Json::array();
  for (const Comparison& each : compare(results))
    comparisons.push_back(comparison_json(each, results));
  return {{"results", rows}, {"comparisons", comparisons}};
}

Table study_csv(const Results& results) {
  Table table{
      with_option_headings({"agent", "ceiling"}, results.cells[0].cell, summary_headings())};
  for (const CellResults& each : results.cells) {
    std::vector<Field> row = {each.cell.team(), each.cell.ceiling() ? "true" : "false"};
    for (const CellSetting& setting : each.cell.settings) row.emplace_back(setting.value);
    add_summary_fields(row, summarise({&each}));
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table study_grades_csv(const Results& results) {
  Table table{{"name", "rank"}};
  std::ranges::move(summary_headings(), std::back_inserter(table.headings));
  table.headings.insert(table.headings.end(), {"forfeit_causes", "ceiling", "part"});
  for (const Comparison& comparison : compare(results)) {
    const auto figures = [](const Contender& team) {
      return std::pair(team.summary.win_rate.value, team.summary.score.value);
    };
    std::size_t rank = 0;
    for (std::size_t i = 0; i < comparison.teams.size(); ++i) {
      const Contender& team = comparison.teams[i];
      if (i == 0 || figures(team) != figures(comparison.teams[i - 1])) rank = i + 1;
      std::vector<Field> row = {team.name, team.ceiling ? "" : fmt::to_string(rank)};
      add_summary_fields(row, team.summary);
      row.insert(row.end(),
                 {forfeit_causes(team), team.ceiling ? "true" : "false", comparison.title});
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

}  // namespace kibitz::lab
