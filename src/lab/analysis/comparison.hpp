#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lab/store/results.hpp"
#include "stats/statistics.hpp"

// What a study shows. Everything here points into the Results that it came from.

namespace kibitz::lab {

// Cells of one team. Each counts equally, however many games it has.
using Sample = std::vector<const CellResults*>;
using Metric = std::function<double(const CellResults&, const GameResult&)>;

double win_of(const CellResults& cell, const GameResult& game);
double score_of(const CellResults& cell, const GameResult& game);

// Over the games that `counts`, or all of them.
DealMean pool(const Sample& sample, const Metric& metric,
              const std::function<bool(const GameResult&)>& counts = {});
double average(const Sample& sample, const Metric& metric);
// Wilson's interval, widened where several cells share their deals.
Estimate win_rate(const Sample& sample, const std::function<bool(const GameResult&)>& counts = {});

struct Summary {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
  std::uint64_t forfeits = 0;
  Estimate win_rate;
  Estimate score;
  double cpu_seconds = 0;
};
Summary summarise(const Sample& sample);

struct Contender {
  std::string name;
  bool ceiling = false;
  // One for each of Comparison::settings; null where it did not play.
  Sample cells{};
  // Its cells in the settings that every team played, and their summary.
  Sample shared{};
  Summary summary{};

  // The name, marked if it is a ceiling.
  [[nodiscard]] std::string label() const { return ceiling ? name + " (ceiling)" : name; }
};

// One team less another, over the deals that both played in all the shared settings.
struct Contrast {
  std::size_t first = 0;
  std::size_t second = 0;
  PairedWins counts{};
  Difference wins{};
  Difference score{};
  // The difference that decides is more than luck, allowing for how many could have been shown.
  bool clear = false;
};

// Teams that have at least one setting in common.
struct Comparison {
  std::string title;
  // A cell of each setting.
  std::vector<const Cell*> settings{};
  // The options that tell the settings apart, as places in Cell::settings.
  std::vector<std::size_t> swept{};
  // Ranked by score, because the game asks for it or because nobody won.
  bool by_score = false;
  // The leader is clearly ahead of every other honest team.
  bool has_winner = false;
  // The best first, and the ceilings after all the others.
  std::vector<Contender> teams{};
  // The leader against each other team, then each against the next.
  std::vector<Contrast> contrasts{};

  [[nodiscard]] std::string setting_label(std::size_t setting) const;
  [[nodiscard]] const Difference& deciding(const Contrast& contrast) const {
    return by_score ? contrast.score : contrast.wins;
  }
};

// One for each titled group; more where a group's teams have no setting in common.
std::vector<Comparison> compare(const Results& results);

// Which team is best and how sure that is, in a sentence or two.
std::string answer(const Comparison& comparison, const GameInfo& game);

}  // namespace kibitz::lab
