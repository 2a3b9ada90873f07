#pragma once

#include <array>
#include <cstdint>

#include "games/pandemic/agents/network/inputs.hpp"

namespace kibitz::pandemic {

// The one map whose cities and colours a network knows one by one. Each is known by a digest of
// its place among the links and colours, so its name does not matter.
struct HomeMap {
  static HomeMap of(const Map& map);

  // False for weights of version 1, which take every map for their own, city by number.
  [[nodiscard]] bool known() const { return cities[0] != 0; }
  // Whether the map is this one, under any names.
  [[nodiscard]] bool is(const Map& map) const;

  // 0 after the last.
  std::array<std::uint64_t, kMaxCities> cities{};
  std::array<std::uint64_t, kMaxColors> colors{};
};

// The facts that name a city or a colour, for one map.
struct PlaceFacts {
  // The rows of the home map if `map` is that, and else by_type.
  static PlaceFacts of(const Map& map, const HomeMap& home);
  static PlaceFacts by_number(const Map& map);
  // A city is known by its links and by how remote it is, and all colours are alike.
  static PlaceFacts by_type(const Map& map);

  struct OfCity {
    // With two cubes, and with three.
    std::array<Fact, 2> infected;
    // Loose, and being collected.
    std::array<Fact, 2> card;
    Fact pawn;
    Fact station;
  };
  struct OfColor {
    Fact cards;
    Fact cubes;
  };

  ByCity<OfCity> cities{};
  ByColor<OfColor> colors{};
};

// The mean number of drives between two cities.
float mean_distance(const Map& map);

}  // namespace kibitz::pandemic
