#pragma once

#include <cstdint>
#include <string_view>

#include "games/pandemic/rules/map.hpp"

// The roles and their powers. The rules and the agents ask for a power, never for a role, so a new
// role that combines known powers needs only its name and a row here.

namespace kibitz::pandemic {

enum class Role : std::uint8_t {
  kContingencyPlanner,
  kDispatcher,
  kMedic,
  kOperationsExpert,
  kQuarantineSpecialist,
  kResearcher,
  kScientist,
};
inline constexpr int kRoleCount = 7;
inline constexpr Table<Role, std::string_view, kRoleCount> kRoleNames = {
    {"contingency_planner", "dispatcher", "medic", "operations_expert", "quarantine_specialist",
     "researcher", "scientist"}};

// A Board remembers who has kStoresEvent, kClearsCubes and kShields, so each of those may belong to
// one seat only.
enum class Power : std::uint8_t {
  kStoresEvent,
  kMovesOthers,
  kClearsCubes,
  kBuildsFree,
  kFliesFromStation,
  kShields,
  kGivesAnyCard,
  kCuresWithFewer,
};
using Powers = BitSet<Power, std::uint8_t>;

struct RoleRules {
  Powers powers;
  // As the board shows it.
  std::string_view summary;
};

inline constexpr Table<Role, RoleRules, kRoleCount> kRoleRules = {{{
    {Powers::of(Power::kStoresEvent), "Can take back a discarded event and use it once more."},
    {Powers::of(Power::kMovesOthers), "Moves any pawn, and can send one straight to another."},
    {Powers::of(Power::kClearsCubes),
     "Treats all cubes of a colour at once, and cured ones for free."},
    {Powers::of(Power::kBuildsFree).with(Power::kFliesFromStation),
     "Builds with no card. Once a turn, any card flies from a station."},
    {Powers::of(Power::kShields), "No cube lands in this pawn's city or next to it."},
    {Powers::of(Power::kGivesAnyCard), "Any of these cards can go to a player in the same city."},
    {Powers::of(Power::kCuresWithFewer), "Cures with one card fewer."},
}}};

constexpr bool has_power(Role role, Power power) { return kRoleRules[role].powers.contains(power); }

// The cards that a role needs where others need `cure_cards`. A cure is never free.
constexpr int cards_for_cure(Role role, int cure_cards) {
  return cure_cards - (has_power(role, Power::kCuresWithFewer) && cure_cards > 1 ? 1 : 0);
}

}  // namespace kibitz::pandemic
