#include "games/pandemic/agents/network/trained_on.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace kibitz::pandemic {
namespace {

std::uint64_t map_digest(const Map& map) {
  std::uint64_t digest = 1;
  for (const City city : map.cities()) {
    digest = derive_seed(digest, map.neighbors(city).word());
    digest = derive_seed(digest, static_cast<std::uint64_t>(map.color(city)));
  }
  return digest;
}

// With the default numbers this is the number of cubes, which is what version 1 stored. The cubes
// and cards at the start do not count, since every game passes through such boards.
std::uint64_t numbers_digest(const Variant& variant) {
  std::uint64_t digest = variant.cubes;
  std::uint64_t place = 0;
  const auto add = [&](int value, int usual) {
    ++place;
    if (value != usual) digest = derive_seed(digest, place << 8 | value);
  };
  add(variant.actions, kActionsPerTurn);
  add(variant.hand_limit, kHandLimit);
  add(variant.cure_cards, kCardsForCure);
  add(variant.outbreak_limit, kLosingOutbreaks);
  add(variant.stations, kMaxStations);
  add(variant.eradication ? 1 : 0, 1);
  for (int drawn = 0; drawn <= kMaxEpidemics; ++drawn) {
    add(variant.infection_rate(drawn), infection_rate(drawn));
  }
  return digest;
}

std::uint64_t possible_roles(const Variant& variant) {
  BitSet<Role> roles;
  for (const Role role : variant.fixed_roles) roles.insert(role);
  if (roles.size() < variant.players) {
    for (const Role role : variant.role_pool) roles.insert(role);
  }
  return roles.word();
}

bool like_a_generated_map(const Map& map) {
  return generated::kColors.holds(map.colors().size()) &&
         generated::kCities.holds(map.cities().size());
}

bool like_generated_numbers(const Variant& variant) {
  return generated::kCubes.holds(variant.cubes) && generated::kActions.holds(variant.actions) &&
         generated::kHandLimit.holds(variant.hand_limit) &&
         generated::kCureCards.holds(variant.cure_cards) &&
         generated::kOutbreakLimit.holds(variant.outbreak_limit) &&
         generated::kStations.holds(variant.stations) &&
         std::ranges::all_of(variant.infection_rates,
                             [](int rate) { return generated::kInfectionRate.holds(rate); });
}

bool lists(const std::vector<std::uint64_t>& digests, std::uint64_t digest) {
  return std::ranges::find(digests, digest) != digests.end();
}

}  // namespace

void TrainedOn::add(const Pandemic& game) {
  const Variant& variant = game.variant();
  if (!has_met(game.map())) maps_.push_back(map_digest(game.map()));
  if (!lists(numbers_, numbers_digest(variant))) numbers_.push_back(numbers_digest(variant));
  players_ |= BitSet<int>::of(variant.players).word();
  epidemics_ |= BitSet<int>::of(variant.epidemics).word();
  roles_ |= possible_roles(variant);
  events_ |= variant.events.word();
}

bool TrainedOn::has_met(const Map& map) const { return lists(maps_, map_digest(map)); }

std::string TrainedOn::gap(const Pandemic& game, bool at_home) const {
  const Variant& variant = game.variant();
  const bool varied = generated_ != 0;
  if (!at_home && !has_met(game.map()) && !(varied && like_a_generated_map(game.map())))
    return "this map";
  if (!lists(numbers_, numbers_digest(variant)) && !(varied && like_generated_numbers(variant))) {
    return "these numbers";
  }
  if (!BitSet<int>::from_word(epidemics_).contains(variant.epidemics) &&
      !(varied && generated::kEpidemics.holds(variant.epidemics))) {
    return fmt::format("{} epidemics", variant.epidemics);
  }
  if (varied) return "";
  if (!BitSet<int>::from_word(players_).contains(variant.players)) {
    return variant.players == 1 ? "one player" : fmt::format("{} players", variant.players);
  }
  if ((possible_roles(variant) & ~roles_) != 0) return "these roles";
  return (variant.events.word() & ~events_) != 0 ? "these events" : "";
}

void TrainedOn::save(Packer& packer) const {
  packer.list(maps_);
  packer.list(numbers_);
  packer(std::array{players_, epidemics_, roles_, events_, generated_});
}

void TrainedOn::load(Unpacker& unpacker) {
  if (unpacker.version() == 1) {
    maps_ = numbers_ = {0};
    for (auto* field : {maps_.data(), &players_, &epidemics_, numbers_.data(), &roles_, &events_}) {
      unpacker(*field);
    }
    return;
  }
  maps_ = unpacker.list<std::vector<std::uint64_t>>();
  numbers_ = unpacker.list<std::vector<std::uint64_t>>();
  for (auto* field : {&players_, &epidemics_, &roles_, &events_, &generated_}) unpacker(*field);
}

}  // namespace kibitz::pandemic
