#include "coach/game_json.hpp"

#include <algorithm>

#include "coach/turns.hpp"

namespace kibitz {
namespace {

// Nothing if the two do not have the same fields.
std::optional<Json> changed_fields(const Json& before, const Json& view) {
  if (!view.is_object() || !before.is_object() || view.size() != before.size()) return {};
  Json changes = Json::object();
  for (const auto& field : view.items()) {
    const auto old = before.find(field.key());
    if (old == before.end()) return {};
    if (*old != field.value()) changes[field.key()] = field.value();
  }
  return std::optional<Json>(std::in_place, std::move(changes));
}

}  // namespace

Json view_for(const Match& match, Viewer viewer) {
  return viewer.text ? Json(match.view_text(viewer.seats)) : match.view_json(viewer.seats);
}

Json seats_json(Seats seats) {
  Json list = Json::array();
  for (const Seat seat : seats) list.push_back(seat);
  return list;
}

Json settings_json(const Settings& settings) {
  Json json = Json::object();
  for (const Setting& setting : settings) json[setting.key] = setting.value;
  return json;
}

Json result_json(const std::optional<Result>& result) {
  if (!result) return {};
  Json json = {{"ending", result->outcome.ending},
               {"payoffs", result->outcome.payoffs},
               {"score", result->outcome.score},
               {"turns", result->outcome.turns},
               {"fault", nullptr}};
  if (const auto& fault = result->fault) {
    json["fault"] = {{"seats", seats_json(fault->seats)}, {"cause", fault->cause}};
  }
  return json;
}

Json choices_json(const Rules& rules, std::span<const Advice> choices) {
  constexpr std::size_t kMostChoices = 6;
  Json list = Json::array();
  for (const Advice& choice : choices.first(std::min(choices.size(), kMostChoices))) {
    Json line = Json::array();
    for (const Action action : choice.line) line.push_back(rules.move_text(action));
    list.push_back({{"move", line.at(0)},
                    {"value", choice.value ? Json(*choice.value) : Json()},
                    {"line", line},
                    {"reason", choice.reason}});
  }
  return list;
}

Json entry_json(const Match& match, int turn, Seats viewers) {
  const Step& step = match.steps().back();
  Json entry = {{"turn", turn}, {"moves", Json::object()}};
  for (const Seat seat : step.seats) {
    entry["moves"][std::to_string(seat)] = match.rules().move_text(step.actions[seat]);
  }
  entry["events"] = match.last_events(viewers);
  return entry;
}

Json log_json(const Record& record, Seats viewers) {
  Json log = Json::array();
  int turn = 0;
  replay_by_turns(record, [&](const Match& match, int next_turn) {
    if (!match.steps().empty()) log.push_back(entry_json(match, turn, viewers));
    turn = next_turn;
  });
  return log;
}

Json FramePacker::next(const Match& match) {
  Json view = view_for(match, viewer_);
  Json frame = {{"to_act", seats_json(match.to_act())}};
  if (std::optional<Json> changes = changed_fields(before_, view)) {
    frame["changes"] = std::move(*changes);
  } else {
    frame["view"] = view;
  }
  before_ = std::move(view);
  return frame;
}

History history_up_to(History history, std::size_t steps) {
  history.steps.resize(steps);
  history.draws.resize(steps == 0 ? history.setup_draws : history.steps.back().draws_end);
  return history;
}

}  // namespace kibitz
