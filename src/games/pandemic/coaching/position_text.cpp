#include "games/pandemic/coaching/position_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "base/words.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {

std::string position_text(const Pandemic& game, const View& view) {
  const Board& board = view.board;
  if (board.over() || board.stage != Stage::kActions || board.choice >= Choice::kDiscard) return "";
  const Map& map = game.map();
  const auto cards = [&](Cities cities, Events events = {}) {
    std::vector<std::string> names;
    for (const City city : cities) names.push_back(label(map, city));
    for (const Event event : events) names.push_back(label(event));
    return fmt::format("{}", fmt::join(names, ", "));
  };
  std::string text;
  const auto add = [&](const std::string& key, const std::string& value) {
    if (!value.empty()) text += fmt::format("{}: {}\n", key, value);
  };

  add("epidemics", fmt::format("{} of {}", board.epidemics, game.variant().epidemics));
  Cities discards = map.cities() - board.undrawn;
  for (const Seat seat : game.all_seats()) {
    text += fmt::format("{} in {}: {}\n", label(board.roles[seat]), label(map, board.pawns[seat]),
                        cards(board.hands[seat], board.events[seat]));
    discards -= board.hands[seat];
  }
  add("turn", label(board.roles[board.current]));
  add("actions", std::to_string(board.actions_left));
  add("outbreaks", std::to_string(board.outbreaks));
  add("stations", cards(board.stations));
  std::vector<std::string> cured;
  for (const Color color : board.cured) cured.push_back(map.name(color));
  add("cured", fmt::format("{}", fmt::join(cured, ", ")));
  for (int cubes = kMaxCubesInCity; cubes > 0; --cubes) {
    Cities at_home;
    for (const Color color : map.colors()) {
      const auto& at_least = board.diseases[color].at_least;
      const Cities cities =
          at_least[cubes - 1] - (cubes < kMaxCubesInCity ? at_least[cubes] : Cities());
      at_home |= cities & map.cities_of(color);
      add(counted(cubes, map.name(color) + " cube"), cards(cities - map.cities_of(color)));
    }
    add(counted(cubes, "cube"), cards(at_home));
  }
  // An event that was stored and played has left the game, which a position cannot tell apart.
  Events gone = game.variant().events - board.undrawn_events;
  for (const Seat seat : game.all_seats()) gone -= board.events_held(seat);
  add("player discards", cards(discards, gone));
  add("stored", cards({}, board.stored_event));
  add("quiet night", board.quiet_night ? "yes" : "");
  add("infection discards", cards(board.infection_discards));
  Cities removed = map.cities() - board.infection_discards;
  for (int pile = view.piles.count - 1; pile >= 0; --pile) {
    if (pile > 0) add("on top", cards(view.piles.from_bottom[pile]));
    removed -= view.piles.from_bottom[pile];
  }
  add("removed", cards(removed));
  return text;
}

}  // namespace kibitz::pandemic
