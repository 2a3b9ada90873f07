#include "lab/analysis/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/words.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {
namespace {

Contrast contrast_of(const Comparison& comparison, std::size_t first, std::size_t second) {
  const Sample& ours = comparison.teams[first].shared;
  const Sample& theirs = comparison.teams[second].shared;
  struct Lead {
    std::size_t games = 0;
    double wins = 0;
    double score = 0;
  };
  std::vector<Lead> leads(ours[0]->games.back().deal + std::size_t{1});
  for (const auto& [sample, sign] : {std::pair(&ours, 1), std::pair(&theirs, -1)}) {
    for (const CellResults* cell : *sample) {
      for (const GameResult& game : cell->games) {
        if (game.deal >= leads.size()) break;
        Lead& lead = leads[game.deal];
        lead = {lead.games + 1, lead.wins + (game.won() ? sign : 0),
                lead.score + sign * game.score};
      }
    }
  }
  Contrast contrast{first, second};
  std::vector<double> wins;
  std::vector<double> scores;
  const auto settings = static_cast<double>(ours.size());
  for (const Lead& lead : leads) {
    if (lead.games < 2 * ours.size()) continue;
    wins.push_back(lead.wins / settings);
    scores.push_back(lead.score / settings);
    ++contrast.counts.deals;
    contrast.counts.only_first += lead.wins > 0 ? 1 : 0;
    contrast.counts.only_second += lead.wins < 0 ? 1 : 0;
  }
  contrast.wins = settings == 1 ? win_difference(contrast.counts) : clustered_win_difference(wins);
  contrast.score = paired_difference(scores);
  return contrast;
}

void find_swept(Comparison& comparison) {
  const std::vector<CellSetting>& first = comparison.settings[0]->settings;
  for (std::size_t i = 0; i < first.size(); ++i) {
    bool varies = false;
    bool given = false;
    for (const Cell* cell : comparison.settings) {
      varies = varies || cell->settings.at(i).value != first[i].value;
      given = given || cell->settings[i].given;
    }
    // An option that was never given only follows another.
    if (varies && given) comparison.swept.push_back(i);
  }
}

// Each partner and seat is a setting of its own.
std::string setting_of(const Cell& cell) {
  return fmt::format("{}\n{}\n{}", cell.rules, cell.partner(), cell.trial_seat.value_or(0));
}

// Lays the cells out by team and setting, each in the order first met.
Comparison arrange(std::string title, const Sample& cells) {
  Comparison comparison{std::move(title)};
  std::map<std::string, std::size_t> settings;
  std::map<std::string, std::size_t> teams;
  for (const CellResults* each : cells) {
    if (settings.emplace(setting_of(each->cell), settings.size()).second) {
      comparison.settings.push_back(&each->cell);
    }
  }
  for (const CellResults* each : cells) {
    const std::string name = printable(each->cell.contender());
    if (teams.emplace(name, teams.size()).second) {
      comparison.teams.push_back({.name = name, .cells = Sample(settings.size())});
    }
    Contender& team = comparison.teams[teams[name]];
    team.cells[settings[setting_of(each->cell)]] = each;
    team.ceiling = team.ceiling || each->cell.ceiling();
  }
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const auto played = [&](const Contender& team) { return team.cells[i] != nullptr; };
    if (!std::ranges::all_of(comparison.teams, played)) continue;
    for (Contender& team : comparison.teams) team.shared.push_back(team.cells[i]);
  }
  find_swept(comparison);
  return comparison;
}

// A winner must pass every test, so those need no correction. Any other claim is one of many.
void mark_clear_contrasts(Comparison& comparison) {
  const std::vector<Contender>& teams = comparison.teams;
  const auto for_first_place = [&](const Contrast& contrast) {
    return contrast.first == 0 && !teams[contrast.second].ceiling;
  };
  comparison.has_winner = std::ranges::all_of(comparison.contrasts, [&](const Contrast& contrast) {
    const Difference& lead = comparison.deciding(contrast);
    return !for_first_place(contrast) || (lead.p < kSignificant && lead.estimate.value > 0);
  });
  const double pairs = static_cast<double>(teams.size() * (teams.size() - 1)) / 2;
  for (Contrast& contrast : comparison.contrasts) {
    contrast.clear = (comparison.has_winner && for_first_place(contrast)) ||
                     comparison.deciding(contrast).p * pairs < kSignificant;
  }
}

void rank(Comparison& comparison, const GameInfo& game) {
  std::vector<Contender>& teams = comparison.teams;
  for (Contender& team : teams) team.summary = summarise(team.shared);
  comparison.by_score = game.ranked_by_score || std::ranges::all_of(teams, [](const auto& team) {
                          return team.ceiling || team.summary.wins == 0;
                        });
  std::ranges::stable_sort(teams, std::greater(), [&](const Contender& team) {
    const Summary& summary = team.summary;
    return std::tuple(!team.ceiling, comparison.by_score ? 0 : summary.win_rate.value,
                      summary.score.value);
  });
  for (std::size_t i = 1; i < teams.size(); ++i) {
    comparison.contrasts.push_back(contrast_of(comparison, 0, i));
  }
  for (std::size_t i = 2; i < teams.size() && !teams[i].ceiling; ++i) {
    comparison.contrasts.push_back(contrast_of(comparison, i - 1, i));
  }
  mark_clear_contrasts(comparison);
}

// Groups the settings by exactly which teams played them.
std::vector<Sample> split_by_teams(const Comparison& comparison) {
  std::vector<Sample> parts;
  std::map<std::vector<bool>, std::size_t> places;
  for (std::size_t i = 0; i < comparison.settings.size(); ++i) {
    std::vector<bool> played;
    played.reserve(comparison.teams.size());
    for (const Contender& team : comparison.teams) played.push_back(team.cells[i] != nullptr);
    if (places.emplace(played, parts.size()).second) parts.emplace_back();
    for (const Contender& team : comparison.teams) {
      if (team.cells[i] != nullptr) parts[places[played]].push_back(team.cells[i]);
    }
  }
  return parts;
}

}  // namespace

double win_of(const CellResults& /*cell*/, const GameResult& game) { return game.won() ? 1 : 0; }

double score_of(const CellResults& /*cell*/, const GameResult& game) { return game.score; }

DealMean pool(const Sample& sample, const Metric& metric,
              const std::function<bool(const GameResult&)>& counts) {
  DealMean mean;
  for (const CellResults* cell : sample) {
    // Weights are exactly 1 where the cells are equally large.
    const double weight =
        static_cast<double>(sample[0]->games.size()) / static_cast<double>(cell->games.size());
    for (const GameResult& game : cell->games) {
      if (!counts || counts(game)) mean.add(game.deal, metric(*cell, game), weight);
    }
  }
  return mean;
}

double average(const Sample& sample, const Metric& metric) {
  double total = 0;
  for (const CellResults* cell : sample) {
    double sum = 0;
    for (const GameResult& game : cell->games) sum += metric(*cell, game);
    total += sum / std::max(1.0, static_cast<double>(cell->games.size()));
  }
  return total / static_cast<double>(sample.size());
}

Estimate win_rate(const Sample& sample, const std::function<bool(const GameResult&)>& counts) {
  return pool(sample, win_of, counts).rate();
}

Summary summarise(const Sample& sample) {
  Summary summary{.win_rate = win_rate(sample), .score = pool(sample, score_of).mean()};
  for (const CellResults* cell : sample) {
    summary.games += cell->games.size();
    summary.forfeits += cell->faults.size();
    for (const GameResult& game : cell->games) summary.wins += game.won() ? 1 : 0;
  }
  summary.cpu_seconds =
      average(sample, [](const auto& /*cell*/, const auto& game) { return game.cpu_seconds; });
  return summary;
}

std::string Comparison::setting_label(std::size_t setting) const {
  std::string label;
  for (const std::size_t option : swept) {
    const CellSetting& each = settings[setting]->settings[option];
    label += fmt::format("{}{}={}", label.empty() ? "" : " ", each.key, each.shown());
  }
  if (const Cell& cell = *settings[setting]; cell.trial_seat) {
    label += fmt::format("{}beside {}, seat {}", label.empty() ? "" : " ", cell.partner(),
                         *cell.trial_seat);
  }
  return printable(label);
}

std::vector<Comparison> compare(const Results& results) {
  std::vector<std::string> titles;
  std::map<std::string, Sample> sections;
  for (const CellResults& cell : results.cells) {
    if (cell.games.empty()) continue;
    for (const std::string& title : cell.cell.sections) {
      if (!sections.contains(title)) titles.push_back(title);
      sections[title].push_back(&cell);
    }
  }
  std::vector<Comparison> comparisons;
  for (const std::string& title : titles) {
    Comparison whole = arrange(printable(title), sections[title]);
    if (!whole.teams[0].shared.empty()) {
      comparisons.push_back(std::move(whole));
      continue;
    }
    int number = 0;
    for (const Sample& part : split_by_teams(whole)) {
      const std::string stem = title.empty() ? "Part" : whole.title + ", part";
      comparisons.push_back(arrange(fmt::format("{} {}", stem, ++number), part));
    }
  }
  for (Comparison& comparison : comparisons) rank(comparison, results.header.game);
  return comparisons;
}

std::string answer(const Comparison& comparison, const GameInfo& game) {
  const std::vector<Contender>& teams = comparison.teams;
  const Contender& leader = teams[0];
  const bool by_score = comparison.by_score;
  if (leader.ceiling) {
    return "Every agent here sees hidden cards, so these results are ceilings and name no winner.";
  }
  const auto figure = [&](const Contender& team) {
    return by_score ? decimal(team.summary.score.value) : percent(team.summary.win_rate.value);
  };
  const std::string opening =
      by_score && !game.ranked_by_score
          ? (teams.back().ceiling ? "No honest agent won a game. " : "No agent won a game. ")
          : "";
  const std::string unit = lower_case(game.score_label);
  const std::string claim = by_score ? fmt::format("{} over {} (95% interval {})", figure(leader),
                                                   counted(leader.summary.games, "game"),
                                                   decimal_range(leader.summary.score.interval))
                                     : fmt::format("{} of {} (95% interval {})", figure(leader),
                                                   counted(leader.summary.games, "game"),
                                                   percent_range(leader.summary.win_rate.interval));
  if (teams.size() == 1 || teams[1].ceiling) {
    return by_score ? fmt::format("{}Mean {} for {}: {}.", opening, unit, leader.name, claim)
                    : fmt::format("{} wins {}.", leader.name, claim);
  }
  const std::string verb = by_score ? "the highest mean " + unit : "most often";
  std::vector<std::string> level = {fmt::format("{} ({})", leader.name, figure(leader))};
  for (const Contrast& contrast : comparison.contrasts) {
    const Contender& rival = teams[contrast.second];
    const Difference& lead = comparison.deciding(contrast);
    if (contrast.first != 0 || rival.ceiling) continue;
    if (contrast.clear && lead.estimate.value > 0) continue;
    level.push_back(fmt::format("{} ({})", rival.name, figure(rival)));
  }
  if (level.size() > 1) {
    return fmt::format(
        "{}There is no clear winner: {} {} {}, and these games cannot tell them apart.", opening,
        listed(level), by_score ? "have" : "win", verb);
  }
  return fmt::format("{}{} {} {}: {}, clearly ahead of {} at {}.", opening, leader.name,
                     by_score ? "has" : "wins", verb, claim, teams[1].name, figure(teams[1]));
}

}  // namespace kibitz::lab
