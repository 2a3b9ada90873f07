#include "games/towers/towers.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "conformance/conformance.hpp"

namespace kibitz::conformance {
namespace {

std::shared_ptr<const Rules> towers_rules(const GameType& type, const Json& trace) {
  const Json& map = trace.at("map");
  const Json file = {{"MAP_SIZE_X", map.at("size").at(0)},
                     {"MAP_SIZE_Y", map.at("size").at(1)},
                     {"path", map.at("path")},
                     {"obstacles", map.at("obstacles")}};
  return type.rules({{"rules", trace.at("preset") == "2023-11" ? "classic" : "balanced"},
                     {"map", "trace", file.dump()}});
}

// Follows one recorded game, and compares what outside bots are shown after each turn.
class TowersTrace {
 public:
  TowersTrace(const GameType& type, const Json& trace)
      : trace_(trace), rules_(towers_rules(type, trace)), game_(game_of<towers::Towers>(*rules_)) {
    Chance chance(0);
    state_ = game_.start(chance);
    if (trace.at("setup").is_null()) return;
    for (const Seat side : towers::kSides) {
      for (const Json& soldier : trace.at("setup").at(side)) place(side, soldier);
    }
  }

  void run() {
    const Json& turns = trace_.at("turns");
    const Json& conflict = trace_.at("first_conflict");
    const std::size_t end = conflict.is_null() ? turns.size() : conflict.get<std::size_t>();
    for (std::size_t i = 0; i < end; ++i) play(turns.at(i), fmt::format(" in record {}", i));
    if (!conflict.is_null()) return;
    expect_equal(static_cast<int>(state_.result), trace_.at("result").get<int>(), "the result");
  }

 private:
  void place(Seat side, const Json& soldier) {
    const auto kind = static_cast<towers::Unit>(soldier.at(1).get<int>());
    const auto steps = static_cast<std::int16_t>(game_.position(side, soldier.at(3)));
    state_.sides[side].soldiers.push_back({soldier.at(0), soldier.at(2), steps, kind, false});
    ++state_.sides[side].bought[kind];
  }

  [[nodiscard]] Action action(const std::string& text) const {
    const std::map<char, std::string> verbs = {
        {'W', "wait"}, {'S', "spawn"}, {'T', "turret"}, {'F', "farm"}};
    return game_.parse_move(verbs.at(text.at(0)) + text.substr(1)).value();
  }

  // A trace counts buildings; a new one stands where its move says.
  void follow_buildings(Json& list, const Json& count, const std::string& move) const {
    if (count.get<std::size_t>() == list.size()) return;
    const std::vector<std::string> words = split(move, ' ');
    list.push_back(
        {{"id", list.size()}, {"cell", {std::stoi(words.at(1)), std::stoi(words.at(2))}}});
  }

  void play(const Json& turn, const std::string& where) {
    const Json& moves = turn.at("a");
    const auto codes = game_.update(state_, action(moves.at(0)), action(moves.at(1)));
    const Json view = game_.view_json({state_});
    for (const Seat seat : towers::kSides) {
      const Json& side = view.at("sides").at(seat);
      const auto expect = [&](const Json& ours, const Json& theirs, std::string_view what) {
        expect_equal(ours.dump(), theirs.dump(),
                     fmt::format("{}'s {}{}", towers::kSideNames[seat], what, where));
      };
      Json soldiers = Json::array();
      for (const Json& one : side.at("soldiers")) {
        soldiers.push_back(
            {one.at("id"), one.at("kind") == "melee" ? 0 : 1, one.at("hp"), one.at("position")});
      }
      follow_buildings(turrets_[seat], turn.at("t").at(seat), moves.at(seat));
      follow_buildings(farms_[seat], turn.at("f").at(seat), moves.at(seat));
      expect(static_cast<int>(codes[seat]), turn.at("r").at(seat), "code");
      expect(side.at("gold"), turn.at("g").at(seat), "gold");
      expect(side.at("income"), turn.at("i").at(seat), "income");
      expect(soldiers, turn.at("s").at(seat), "army");
      expect(side.at("turrets"), turrets_[seat], "list of turrets");
      expect(side.at("farms"), farms_[seat], "list of farms");
    }
  }

  const Json& trace_;
  std::shared_ptr<const Rules> rules_;
  const towers::Towers& game_;
  towers::State state_;
  std::array<Json, 2> turrets_ = {Json::array(), Json::array()};
  std::array<Json, 2> farms_ = {Json::array(), Json::array()};
};

const Area kTowers("towers", [](Checker& checker) {
  const Catalog catalog = builtin_catalog();
  for (const std::string file : {"traces_document.jsonl", "traces.jsonl"}) {
    int number = 0;
    for (const std::string& line : split(checker.read("towers/" + file).value_or(""), '\n')) {
      if (line.empty()) continue;
      checker.check(fmt::format("{}, game {}", file, number++), [&] {
        const Json trace = parse_json(line);
        TowersTrace(catalog.game("towers"), trace).run();
      });
    }
  }
});

}  // namespace
}  // namespace kibitz::conformance
