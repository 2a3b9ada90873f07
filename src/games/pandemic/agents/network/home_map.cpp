#include "games/pandemic/agents/network/home_map.hpp"

#include <algorithm>
#include <optional>

#include "core/rng.hpp"

namespace kibitz::pandemic {
namespace {

// Enough for a digest to take in the far side of any likely map.
constexpr int kDigestRounds = 8;
// The borders between classes of remoteness: a city's mean distance, over that of all cities.
constexpr std::array kRemoteness = {0.88F, 0.98F, 1.12F};

// For each of `own`, the place of an equal one in `home`. Equal digests keep their order.
template <std::size_t Size>
std::optional<std::array<int, Size>> places_in(std::array<std::uint64_t, Size> home,
                                               const std::array<std::uint64_t, Size>& own) {
  constexpr std::uint64_t kTaken = 2;  // A digest is odd.
  std::array<int, Size> places{};
  for (std::size_t i = 0; i < Size; ++i) {
    const auto found = std::ranges::find(home, own[i]);
    if (found == home.end()) return {};
    places[i] = static_cast<int>(found - home.begin());
    *found = kTaken;
  }
  return places;
}

PlaceFacts::OfCity known_city(int place) {
  return {{kFacts.city_itself(0, place), kFacts.city_itself(1, place)},
          {kFacts.card_in_hand(0, place), kFacts.card_in_hand(1, place)},
          kFacts.pawn_city(place),
          kFacts.station_city(place)};
}

PlaceFacts::OfColor known_color(int place) {
  return {kFacts.cards_color(place), kFacts.cubes_color(place)};
}

float mean_distance_from(const Map& map, City from) {
  int total = 0;
  for (const City to : map.cities()) total += map.distance(from, to);
  return static_cast<float>(total) / map.cities().size();
}

}  // namespace

// Colour refinement (Weisfeiler and Leman): a digest takes in those of the city's neighbours and of
// its colour, again and again.
HomeMap HomeMap::of(const Map& map) {
  ByCity<std::uint64_t> cities{};
  ByColor<std::uint64_t> colors{};
  for (int round = 0; round < kDigestRounds; ++round) {
    const ByCity<std::uint64_t> before = cities;
    for (const City city : map.cities()) {
      std::uint64_t around = 0;
      for (const City other : map.neighbors(city)) around += before[other];
      cities[city] = derive_seed(before[city] + 2 * colors[map.color(city)], around) | 1;
    }
    for (const Color color : map.colors()) {
      std::uint64_t members = 0;
      for (const City city : map.cities_of(color)) members += cities[city];
      colors[color] = mix_bits(members) | 1;
    }
  }
  return {cities, colors};
}

bool HomeMap::is(const Map& map) const { return places_in(cities, of(map).cities).has_value(); }

PlaceFacts PlaceFacts::of(const Map& map, const HomeMap& home) {
  if (!home.known()) return by_number(map);
  const HomeMap own = HomeMap::of(map);
  const auto cities = places_in(home.cities, own.cities);
  const auto colors = places_in(home.colors, own.colors);
  if (!cities || !colors) return by_type(map);
  PlaceFacts facts;
  for (const City city : map.cities()) facts.cities[city] = known_city((*cities)[number(city)]);
  for (const Color color : map.colors()) {
    facts.colors[color] = known_color((*colors)[number(color)]);
  }
  return facts;
}

PlaceFacts PlaceFacts::by_number(const Map& map) {
  PlaceFacts facts;
  for (const City city : map.cities()) facts.cities[city] = known_city(number(city));
  for (const Color color : map.colors()) facts.colors[color] = known_color(number(color));
  return facts;
}

PlaceFacts PlaceFacts::by_type(const Map& map) {
  const float usual = mean_distance(map);
  PlaceFacts facts;
  for (const City city : map.cities()) {
    const int links = map.neighbors(city).size() - 1;
    const auto remote = static_cast<int>(
        std::ranges::upper_bound(kRemoteness, mean_distance_from(map, city) / usual) -
        kRemoteness.begin());
    facts.cities[city] = {{kFacts.city_type(0, links, remote), kFacts.city_type(1, links, remote)},
                          {kFacts.card_type(0, links, remote), kFacts.card_type(1, links, remote)},
                          kFacts.pawn_city_type(links, remote),
                          kFacts.station_city_type(links, remote)};
  }
  facts.colors.fill({kFacts.cards_of_any_color(0), kFacts.cubes_of_any_color(0)});
  return facts;
}

float mean_distance(const Map& map) {
  int total = 0;
  for (const City from : map.cities()) {
    for (const City to : map.cities()) total += map.distance(from, to);
  }
  return static_cast<float>(total) / static_cast<float>(map.cities().size() * map.cities().size());
}

}  // namespace kibitz::pandemic
