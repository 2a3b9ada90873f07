#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "base/words.hpp"
#include "report/charts/canvas.hpp"
#include "report/charts/charts.hpp"
#include "report/luck_table.hpp"
#include "report/page.hpp"
#include "report/partner_tables.hpp"
#include "report/study_summary.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::lab {
namespace {

// Beyond this a breakdown says nothing that can be read.
constexpr std::size_t kMostLevels = 40;
constexpr std::size_t kMostLevelsDrawn = 12;

using GameFilter = std::function<bool(const GameResult&)>;

// The sections of the page that show one comparison.
class StudySections {
 public:
  StudySections(Page& page, const Results& results, const Comparison& comparison)
      : page_(&page),
        results_(&results),
        game_(&results.header.game),
        comparison_(&comparison),
        teams_(comparison.teams) {}

  void write() {
    comparison_->by_score ? scores() : wins();
    if (teams_.size() > 1) differences();
    if (teams_.size() > 1) costs();
    partner_results(*comparison_) ? partners() : cross_play();
    without_luck();
    endings();
    comparison_->by_score ? wins() : scores();
    for (const std::size_t option : comparison_->swept) by_option(option);
    by_tags();
    measures();
  }

 private:
  [[nodiscard]] Series series(std::size_t team) const {
    return {teams_[team].label(), team, teams_[team].ceiling};
  }
  [[nodiscard]] Axis score_axis() const { return {"Mean " + lower_case(game_->score_label)}; }
  // What the teams are ranked by.
  [[nodiscard]] Axis main_axis() const {
    return comparison_->by_score ? score_axis() : Axis{"Win rate", true};
  }
  [[nodiscard]] Estimate main_estimate(const Sample& sample, const GameFilter& counts = {}) const {
    return comparison_->by_score ? pool(sample, score_of, counts).mean() : win_rate(sample, counts);
  }
  [[nodiscard]] const Estimate& main_estimate(const Contender& team) const {
    return comparison_->by_score ? team.summary.score : team.summary.win_rate;
  }
  [[nodiscard]] Field main_field(const Estimate& estimate) const {
    if (!comparison_->by_score) {
      return {percent(estimate.value), percent_range(estimate.interval), estimate.value};
    }
    double best = 0;
    for (const Contender& team : teams_) best = std::max(best, team.summary.score.value);
    return {decimal(estimate.value), decimal_range(estimate.interval),
            best > 0 ? std::clamp(estimate.value / best, 0.0, 1.0) : 0};
  }
  [[nodiscard]] bool pooled() const { return teams_[0].shared.size() > 1; }

  void wins() {
    std::string explanation = "Lines show 95% Wilson intervals.";
    if (pooled()) {
      explanation +=
          " Each setting counts equally, and the intervals allow for settings sharing deals.";
    }
    if (teams_.back().ceiling) {
      explanation += " A ceiling sees hidden cards: it shows what luck allows, and is not ranked.";
    }
    page_->section("Win rates", explanation);
    IntervalChart chart{{"Win rate", true}};
    for (std::size_t i = 0; i < teams_.size(); ++i) {
      const Estimate& rate = teams_[i].summary.win_rate;
      chart.rows.push_back({series(i), rate, percent(rate.value)});
    }
    page_->chart("win rates", chart);
    page_->table(overall_table(*comparison_, *game_));
    if (comparison_->settings.size() > 1) {
      page_->folded("Every agent in every setting", settings_table(*comparison_, *game_));
    }
  }

  void differences() {
    page_->section(
        "Paired differences",
        fmt::format("Agents met the same deals, so much of the luck cancels. Wins are compared by "
                    "{}, and {} by a paired t test. The p values are for one comparison each. "
                    "A lead counts as clear if it makes a winner, or if its p is under 0.05 "
                    "divided by the number of pairs of agents.",
                    pooled() ? "McNemar's test with the deal as the unit" : "McNemar's exact test",
                    lower_case(game_->score_label)));
    const bool by_score = comparison_->by_score;
    IntervalChart chart{{by_score ? "Lead in " + lower_case(game_->score_label)
                                  : "Lead in win rate (percentage points)"},
                        false};
    Table table{{"First against second", "Deals", pooled() ? "First won more" : "Only first won",
                 pooled() ? "Second won more" : "Only second won", "Win rate, points", "p",
                 game_->score_label, "p"}};
    for (const Contrast& contrast : comparison_->contrasts) {
      const std::string label =
          teams_[contrast.first].label() + " vs " + teams_[contrast.second].label();
      const auto& [lead, range] = contrast.wins.estimate;
      const Estimate points{100 * lead, {100 * range.low, 100 * range.high}};
      const Estimate& score = contrast.score.estimate;
      const Estimate& shown = by_score ? score : points;
      chart.rows.push_back(
          {{label, contrast.first, teams_[contrast.second].ceiling},
           shown,
           with_sign(shown.value, by_score ? 2 : 1) + (contrast.clear ? "" : ", unclear")});
      table.rows.push_back({label,
                            grouped(contrast.counts.deals),
                            grouped(contrast.counts.only_first),
                            grouped(contrast.counts.only_second),
                            {with_sign(points.value, 1), signed_range(points.interval, 1)},
                            p_value(contrast.wins.p),
                            {with_sign(score.value, 2), signed_range(score.interval, 2)},
                            p_value(contrast.score.p)});
    }
    page_->chart("differences", chart);
    page_->folded("The counts and tests", table);
  }

  void costs() {
    page_->section(
        comparison_->by_score ? game_->score_label + " against CPU time" : "Wins against CPU time",
        "Higher is stronger, and further left is cheaper. The time is for a whole game, "
        "child processes included.");
    CostChart chart{main_axis()};
    for (std::size_t i = 0; i < teams_.size(); ++i) {
      const Cell& cell = teams_[i].shared[0]->cell;
      if (cell.members.size() > 1 && teams_.size() > kSeriesStyles) continue;
      chart.dots.push_back({series(i), teams_[i].summary.cpu_seconds, main_estimate(teams_[i]),
                            agent_family(teams_[i].name)});
    }
    if (!chart.dots.empty()) page_->chart("cpu time", chart);
  }

  void partners() {
    page_->section("Beside each partner",
                   "The column's agent takes each seat in turn, and the row's partner has all the "
                   "others. The brackets hold 95% intervals.");
    page_->table(partners_table(partner_results(*comparison_).value(), *comparison_, *game_));
  }

  void cross_play() {
    std::vector<std::string> agents;
    std::map<std::pair<std::string, std::string>, const Contender*> pairs;
    std::map<std::string, std::string> labels;
    bool mixed = false;
    for (const Contender& team : teams_) {
      const std::vector<Member>& members = team.shared[0]->cell.members;
      if (members.size() > 2) continue;
      mixed = mixed || members.front().name != members.back().name;
      pairs.try_emplace({members.front().name, members.back().name}, &team);
      for (const auto& [name, spec, identity, ceiling] : members) {
        if (labels.emplace(name, ceiling ? name + " (ceiling)" : name).second)
          agents.push_back(name);
      }
    }
    if (!mixed) return;
    page_->section(
        "Who plays well with whom",
        main_axis().label +
            " when the row's agent has the first seat and the column's "
            "has the others." +
            (game_->shared_control ? " On the diagonal, one agent controls all seats." : ""));
    Table table{{"First seat"}};
    for (const std::string& first : agents) {
      table.headings.push_back(labels[first]);
      std::vector<Field>& row = table.rows.emplace_back(1, labels[first]);
      for (const std::string& rest : agents) {
        const auto found = pairs.find({first, rest});
        row.push_back(found == pairs.end() ? Field("–")
                                           : main_field(main_estimate(*found->second)));
      }
    }
    page_->table(table);
  }

  void endings() {
    // A win is a part of its own, whatever the game calls it.
    const std::size_t won = results_->endings.size();
    std::vector<std::vector<double>> shares;
    std::vector<double> totals(won + 1);
    for (const Contender& team : teams_) {
      std::vector<double>& own = shares.emplace_back(won + 1);
      for (const CellResults* cell : team.shared) {
        const double weight = 1 / static_cast<double>(cell->games.size() * team.shared.size());
        for (const GameResult& game : cell->games) own[game.won() ? won : game.ending] += weight;
      }
      std::ranges::transform(own, totals, totals.begin(), std::plus());
    }
    std::map<std::string, std::size_t> lost;
    for (std::size_t i = 0; i < won; ++i) {
      if (totals[i] > 0) lost.emplace(results_->endings[i], i);
    }
    if (lost.empty() || lost.size() >= kMostLevelsDrawn) return;
    page_->section("Why games were lost", "How each agent's games ended, as a share of them all.");
    ShareChart chart{"How games ended", {"won"}};
    for (const auto& [name, place] : lost) chart.parts.push_back(name);
    Table table{{"Agent"}};
    table.headings.insert(table.headings.end(), chart.parts.begin(), chart.parts.end());
    for (std::size_t i = 0; i < teams_.size(); ++i) {
      std::vector<double> parts = {shares[i][won]};
      for (const auto& [name, place] : lost) parts.push_back(shares[i][place]);
      std::vector<Field>& row = table.rows.emplace_back(1, teams_[i].label());
      for (const double part : parts) row.emplace_back(percent(part + (part > 0.5 ? 1e-9 : 0)));
      chart.rows.push_back({teams_[i].label(), parts});
    }
    page_->chart("endings", chart);
    page_->folded("The figures", table);
  }

  void scores() {
    page_->section(game_->score_label,
                   "The mean with its 95% interval, then the share of games "
                   "that ended on each value.");
    IntervalChart means{score_axis()};
    const double any = teams_[0].shared[0]->games[0].score;
    Interval range{any, any};
    bool whole = true;
    for (std::size_t i = 0; i < teams_.size(); ++i) {
      const Estimate& score = teams_[i].summary.score;
      means.rows.push_back({series(i), score, decimal(score.value)});
      for (const CellResults* cell : teams_[i].shared) {
        for (const GameResult& game : cell->games) {
          range = {std::min(range.low, game.score), std::max(range.high, game.score)};
          whole = whole && game.score == std::floor(game.score);
        }
      }
    }
    Histograms histograms{game_->score_label};
    const auto bin_of = histograms.make_bins(range, whole);
    for (std::size_t i = 0; i < teams_.size(); ++i) {
      std::vector<double> shares(histograms.bins.size());
      for (const CellResults* cell : teams_[i].shared) {
        const double weight = 1 / static_cast<double>(cell->games.size() * teams_[i].shared.size());
        for (const GameResult& game : cell->games) shares[bin_of(game.score)] += weight;
      }
      histograms.panels.push_back({series(i), std::move(shares)});
    }
    page_->chart("mean score", means);
    page_->chart("score histogram", histograms);
  }

  // `estimate` gives a team's result at a level, if it has games there.
  void breakdown(
      const std::string& name, const std::string& explanation,
      const std::vector<std::string>& levels,
      const std::function<std::optional<Estimate>(const Contender&, std::size_t)>& estimate) {
    if (levels.size() < 2 || levels.size() > kMostLevels) return;
    LevelChart chart{main_axis(), name, levels};
    Table table{{name}};
    for (const std::string& level : levels) table.rows.emplace_back(1, level);
    for (std::size_t i = 0; i < teams_.size(); ++i) {
      LevelChart::Line line{series(i), {}};
      table.headings.push_back(teams_[i].label());
      for (std::size_t level = 0; level < levels.size(); ++level) {
        const auto& point = line.points.emplace_back(estimate(teams_[i], level));
        table.rows[level].push_back(point ? main_field(*point) : Field("–"));
      }
      if (i < kSeriesStyles) chart.lines.push_back(std::move(line));
    }
    page_->section("By " + name, explanation);
    if (levels.size() > kMostLevelsDrawn) return page_->table(table);
    page_->chart("by " + name, chart);
    page_->folded(teams_.size() > kSeriesStyles ? "The figures, for every agent" : "The figures",
                  table);
  }

  void by_option(std::size_t option) {
    std::vector<std::string> levels;
    for (const Cell* cell : comparison_->settings) {
      const std::string value = cell->settings[option].shown();
      if (std::ranges::count(levels, value) == 0) levels.push_back(value);
    }
    std::ranges::stable_sort(levels, {},
                             [](auto& level) { return parse_number(level).value_or(0); });
    const std::string& key = comparison_->settings[0]->settings[option].key;
    const std::string explanation =
        fmt::format("{} with 95% intervals{}.", main_axis().label,
                    comparison_->swept.size() > 1 ? ", averaged over the other options" : "");
    breakdown(key, explanation, levels, [&](const Contender& team, std::size_t level) {
      Sample sample;
      for (std::size_t i = 0; i < team.cells.size(); ++i) {
        if (comparison_->settings[i]->settings[option].shown() == levels[level]) {
          sample.push_back(team.cells[i]);
        }
      }
      // An average over only some of the level's settings could not be set beside the others.
      const bool complete = std::ranges::count(sample, nullptr) == 0;
      return complete ? std::optional(main_estimate(sample)) : std::nullopt;
    });
  }

  void by_tags() {
    const std::vector<std::vector<std::string>>& lists = results_->tag_lists;
    std::vector<bool> seen(lists.size());
    for (const CellResults* cell : teams_[0].shared) {
      for (const GameResult& game : cell->games) seen[game.tags] = true;
    }
    std::map<std::string, std::set<std::string>> facets;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      for (const std::string& tag : lists[i]) {
        const std::size_t equals = tag.find('=');
        if (seen[i] && equals != std::string::npos) {
          facets[tag.substr(0, equals)].insert(tag.substr(equals + 1));
        }
      }
    }
    for (const auto& [facet, values] : facets) by_facet(facet, {values.begin(), values.end()});
  }

  void by_facet(const std::string& facet, const std::vector<std::string>& levels) {
    const std::string explanation =
        fmt::format("{} in the games that had each {}, with 95% intervals.{}", main_axis().label,
                    facet, pooled() ? " Settings in which it comes up more often weigh more." : "");
    breakdown(facet, explanation, levels, [&](const Contender& team, std::size_t level) {
      const std::string tag = facet + '=' + levels[level];
      std::vector<bool> tagged;
      tagged.reserve(results_->tag_lists.size());
      for (const auto& list : results_->tag_lists)
        tagged.push_back(std::ranges::count(list, tag) > 0);
      const GameFilter counts = [&](const GameResult& game) { return tagged[game.tags]; };
      const bool any = std::ranges::any_of(
          team.shared, [&](auto* cell) { return std::ranges::any_of(cell->games, counts); });
      return any ? std::optional(main_estimate(team.shared, counts)) : std::nullopt;
    });
  }

  void without_luck() {
    const Table table = luck_table(*results_, *comparison_);
    if (table.rows.empty()) return;
    page_->section("With the luck taken out",
                   "Each result less what the deal and the draws added to the chance of a win. It "
                   "estimates the same rate, and more sharply for a strong agent.");
    page_->table(table);
  }

  void measures() {
    page_->section("At the end of a game", "Means over each agent's games.");
    Table table{{"Agent", "Turns"}};
    for (const Measure& measure : game_->measures) {
      table.headings.push_back(measure.label + (measure.by_seat ? ", a seat" : ""));
    }
    for (const Contender& team : teams_) {
      std::vector<Field>& row = table.rows.emplace_back(1, team.label());
      row.emplace_back(decimal(average(team.shared, [](auto&, auto& game) { return game.turns; })));
      for (std::size_t i = 0; i < game_->measures.size(); ++i) {
        row.emplace_back(decimal(average(team.shared, [&](auto& cell, auto& game) {
          const int seats = game_->measures[i].by_seat ? cell.cell.seats : 1;
          double sum = 0;
          for (const Seat seat : Seats::below(seats)) sum += results_->measure(cell, game, i, seat);
          return sum / seats;
        })));
      }
    }
    page_->table(table);
  }

  Page* page_;
  const Results* results_;
  const GameInfo* game_;
  const Comparison* comparison_;
  std::span<const Contender> teams_;
};

std::string study_scope(const Results& results, const Comparison& comparison) {
  const std::size_t shared = comparison.teams[0].shared.size();
  std::string text = circumstances(results.header, comparison.settings) + '.';
  if (comparison.settings.size() == 1) return text;
  if (comparison.settings[0]->trial_seat)
    return text + " Averaged over the partners, seats and settings.";
  std::vector<std::string> keys;
  keys.reserve(comparison.swept.size());
  for (const std::size_t i : comparison.swept)
    keys.push_back(comparison.settings[0]->settings[i].key);
  if (shared == comparison.settings.size()) {
    return text + fmt::format(" Averaged over {} settings of {}.", shared, listed(keys));
  }
  return text + fmt::format(" Over the {} of {} settings of {} that every agent played.", shared,
                            comparison.settings.size(), listed(keys));
}

}  // namespace

Page study_page(const Results& results) {
  Page page(results);
  const std::vector<Comparison> comparisons = compare(results);
  for (const Comparison& comparison : comparisons) {
    const bool needs_title = comparisons.size() > 1 && comparison.title.empty();
    const std::string title = needs_title ? "Main comparison" : comparison.title;
    page.lead(answer(comparison, results.header.game), study_scope(results, comparison), title);
    page.part(title);
    StudySections(page, results, comparison).write();
  }
  return page;
}

}  // namespace kibitz::lab
