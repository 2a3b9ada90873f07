#include "games/towers/text/arena_protocol.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena_bot_module.hpp"
#include "arena_move_module.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

std::string protocol_board(const Perspective& game) {
  const Json view = game.view_json();
  const Json& path = view.at("path");
  Json board = {{"arena",
                 {{"base", {{"left", path.front()}, {"right", path.back()}}},
                  {"path", path},
                  {"obstacles", view.at("obstacles")},
                  {"map_size", Json::array({view.at("width"), view.at("height")})}}}};
  const auto cells = [](const Json& buildings) {
    Json list = Json::array();
    for (const Json& one : buildings) list.push_back(one.at("cell"));
    return list;
  };
  for (const Seat seat : kSides) {
    const Json& side = view.at("sides").at(seat);
    Json positions = Json::array();
    for (const Json& soldier : side.at("soldiers")) positions.push_back(soldier.at("position"));
    board["players"][std::string(kSideNames[seat])] = {
        {"buildings", {{"turrets", cells(side.at("turrets"))}, {"farms", cells(side.at("farms"))}}},
        {"units", positions},
        {"gold", side.at("gold")},
        {"income", side.at("income")}};
  }
  return json_text(board);
}

std::vector<std::string> protocol_greeting(const Perspective& game, LineProtocol::Clocks clocks) {
  // Kibitz has no clock for a whole game, so that limit is one that cannot be reached.
  const int turns = game_of<Towers>(game.rules()).variant().turn_limit;
  // {:.12g} gives a whole number without a point, which a bot may read as an integer.
  return {fmt::format("{:.12g} {:.12g} {:.12g} {}", std::ceil(clocks.move_seconds * turns),
                      clocks.move_seconds, clocks.start_seconds, kSideNames[game.seats().first()]),
          protocol_board(game)};
}

// As in Bot Arena, words that are left over do not matter.
std::optional<Action> protocol_move(const Rules& rules, std::string_view line) {
  std::vector<std::string> words = split(replaced(std::string(line), "\t", " "), ' ');
  std::erase(words, "");
  if (words.empty()) return {};
  if (words[0] == "W") return kWait;
  if (words[0] == "S" && words.size() >= 2) return rules.parse_move("spawn " + words[1]);
  if ((words[0] != "T" && words[0] != "F") || words.size() < 3) return {};
  const auto action = rules.parse_move(
      fmt::format("{} {} {}", words[0] == "T" ? "turret" : "farm", words[1], words[2]));
  return action == kNonsense ? std::nullopt : action;
}

std::string protocol_move_text(const Towers& game, Action action) {
  const Order& order = game.order(action);
  if (!order.unit) return "W";
  if (is_soldier(*order.unit)) return *order.unit == Unit::kMelee ? "S swordsman" : "S archer";
  return fmt::format("{} {} {}", *order.unit == Unit::kTurret ? 'T' : 'F',
                     order.cell ? order.cell->x : -1, order.cell ? order.cell->y : -1);
}

std::vector<std::string> protocol_news(const Perspective& game, const Step& step) {
  const Towers& towers = game_of<Towers>(game.rules());
  return {fmt::format("{} | {}", protocol_move_text(towers, step.actions[kLeft]),
                      protocol_move_text(towers, step.actions[kRight])),
          protocol_board(game)};
}

}  // namespace

LineProtocol arena_protocol() {
  return {
      .title = "Bot Arena",
      .greeting = protocol_greeting,
      .ready = "READY",
      .read_move = protocol_move,
      .move_examples = "W, S swordsman, S archer, T 3 4 or F 3 4",
      .news = protocol_news,
      .end = "END",
      .library = {
          "bot_package",
          {{"__init__.py", ""}, {"bot.py", arena_bot_module()}, {"move.py", arena_move_module()}}}};
}

}  // namespace kibitz::towers
