#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/options.hpp"
#include "games/pandemic/rules/map.hpp"

// The fixed numbers of the game, and what its options may change.

namespace kibitz::pandemic {

inline constexpr int kMaxPlayers = 5;
inline constexpr int kMaxEpidemics = 10;
inline constexpr int kActionsPerTurn = 4;
inline constexpr int kCardsPerDraw = 2;
inline constexpr int kHandLimit = 7;
inline constexpr int kCardsForCure = 5;
inline constexpr int kMaxStations = 6;
inline constexpr int kMaxCubesInCity = 3;
inline constexpr int kLosingOutbreaks = 8;
inline constexpr int kForecastCards = 6;

constexpr int infection_rate(int epidemics) {
  if (epidemics < 3) return 2;
  return epidemics < 5 ? 3 : 4;
}

enum class Role : std::uint8_t {
  kContingencyPlanner,
  kDispatcher,
  kMedic,
  kOperationsExpert,
  kQuarantineSpecialist,
  kResearcher,
  kScientist,
};
inline constexpr Table<Role, std::string_view, 7> kRoleNames = {
    {"contingency_planner", "dispatcher", "medic", "operations_expert", "quarantine_specialist",
     "researcher", "scientist"}};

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

  int players;
  int epidemics;
  int cubes;
  City start;
  Events events;
  bool may_pass;
  // The roles of the first seats, and those that the other seats draw from.
  std::vector<Role> fixed_roles;
  std::vector<Role> role_pool;
  int cards_dealt;
  // The player deck is a stack of piles with one epidemic each. Pile k, counted from the top, lies
  // between the deck sizes pile_tops[k] and pile_tops[k + 1].
  std::array<int, kMaxEpidemics + 1> pile_tops{};
};

}  // namespace kibitz::pandemic
