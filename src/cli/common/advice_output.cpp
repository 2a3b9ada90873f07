#include "cli/common/advice_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/words.hpp"
#include "cli/common/columns.hpp"
#include "coach/game_json.hpp"

namespace kibitz::cli {
namespace {

constexpr std::size_t kChoicesShown = 5;

std::vector<std::string> line_texts(const Rules& rules, const Advice& advice) {
  std::vector<std::string> moves;
  moves.reserve(advice.line.size());
  for (const Action action : advice.line) moves.push_back(rules.move_text(action));
  return moves;
}

Json choice_json(const Rules& rules, const Advice& advice) {
  return {{"move", rules.move_text(advice.line.front())},
          {"value", advice.value ? Json(*advice.value) : Json()},
          {"line", line_texts(rules, advice)},
          {"reason", advice.reason}};
}

std::string percent_of(std::optional<double> value) {
  return value ? fmt::format("{:.1f}%", 100 * *value) : "-";
}

// A plan without steps is the move that does nothing: `idle`.
Advice as_advice(const TurnPlan& plan, Action idle) {
  Advice advice{{}, plan.value, fmt::format("{}", fmt::join(plan.facts, " "))};
  for (const PlanStep& step : plan.steps) advice.line.push_back(step.action);
  if (advice.line.empty()) advice.line.push_back(idle);
  return advice;
}

std::string in_units(const ValueScale& scale, double value) {
  return scale.unit.empty() ? percent_of(value)
                            : counted(std::lround(value * scale.whole), scale.unit);
}

void print_plan(const Rules& rules, const ValueScale& scale, const std::string& title,
                const TurnPlan& plan) {
  constexpr int kIndent = 4;
  std::vector<std::string> words;
  const bool told =
      std::ranges::any_of(plan.steps, [](const PlanStep& step) { return !step.text.empty(); });
  for (const PlanStep& step : plan.steps) {
    if (!told || !step.text.empty())
      words.push_back(told ? step.text : rules.move_text(step.action));
  }
  const std::string moves =
      words.empty() ? "Nothing." : fmt::format("{}", fmt::join(words, told ? " " : ", "));
  fmt::print("  {}{}:\n    {}\n", title,
             plan.value ? " (" + in_units(scale, *plan.value) + ")" : "",
             wrapped(printable(moves), kIndent));
  for (const std::string& fact : plan.facts)
    fmt::print("    - {}\n", wrapped(printable(fact), kIndent + 2));
}

}  // namespace

Json opinion_json(const Rules& rules, const Opinion& opinion) {
  Json json = choice_json(rules, opinion.choices.front());
  json.update({{"seat", opinion.seat}, {"step", opinion.step}, {"turn", opinion.turn}});
  if (opinion.played) json["played"] = rules.move_text(*opinion.played);
  json["alternatives"] = Json::array();
  for (const Advice& other : std::span(opinion.choices).subspan(1)) {
    json["alternatives"].push_back(choice_json(rules, other));
  }
  return json;
}

Json mistake_json(const Record& record, const ListedMistake& listed) {
  const Rules& rules = *record.rules;
  const Mistake& mistake = listed.mistake;
  const Record before{record.rules, record.players, history_up_to(record.history, mistake.step)};
  const auto* adviser = rules.type().extension<TurnAdviser>();
  const Action idle = adviser == nullptr ? 0 : adviser->moves_of(*replay(before), {})[0];
  const Advice played = as_advice(mistake.played, idle);
  Opinion opinion{mistake.step + 1,
                  listed.turn,
                  mistake.seat,
                  {as_advice(mistake.better, idle)},
                  played.line[0]};
  for (const TurnPlan& other : mistake.alternatives)
    opinion.choices.push_back(as_advice(other, idle));
  Json json = opinion_json(rules, opinion);
  if (mistake.cost) json["cost"] = *mistake.cost;
  json.update({{"played_line", line_texts(rules, played)},
               {"played_value", played.value ? Json(*played.value) : Json()},
               {"played_reason", played.reason},
               {"sequel", mistake.sequel}});
  return json;
}

Json turn_json(const TurnReview& turn) {
  return {{"turn", turn.turn},
          {"value", turn.value ? Json(*turn.value) : Json()},
          {"after_play", turn.after_play ? Json(*turn.after_play) : Json()},
          {"mistake", !turn.mistakes.empty()}};
}

void print_opinion(const Rules& rules, const Opinion& opinion) {
  const Advice& best = opinion.choices.front();
  fmt::print("Best move for seat {}: {}\n", opinion.seat,
             printable(rules.move_text(best.line.front())));
  if (best.value) fmt::print("Value: {} (a sure win is 100%)\n", percent_of(best.value));
  if (best.line.size() > 1) {
    fmt::print("Line: {}\n",
               wrapped(printable(fmt::to_string(fmt::join(line_texts(rules, best), ", "))), 6));
  }
  if (!best.reason.empty()) fmt::print("{}\n", wrapped(printable(best.reason)));
  std::vector<std::vector<std::string>> rows;
  for (const Advice& other : std::span(opinion.choices).subspan(1)) {
    if (rows.size() == kChoicesShown) break;
    // A line of several moves speaks for itself.
    const bool explained = other.line.size() == 1 && !other.reason.empty();
    rows.push_back({percent_of(other.value),
                    printable(fmt::format("{}{}", fmt::join(line_texts(rules, other), ", "),
                                          explained ? ": " + other.reason : ""))});
  }
  if (!rows.empty()) fmt::print("\nAlternatives:\n{}", columns(rows));
  if (opinion.played)
    fmt::print("\nThe game went on with {}.\n", printable(rules.move_text(*opinion.played)));
}

void print_mistakes(const Rules& rules, const ValueScale& scale,
                    std::span<const ListedMistake> mistakes) {
  if (mistakes.empty()) return;
  fmt::print("\n{}\n", mistakes[0].mistake.cost
                           ? "The costliest turns:"
                           : "It gives no values, so these are the first where it differs:");
  for (const auto& [turn, mistake] : mistakes) {
    fmt::print("\nTurn {}, seat {}, from step {}{}\n", turn, mistake.seat, mistake.step + 1,
               mistake.cost ? ": cost " + in_units(scale, *mistake.cost) : "");
    print_plan(rules, scale, "Played", mistake.played);
    print_plan(rules, scale, "Better", mistake.better);
    if (!mistake.sequel.empty())
      fmt::print("  What followed:\n    {}\n", wrapped(printable(mistake.sequel), 4));
  }
  fmt::print("\nAdd --step N to look at one.\n");
}

}  // namespace kibitz::cli
