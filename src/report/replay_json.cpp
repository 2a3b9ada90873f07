#include "report/replay_json.hpp"

#include <algorithm>
#include <sstream>

#include "base/json.hpp"
#include "coach/game_json.hpp"
#include "coach/turns.hpp"

namespace kibitz::lab {
namespace {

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
  FramePacker packer({everyone, plain});
  int turn = 0;
  replay_by_turns(record, [&](const Match& match, int next_turn) {
    if (frames.size() + log.size() > max_bytes) return;
    if (!match.steps().empty()) {
      log += (log.empty() ? "" : ",") + json_text(entry_json(match, turn, everyone));
    }
    turn = next_turn;
    frames += (frames.empty() ? "" : ",") + json_text(packer.next(match));
  });

  std::string json =
      json_text({{"game",
                  {{"name", info.name},
                   {"title", info.title},
                   {"cooperative", info.cooperative},
                   {"score_label", info.score_label}}},
                 {"title", title},
                 {"settings", kibitz::settings_json(record.rules->options().settings())},
                 {"players", record.players},
                 {"result", result_json(game.row.result)},
                 {"bot_logs", logs_by_step(game, record.history.steps.size())}});
  json.pop_back();
  json = without_tags(json + ",\"log\":[" + log + "],\"frames\":[" + frames + "]}");
  if (json.size() > max_bytes) return {};
  return json;
}

}  // namespace kibitz::lab
