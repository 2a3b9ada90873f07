#include "games/pandemic/coaching/sequel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "games/pandemic/coaching/plan_facts.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

// The cities that the better line would have left with fewer cubes, or out of an outbreak's way.
Cities neglected_cities(const Pandemic& game, const Board& played, const Board& better) {
  const Cities ripe = about_to_break_out(game, played);
  const bool deck_differs =
      (better.quiet_night && !played.quiet_night) || better.choice == Choice::kForecast;
  Cities cities = deck_differs ? ripe : ripe - about_to_break_out(game, better);
  for (const Color color : game.map().colors()) {
    for (const City city : played.diseases[color].infected()) {
      if (played.diseases[color].cubes(city) > better.diseases[color].cubes(city))
        cities.insert(city);
    }
  }
  return cities | (played.infection_discards - better.infection_discards);
}

}  // namespace

void add_sequel(const Record& record, std::size_t end_step, const Board& played,
                const Board& better, Mistake& mistake) {
  const auto& game = game_of<Pandemic>(*record.rules);
  const Map& map = game.map();
  Cities neglected = neglected_cities(game, played, better);
  Colors missed = better.cured - played.cured;
  // Outbreaks after a whole round have other causes too.
  const int horizon = played.turn + game.seats();
  std::vector<std::string> sentences;
  std::optional<int> first_turn;
  int turn = played.turn;
  const auto end = replay(record, [&](const Match& match) {
    const Board& board = state_of<Pandemic>(match).board;
    first_turn = first_turn.value_or(board.turn);
    if (match.steps().size() < end_step) return;
    const int number = turn - *first_turn + 1;
    for (const Json& event : turn <= horizon ? match.last_events({}) : Json::array()) {
      if (event["kind"] != "outbreak") continue;
      const City city = map.city_named(event["cities"][0].get<std::string>());
      if (!neglected.contains(city)) continue;
      neglected.erase(city);
      sentences.push_back(fmt::format("{} broke out in turn {}.", label(map, city), number));
      mistake.places.push_back(map.name(city));
    }
    for (const Color color : missed& board.cured)
      sentences.push_back(
          fmt::format("The {} cure came only in turn {}.", map.name(color), number));
    missed -= board.cured;
    turn = board.turn;
  });
  if (end->over()) {
    for (const Color color : missed)
      sentences.push_back(fmt::format("The {} cure never came.", map.name(color)));
    const Ending ending = state_of<Pandemic>(*end).board.ending;
    const char* result = ending == Ending::kCured   ? "won all the same"
                         : ending == Ending::kDeck  ? "lost when the player cards ran out"
                         : ending == Ending::kCubes ? "lost when the cubes ran out"
                                                    : "lost to outbreaks";
    sentences.push_back(
        fmt::format("The game was {}, in turn {}.", result, turn - *first_turn + 1));
  }
  mistake.sequel = fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace kibitz::pandemic
