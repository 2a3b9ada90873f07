#include "lab/report/replay_json.hpp"

#include <algorithm>
#include <sstream>

#include "core/json.hpp"

namespace kibitz::lab {
namespace {

Json seat_numbers(Seats seats) {
  Json numbers = Json::array();
  for (const Seat seat : seats) numbers.push_back(seat);
  return numbers;
}

// Views repeat most of their fields, such as a map, from one step to the next.
Json packed_frame(const Json& view, const Json& before) {
  if (!view.is_object() || !before.is_object() || view.size() != before.size()) {
    return {{"view", view}};
  }
  Json changes = Json::object();
  for (const auto& field : view.items()) {
    const auto old = before.find(field.key());
    if (old == before.end()) return {{"view", view}};
    if (*old != field.value()) changes[field.key()] = field.value();
  }
  return {{"changes", std::move(changes)}};
}

Json last_step_entry(const Match& match, Seats viewers, int turn) {
  const Step& step = match.steps().back();
  Json moves = Json::object();
  for (const Seat seat : step.seats) {
    moves[std::to_string(seat)] = match.rules().move_text(step.actions[seat]);
  }
  return {{"turn", turn}, {"moves", std::move(moves)}, {"events", match.last_events(viewers)}};
}

Json logs_by_step(const StoredGame& game, std::size_t steps) {
  Json logs = Json::array();
  for (const GameLog& log : game.row.logs) {
    if (log.seat < 0) continue;
    Json parts = Json::object();
    std::istringstream marks(game.log(GameLog::marks_of(log.seat)));
    std::size_t start = 0;
    for (std::size_t step = 0, end = 0; marks >> step >> end;) {
      if (end <= start || end > log.text.size()) continue;
      parts[std::to_string(step)] = log.text.substr(start, end - start);
      start = end;
    }
    if (start < log.text.size()) parts[std::to_string(steps)] = log.text.substr(start);
    logs.push_back({{"seat", log.seat}, {"parts", std::move(parts)}});
  }
  return logs;
}

Json replayed_result(const Result& result) {
  const auto& [outcome, fault] = result;
  Json json = {{"ending", outcome.ending},
               {"payoffs", outcome.payoffs},
               {"score", outcome.score},
               {"turns", outcome.turns},
               {"fault", nullptr}};
  if (fault) json["fault"] = {{"seats", seat_numbers(fault->seats)}, {"cause", fault->cause}};
  return json;
}

std::string without_tags(std::string_view json) {
  std::string safe;
  for (const char letter : json) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace

const ReplayViewer& viewer_for(std::string_view game) {
  const auto viewers = replay_viewers();
  const auto found = std::ranges::find(viewers, game, &ReplayViewer::game);
  return found == viewers.end() ? viewers.front() : *found;
}

std::optional<std::string> replay_json(const StoredGame& game, const std::string& title,
                                       std::size_t max_bytes) {
  const Record& record = *game.record;
  const GameInfo& info = record.rules->type().info();
  const Seats everyone = Seats::below(record.rules->seats());
  const bool plain = viewer_for(info.name).game.empty();

  // Kept as text, which takes a tenth of the memory.
  std::string frames;
  std::string log;
  Json before;
  int first_turn = 0;
  int turn = 1;
  replay(record, [&](const Match& match) {
    if (frames.size() + log.size() > max_bytes) return;
    if (match.steps().empty()) {
      first_turn = match.outcome().turns;
    } else {
      log += (log.empty() ? "" : ",") + json_text(last_step_entry(match, everyone, turn));
    }
    turn = match.outcome().turns - first_turn + 1;
    Json view = plain ? Json(match.view_text(everyone)) : match.view_json(everyone);
    Json frame = packed_frame(view, before);
    frame["to_act"] = seat_numbers(match.to_act());
    frames += (frames.empty() ? "" : ",") + json_text(frame);
    before = std::move(view);
  });

  Json settings = Json::object();
  for (const Setting& setting : record.rules->options().settings()) {
    settings[setting.key] = setting.value;
  }
  std::string json = json_text({{"game",
                                 {{"name", info.name},
                                  {"title", info.title},
                                  {"cooperative", info.cooperative},
                                  {"score_label", info.score_label}}},
                                {"title", title},
                                {"settings", std::move(settings)},
                                {"players", record.players},
                                {"result", replayed_result(game.row.result)},
                                {"bot_logs", logs_by_step(game, record.history.steps.size())}});
  json.pop_back();
  json = without_tags(json + ",\"log\":[" + log + "],\"frames\":[" + frames + "]}");
  if (json.size() > max_bytes) return {};
  return json;
}

}  // namespace kibitz::lab
