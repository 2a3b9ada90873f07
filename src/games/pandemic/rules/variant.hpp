#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/options.hpp"
#include "games/pandemic/rules/map.hpp"
#include "games/pandemic/rules/roles.hpp"

// The numbers of the game, and what its options make of them.

namespace kibitz::pandemic {

// No option changes these, or goes beyond them.
inline constexpr int kMaxPlayers = 5;
inline constexpr int kMaxEpidemics = 10;
inline constexpr int kMaxActions = 10;
inline constexpr int kMaxHandLimit = 16;
inline constexpr int kMaxCureCards = 10;
inline constexpr int kCardsPerDraw = 2;
inline constexpr int kMaxCubesInCity = 3;
inline constexpr int kForecastCards = 6;

// The defaults of the options. To follow the game that is being played, read its Variant.
inline constexpr int kActionsPerTurn = 4;
inline constexpr int kHandLimit = 7;
inline constexpr int kCardsForCure = 5;
inline constexpr int kMaxStations = 6;
inline constexpr int kLosingOutbreaks = 8;

constexpr int infection_rate(int epidemics) {
  if (epidemics < 3) return 2;
  return epidemics < 5 ? 3 : 4;
}

enum class Event : std::uint8_t {
  kAirlift,
  kForecast,
  kGovernmentGrant,
  kOneQuietNight,
  kResilientPopulation,
};
using Events = BitSet<Event, std::uint8_t>;
inline constexpr int kEventCount = 5;
inline constexpr Table<Event, std::string_view, kEventCount> kEventNames = {
    {"airlift", "forecast", "government_grant", "one_quiet_night", "resilient_population"}};

struct Variant {
  // Throws InputError for options that do not fit together or do not fit the map.
  Variant(const Options& options, const Map& map);

  [[nodiscard]] int infection_rate(int epidemics_drawn) const {
    return infection_rates[std::min(epidemics_drawn, kMaxEpidemics)];
  }

  int players;
  int epidemics;
  int cubes;
  int actions;
  int hand_limit;
  int cure_cards;
  // The outbreak that loses the game.
  int outbreak_limit;
  int stations;
  bool eradication;
  // By the number of epidemics so far.
  std::array<int, kMaxEpidemics + 1> infection_rates{};
  // The cubes that each of the first infection cards brings.
  std::vector<int> start_cubes;
  City start;
  Events events;
  bool may_pass;
  // The roles of the first seats, and those that the other seats draw from.
  std::vector<Role> fixed_roles;
  std::vector<Role> role_pool;
  int cards_dealt;
  // The player deck is a stack of piles with one epidemic each. Pile k, counted from the top, lies
  // between the deck sizes pile_tops[k] and pile_tops[k + 1]. With no epidemics, it is one pile.
  std::array<int, kMaxEpidemics + 1> pile_tops{};
};

}  // namespace kibitz::pandemic
