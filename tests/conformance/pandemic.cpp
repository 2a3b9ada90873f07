#include "games/pandemic/pandemic.hpp"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "conformance.hpp"

// Games resolved by PAIndemic, played again move by move.

namespace kibitz::conformance {
namespace {

using pandemic::Board;
using pandemic::City;
using pandemic::Pandemic;
using pandemic::Verb;

// Sorts keys, so that two objects compare by content.
std::string sorted_text(const Json& json) { return nlohmann::json(json).dump(); }

class PandemicTrace {
 public:
  PandemicTrace(const GameType& type, const Json& trace)
      : trace_(trace), rules_(type.rules(settings(trace))), game_(game_of<Pandemic>(*rules_)) {}

  void run() {
    const auto match = rules_->start(0, script());
    compare_state(*match, trace_.at("start"), "at the start");
    int number = 0;
    for (const Json& turn : trace_.at("turns")) {
      const std::string where = fmt::format("in turn {}", ++number);
      expect_equal(state_of<Pandemic>(*match).board.current, turn.at("player").get<int>(),
                   "the player " + where);
      const bool lost = turn.at("after").is_null();
      for (const Json& decision : turn.at("decisions")) {
        const std::optional<Board> before_draw = decide(*match, decision, where);
        if (before_draw && lost) compare_board(*before_draw, turn.at("before_draw"), where);
      }
      if (!lost) compare_state(*match, turn.at("after"), where);
    }
    const std::string ending = match->outcome().ending;
    const Json accepted =
        trace_.at("result") == "WON" ? Json::array({"won"}) : trace_.at("loss_reasons");
    if (std::find(accepted.begin(), accepted.end(), ending) == accepted.end()) {
      expect_equal(in_quotes(ending), accepted.dump(), "the ending");
    }
  }

 private:
  static Settings settings(const Json& trace) {
    return {{"rules", "paindemic"},
            {"players", trace.at("players").dump()},
            {"epidemics", trace.at("epidemic_cards").dump()},
            {"roles",
             fmt::format("{}", fmt::join(trace.at("roles").get<std::vector<std::string>>(), "+"))}};
  }

  [[nodiscard]] std::uint32_t number(const Json& city) const {
    return static_cast<std::uint32_t>(game_.map().city_named(city.get<std::string>()));
  }

  [[nodiscard]] Draw top_last(const Json& cities) const {
    Draw draw;
    for (const Json& city : cities) draw.insert(draw.begin(), number(city));
    return draw;
  }

  [[nodiscard]] Tape script() const {
    Tape tape{.draws = {{}}, .closed = true};
    for (const Json& hand : trace_.at("hands")) {
      for (const Json& card : hand) tape.draws[0].push_back(number(card));
    }
    std::size_t place = 0;
    int pile = 0;
    for (const Json& size : trace_.at("pile_sizes")) {
      const auto& tops = game_.variant().pile_tops;
      expect_equal(tops.at(pile) - tops.at(pile + 1), size.get<int>(), "a pile's size");
      ++pile;
      for (std::uint32_t depth = 0; depth < size; ++depth) {
        const Json& card = trace_.at("player_deck").at(place++);
        if (card == "epidemic") {
          tape.draws.push_back({depth});
        } else {
          tape.draws[0].push_back(number(card));
        }
      }
    }
    tape.draws.push_back(top_last(trace_.at("infection_deck")));
    for (const Json& cards : trace_.at("reshuffles")) tape.draws.push_back(top_last(cards));
    return tape;
  }

  // The original chooses a cure's cards, or the station to move, in one go. Count those ways.
  void collect_ends(Board board, Action move,
                    std::set<std::pair<std::uint64_t, std::uint64_t>>& ends) const {
    game_.act(board, move);
    if (!board.mid_move()) {
      ends.emplace(board.hands[board.current].word(), board.stations.word());
      return;
    }
    Pandemic::Moves moves;
    game_.legal(board, moves);
    for (const Action next : moves) collect_ends(board, next, ends);
  }

  [[nodiscard]] Json count_moves(const Match& match) const {
    static const std::map<Verb, std::string> names = {
        {Verb::kDrive, "drive_ferry"},      {Verb::kDirect, "direct_flight"},
        {Verb::kCharter, "charter_flight"}, {Verb::kShuttle, "shuttle_flight"},
        {Verb::kTreat, "treat_disease"},    {Verb::kBuild, "build_researchstation"},
        {Verb::kGive, "give_knowledge"},    {Verb::kTake, "receive_knowledge"},
        {Verb::kCure, "discover_cure"},     {Verb::kDiscard, "discard"}};
    std::map<std::string, std::size_t> counts;
    for (const Action move : match.legal(match.to_act().first())) {
      std::set<std::pair<std::uint64_t, std::uint64_t>> ends;
      collect_ends(state_of<Pandemic>(match).board, move, ends);
      const auto name = names.find(pandemic::Move(move).verb);
      counts[name == names.end() ? game_.move_text(move) : name->second] += ends.size();
    }
    return counts;
  }

  [[nodiscard]] std::vector<std::string> moves_for(const Board& board, const Json& decision) const {
    const std::string name = decision.at("action");
    const Json& args = decision.at("kwargs");
    const auto arg = [&](const char* key) { return args.at(key).get<std::string>(); };
    if (name == "discard") return {"discard " + arg("discard")};
    if (name == "treat_disease") return {"treat " + arg("color")};
    if (name == "receive_knowledge") return {"take " + arg("target")};
    if (name == "give_knowledge")
      return {"give " + arg("target") + ' ' + args.at("receiver").dump()};
    if (name == "build_researchstation") {
      if (arg("replace") == "none") return {"build"};
      return {"build", "close " + arg("replace")};
    }
    if (name != "discover_cure") return {name.substr(0, name.find('_')) + ' ' + arg("target")};
    std::vector<std::string> moves = {"cure " + arg("color")};
    pandemic::Cities kept =
        board.hands[board.current] & game_.map().cities_of(game_.map().color_named(arg("color")));
    for (const Json& card : args.at("chosen_cards")) kept.erase(static_cast<City>(number(card)));
    for (const City card : kept) moves.push_back("keep " + game_.map().name(card));
    return moves;
  }

  // If this decision leads to the draw, gives the board just before that.
  std::optional<Board> decide(Match& match, const Json& decision, const std::string& where) const {
    expect_equal(match.over(), false, "\"the game is over\" " + where);
    expect_equal(match.to_act().first(), decision.at("player").get<int>(), "the decider " + where);
    expect_equal(sorted_text(count_moves(match)), sorted_text(decision.at("legal_by_action")),
                 "the count of moves " + where);
    Board board = state_of<Pandemic>(match).board;
    for (const std::string& text : moves_for(board, decision)) {
      const Action move = rules_->parse_move(text).value();
      match.apply(move);
      game_.act(board, move);
    }
    if (game_.find_decision(board, {}) || board.stage != pandemic::Stage::kDraw) return {};
    return board;
  }

  void compare_state(const Match& match, const Json& expected, const std::string& where) const {
    compare_board(state_of<Pandemic>(match).board, expected, where);
  }

  void compare_board(const Board& board, Json expected, const std::string& where) const {
    for (const char* key : {"cures", "eradicated"})
      std::sort(expected[key].begin(), expected[key].end());
    Json ours = game_.view_json({board, {}});
    ours["cures"] = ours["cured"];
    ours["deck_left"] = ours["deck_size"];
    for (const Json& player : Json(ours["players"])) {
      ours["locations"].push_back(player.at("city"));
      ours["hands"].push_back(player.at("hand"));
    }
    for (const auto& [key, value] : expected.items()) {
      expect_equal(sorted_text(ours.at(key)), sorted_text(value), fmt::format("{} {}", key, where));
    }
  }

  const Json& trace_;
  std::shared_ptr<const Rules> rules_;
  const Pandemic& game_;
};

void compare_with_world(const pandemic::Map& map) {
  const pandemic::Map world = pandemic::Map::world();
  expect_equal(world.cities().size(), map.cities().size(), "the number of cities");
  for (const City city : map.cities()) {
    const std::string& name = map.name(city);
    expect_equal(world.name(city), name, "a city's name");
    expect_equal(world.name(world.color(city)), map.name(map.color(city)), "the colour of " + name);
    expect_equal(world.facts(city).population, map.facts(city).population,
                 "the population of " + name);
    expect_equal(world.neighbors(city).word(), map.neighbors(city).word(), "the links of " + name);
  }
}

const Area kPandemic("pandemic", [](Checker& checker) {
  if (const auto text = checker.read("pandemic/cities.json")) {
    checker.check("cities", [&] { compare_with_world(pandemic::Map::from_json(*text)); });
  }
  const Catalog catalog = builtin_catalog();
  int number = 0;
  for (const std::string& line : split(checker.read("pandemic/traces.jsonl").value_or(""), '\n')) {
    if (line.empty()) continue;
    checker.check(fmt::format("trace {}", number++), [&] {
      const Json trace = parse_json(line);
      PandemicTrace(catalog.game("pandemic"), trace).run();
    });
  }
});

}  // namespace
}  // namespace kibitz::conformance
