#include "coach/coach_json.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "coach/adviser.hpp"
#include "coach/game_json.hpp"

namespace kibitz {
namespace {

Json number_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

Json plan_json(const Rules& rules, const TurnPlan& plan) {
  Json steps = Json::array();
  for (const PlanStep& step : plan.steps)
    steps.push_back(
        {{"seat", step.seat}, {"move", rules.move_text(step.action)}, {"text", step.text}});
  return {{"steps", steps}, {"value", number_or_null(plan.value)}, {"facts", plan.facts}};
}

std::vector<Action> line_in(const Rules& rules, const Json& moves) {
  constexpr std::size_t kLongestLine = 500;
  if (json_array(moves, "line").size() > kLongestLine)
    throw InputError("line has at most 500 moves");
  std::vector<Action> line;
  for (const Json& move : moves) {
    const std::string text = json_string(move, "line");
    const std::optional<Action> action = rules.parse_move(text);
    if (!action) throw InputError(in_quotes(text) + " is not a move");
    line.push_back(*action);
  }
  return line;
}

}  // namespace

Json plans_json(const Match& match, Asker asker, const Json& request, bool text) {
  const Rules& rules = match.rules();
  const TurnAdviser& adviser = *rules.type().extension<TurnAdviser>();
  const std::unique_ptr<Match> world = imagined(match, asker.seats);
  if (!request.contains("line")) {
    Json plans = Json::array();
    for (const TurnPlan& plan : adviser.plans(*world, asker))
      plans.push_back(plan_json(rules, plan));
    return {{"plans", plans}};
  }
  Json view;
  const TriedLine tried =
      adviser.try_line(*world, asker, line_in(rules, request["line"]),
                       request.contains("judge") && request["judge"] == true, view);
  Json trial = {{"line", request["line"]},
                {"view", text ? Json(tried.view_text) : view},
                {"seat", tried.seat},
                {"legal", Json::array()},
                {"verdict", nullptr}};
  for (const Action move : tried.legal) trial["legal"].push_back(rules.move_text(move));
  if (tried.own) {
    trial["verdict"] = {{"own", plan_json(rules, *tried.own)},
                        {"advised", plan_json(rules, tried.advised)},
                        {"differs", tried.differs}};
  }
  return {{"trial", trial}};
}

Json turn_review_json(const Record& record, const TurnReview& turn) {
  const Rules& rules = *record.rules;
  Json mistakes = Json::array();
  for (const Mistake& mistake : turn.mistakes) {
    Json view;
    // Without a TurnAdviser the steps have no words, and the board needs the view to give them
    // some.
    if (rules.type().extension<TurnAdviser>() == nullptr) {
      const Record before{record.rules, record.players,
                          history_up_to(record.history, mistake.step)};
      view = replay(before)->view_json(Seats::below(rules.seats()));
    }
    mistakes.push_back({{"step", mistake.step},
                        {"seat", mistake.seat},
                        {"played", plan_json(rules, mistake.played)},
                        {"better", plan_json(rules, mistake.better)},
                        {"cost", number_or_null(mistake.cost)},
                        {"sequel", mistake.sequel},
                        {"places", mistake.places},
                        {"view", view}});
  }
  return {{"turn", turn.turn},
          {"step", turn.step},
          {"value", number_or_null(turn.value)},
          {"after_play", number_or_null(turn.after_play)},
          {"mistakes", mistakes}};
}

}  // namespace kibitz
