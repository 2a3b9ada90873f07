#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/json.hpp"
#include "games/pandemic/rules/infection_odds.hpp"
#include "games/pandemic/text/notation.hpp"

// The view for people and for outside programs.

namespace kibitz::pandemic {
namespace {

using Names = std::vector<std::string>;

template <class Set>
Names names_of(const Map& map, Set set) {
  Names names;
  for (const auto member : set) {
    if constexpr (std::is_same_v<Set, Events>) {
      names.emplace_back(kEventNames[member]);
    } else {
      names.push_back(map.name(member));
    }
  }
  return names;
}

Names card_names(const Map& map, Cities cities, Events events) {
  Names names = names_of(map, cities);
  for (const Event event : events) names.emplace_back(kEventNames[event]);
  return names;
}

std::string spaced(const Names& names) {
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, " "));
}

Cities discarded_cities(const Map& map, const Board& board) {
  Cities cities = map.cities() - board.undrawn;
  for (const Cities hand : board.hands) cities -= hand;
  return cities;
}

std::string situation_text(const Pandemic& game, const Board& board) {
  if (board.over()) return ending_text(board);
  switch (board.choice) {
    case Choice::kWindow: {
      constexpr Table<Stage, std::string_view, 5> kMoments = {
          {"before the next action", "before the draw", "before the epidemic's reshuffle",
           "before the second epidemic", "before the next infection card"}};
      return fmt::format("Seat {} may play an event {}.", board.decider, kMoments[board.stage]);
    }
    case Choice::kDiscard: return fmt::format("Seat {} is over the hand limit.", board.decider);
    case Choice::kDispatch:
    case Choice::kDestination:
      return fmt::format("Seat {} chooses where seat {} goes.", board.decider, board.mover);
    case Choice::kStationSite: return "Choose where the new station goes.";
    case Choice::kClose:
      return fmt::format("Choose the station that moves to {}.", labels(game.map(), board.pending));
    case Choice::kKeep: return "Choose a card to keep out of the cure.";
    case Choice::kRemove: return "Choose the infection card that leaves the game.";
    case Choice::kForecast:
      return fmt::format("Choose infection card number {} from the top.",
                         board.forecast_placed + 1);
    default:
      return fmt::format("Seat {} has {} of {} actions left.", board.current, board.actions_left,
                         game.variant().actions);
  }
}

std::string disease_text(const Pandemic& game, const Board& board, Color color) {
  const Disease& disease = board.diseases[color];
  Names cities;
  for (int cubes = kMaxCubesInCity; cubes > 0; --cubes) {
    for (const City city : disease.infected()) {
      if (disease.cubes(city) == cubes)
        cities.push_back(fmt::format("{}:{}", game.map().name(city), cubes));
    }
  }
  if (board.eradicated.contains(color))
    return fmt::format("{}: eradicated\n", game.map().name(color));
  return fmt::format("{} ({}{} cubes left): {}\n", game.map().name(color),
                     board.cured.contains(color) ? "cured, " : "",
                     game.variant().cubes - disease.total(), spaced(cities));
}

std::string player_text(const Map& map, const Board& board, Seat seat) {
  Names groups;
  for (const Color color : map.colors()) {
    const Cities cards = board.hands[seat] & map.cities_of(color);
    if (cards.any())
      groups.push_back(fmt::format("{} ({})", spaced(names_of(map, cards)), map.name(color)));
  }
  if (board.events[seat].any())
    groups.push_back(spaced(names_of(map, board.events[seat])) + " (event)");
  if (seat == board.planner && board.stored_event.any()) {
    groups.push_back(spaced(names_of(map, board.stored_event)) + " (stored)");
  }
  if (groups.empty()) groups.emplace_back("no cards");
  return fmt::format("{} Seat {}, {}, in {}: {}\n", seat == board.current ? '>' : ' ', seat,
                     label(board.roles[seat]), map.name(board.pawns[seat]),
                     fmt::join(groups, ", "));
}

// Every view repeats it, so it is a few parallel lists rather than an object for each city.
Json map_json(const Map& map) {
  Json::array_t city_labels;
  Json::array_t colors;
  Json::array_t links;
  Json::array_t places;
  for (const City city : map.cities()) {
    city_labels.emplace_back(label(map, city));
    colors.emplace_back(map.name(map.color(city)));
    Json& neighbors = links.emplace_back(Json::array());
    for (const City neighbor : map.neighbors(city)) neighbors.push_back(static_cast<int>(neighbor));
    const std::optional<Coordinates>& place = map.facts(city).place;
    places.push_back(place ? Json::array({place->lat, place->lon}) : Json());
  }
  return {{"cities", names_of(map, map.cities())},
          {"labels", std::move(city_labels)},
          {"colors", std::move(colors)},
          {"links", std::move(links)},
          {"places", std::move(places)}};
}

Json numbers_json(const Variant& variant) {
  const auto rates = variant.infection_rates.begin();
  return {{"actions", variant.actions},
          {"hand_limit", variant.hand_limit},
          {"cure_cards", variant.cure_cards},
          {"outbreak_limit", variant.outbreak_limit},
          {"stations", variant.stations},
          {"infection_rates", std::vector(rates, rates + variant.epidemics + 1)},
          {"eradication", variant.eradication}};
}

Json infection_chances(const Pandemic& game, const View& view) {
  constexpr double kThousandths = 1000;
  Json chances = Json::object();
  if (view.board.over()) return chances;
  const InfectionOdds outlook(game, view);
  for (const City city : game.map().cities()) {
    const double chance = std::round(kThousandths * outlook.drawn[0][city]) / kThousandths;
    if (chance > 0) chances[game.map().name(city)] = chance;
  }
  return chances;
}

}  // namespace

std::string Pandemic::view_text(const View& view) const {
  const Board& board = view.board;
  std::string text = fmt::format(
      "Turn {}. Outbreaks {} of {}. Epidemics {} of {}. Infection rate {}{}.\nPlayer deck: {} "
      "cards",
      board.turn, board.outbreaks, variant_.outbreak_limit, board.epidemics, variant_.epidemics,
      variant_.infection_rate(board.epidemics), board.quiet_night ? " (a quiet night is due)" : "",
      board.deck_size);
  if (const EpidemicWindow window = epidemic_window(board); window.cards > 0) {
    text += fmt::format("; the next epidemic is among cards {} to {}", window.safe + 1,
                        window.safe + window.cards);
  }
  text += '\n';
  for (const Color color : map_.colors()) text += disease_text(*this, board, color);
  text += fmt::format("Stations: {}\n", spaced(names_of(map_, board.stations)));
  for (const Seat seat : all_seats()) text += player_text(map_, board, seat);
  text +=
      fmt::format("Player discards: {}\nInfection discards: {}\nInfection deck, from the top:",
                  spaced(card_names(map_, discarded_cities(map_, board), board.discarded_events)),
                  spaced(names_of(map_, board.infection_discards)));
  for (int pile = view.piles.count - 1; pile > 0; --pile) {
    text += fmt::format(" [{}]", spaced(names_of(map_, view.piles.from_bottom[pile])));
  }
  return text + fmt::format(" [{} {}]\n{}\n", view.piles.from_bottom[0].size(),
                            view.piles.count > 1 ? "others" : "cards",
                            situation_text(*this, board));
}

Json Pandemic::view_json(const View& view) const {
  const Board& board = view.board;
  Json players = Json::array();
  for (const Seat seat : all_seats()) {
    players.push_back({{"role", kRoleNames[board.roles[seat]]},
                       {"power", kRoleRules[board.roles[seat]].summary},
                       {"cure_cards", board.cards_for_cure(seat)},
                       {"city", map_.name(board.pawns[seat])},
                       {"hand", card_names(map_, board.hands[seat], board.events[seat])},
                       {"stored", names_of(map_, board.events_held(seat) - board.events[seat])}});
  }
  Json cubes = Json::object();
  Json supply = Json::object();
  for (const Color color : map_.colors()) {
    const Disease& disease = board.diseases[color];
    for (const City city : disease.infected())
      cubes[map_.name(city)][map_.name(color)] = disease.cubes(city);
    supply[map_.name(color)] = variant_.cubes - disease.total();
  }
  Json piles = Json::array();
  for (int pile = view.piles.count - 1; pile >= 0; --pile) {
    piles.push_back(names_of(map_, view.piles.from_bottom[pile]));
  }
  const EpidemicWindow window = epidemic_window(board);
  const bool moving = board.choice == Choice::kDispatch || board.choice == Choice::kDestination;
  return {
      {"turn", board.turn},
      {"current", board.current},
      {"stage", kStageNames[board.stage]},
      {"choice", kChoiceNames[board.choice]},
      {"mover", moving ? Json(board.mover) : Json()},
      {"pending", names_of(map_, board.pending)},
      {"ending", board.over() ? Json(kEndingNames[board.ending]) : Json()},
      {"actions_left", board.actions_left},
      {"expert_has_flown", board.expert_has_flown},
      {"players", players},
      {"stations", names_of(map_, board.stations)},
      {"cubes", cubes},
      {"supply", supply},
      {"cured", names_of(map_, board.cured)},
      {"eradicated", names_of(map_, board.eradicated)},
      {"outbreaks", board.outbreaks},
      {"epidemics", board.epidemics},
      {"epidemics_in_all", variant_.epidemics},
      {"epidemics_waiting", board.epidemics_waiting},
      {"epidemic_window", {{"safe", window.safe}, {"cards", window.cards}}},
      {"deck_size", board.deck_size},
      {"undrawn", card_names(map_, board.undrawn, board.undrawn_events)},
      {"player_discards", card_names(map_, discarded_cities(map_, board), board.discarded_events)},
      {"infection_rate", variant_.infection_rate(board.epidemics)},
      {"infections_left", board.infections_left},
      {"quiet_night", board.quiet_night},
      {"infection_piles", piles},
      {"infection_discards", names_of(map_, board.infection_discards)},
      {"infection_chances", infection_chances(*this, view)},
      {"numbers", numbers_json(variant_)},
      {"map", map_json(map_)},
  };
}

}  // namespace kibitz::pandemic
