#include "games/pandemic/training/generated_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "games/pandemic/agents/network/trained_on.hpp"

namespace kibitz::pandemic {
namespace {

constexpr double kOnTheWorld = 0.2;
constexpr double kWorldRewired = 0.6;
constexpr int kMostRewiredLinks = 8;
constexpr double kDefaultNumbersOnOtherMaps = 0.5;
// Where the numbers vary: the chance that each one does.
constexpr double kNumberVaries = 0.3;
constexpr double kPaindemicRules = 0.4;
constexpr std::array kPlayerCounts = {1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5};
constexpr std::array kEpidemicCounts = {0, 1, 2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 7, 7};
constexpr std::array kRateTracks = {"1+2+2+3+3+4", "2+2+3+3+4+4+5", "3+3+3+4+4+5", "2",
                                    "3",           "2+3+4"};
constexpr std::array kStartCubes = {"3+2+1", "3+3+2+2+1+1", "3+3+3+3+2+2+2+2+1+1+1+1",
                                    "2+2+2+1+1+1"};
constexpr GeneratedRange kCitiesOfColor{8, 16};
// In tenths. The world has 39.
constexpr GeneratedRange kLinksOfCity{26, 48};
constexpr int kMostLongLinks = 5;
// In the units of the cities' places.
constexpr int kMapHeight = 1000;

int draw_from(GeneratedRange range, Rng& rng) {
  return range.least + static_cast<int>(rng.below(range.most - range.least + 1));
}

void link(std::vector<CityFacts>& cities, std::size_t a, std::size_t b) {
  if (a == b) return;
  cities[a].links.push_back(cities[b].label);
  cities[b].links.push_back(cities[a].label);
}

// Kruskal's tree joins all, and the shortest of the other links are added to it. Lengths are
// blurred, so that some cities become hubs and some dead ends.
void link_near_cities(std::vector<CityFacts>& cities, std::span<const std::pair<int, int>> places,
                      Rng& rng) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < cities.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const int across = places[a].first - places[b].first;
      const int down = places[a].second - places[b].second;
      pairs.emplace_back((across * across + down * down) * (1 + rng.unit()), a, b);
    }
  }
  std::ranges::sort(pairs);
  std::vector<std::size_t> island(cities.size());
  std::iota(island.begin(), island.end(), 0);
  const int count = static_cast<int>(cities.size());
  int spare_links = count * draw_from(kLinksOfCity, rng) / 20 - count;
  for (const auto& [length, a, b] : pairs) {
    if (island[a] == island[b] && spare_links-- <= 0) continue;
    std::ranges::replace(island, std::size_t{island[a]}, std::size_t{island[b]});
    link(cities, a, b);
  }
}

void add_long_links(std::vector<CityFacts>& cities, int count, Rng& rng) {
  for (int i = 0; i < count; ++i) {
    const std::size_t from = rng.below(cities.size());
    link(cities, from, rng.below(cities.size()));
  }
}

Map random_map(Rng& rng) {
  const int colors = draw_from(generated::kColors, rng);
  const int each =
      draw_from({kCitiesOfColor.least, std::min(kCitiesOfColor.most, kMaxCities / colors)}, rng);
  const int count = std::min(kMaxCities, colors * each + (rng.below(4) == 0 ? colors / 2 : 0));
  // Points on a shaken grid, column by column, so that a run of them is a region.
  const int rows = draw_from({3, 6}, rng);
  const int cell = kMapHeight / rows;
  std::vector<std::pair<int, int>> places;
  std::vector<CityFacts> cities;
  // With an even number of colours, half the maps have a northern and a southern row of regions.
  const int bands = colors % 2 == 0 && rng.below(2) == 0 ? 2 : 1;
  for (int city = 0; city < count; ++city) {
    const int band = city * bands / count;
    const int in_band = city - (band * count + bands - 1) / bands;
    const int height = (rows + bands - 1) / bands;
    const int across = in_band / height * cell + draw_from({0, cell}, rng);
    places.emplace_back(across,
                        (band * height + in_band % height) * cell + draw_from({0, cell}, rng));
    cities.push_back({fmt::format("c{:02}", city), fmt::format("k{}", city * colors / count),
                      static_cast<std::int64_t>(rng.below(kMapHeight))});
  }
  link_near_cities(cities, places, rng);
  add_long_links(cities, draw_from({0, kMostLongLinks}, rng), rng);
  const std::string start = rng.pick(cities).label;
  return {std::move(cities), start};
}

Map rewired_world(Rng& rng) {
  static const Map world = Map::world();
  if (rng.unit() >= kWorldRewired) return world;
  std::vector<CityFacts> cities;
  for (const City city : world.cities()) cities.push_back(world.facts(city));
  add_long_links(cities, draw_from({1, kMostRewiredLinks}, rng), rng);
  return {std::move(cities), world.name(world.usual_start())};
}

void vary_numbers(const Map& map, Settings& settings, Rng& rng) {
  const auto maybe = [&](const char* name, const std::string& value) {
    if (rng.unit() < kNumberVaries) settings.push_back({name, value});
  };
  const auto maybe_number = [&](const char* name, GeneratedRange range) {
    maybe(name, std::to_string(draw_from(range, rng)));
  };
  // A cure of more than half a colour's cards is hardly ever found.
  const int most_for_cure =
      std::min(generated::kCureCards.most, map.cities().size() / map.colors().size() / 2);
  maybe_number("cure_cards", {generated::kCureCards.least, most_for_cure});
  maybe_number(
      "hand_limit",
      {most_for_cure == generated::kCureCards.most ? most_for_cure : generated::kHandLimit.least,
       generated::kHandLimit.most});
  maybe_number("actions", generated::kActions);
  maybe_number("cubes", generated::kCubes);
  maybe_number("outbreak_limit", generated::kOutbreakLimit);
  maybe_number("stations", generated::kStations);
  maybe_number("start_cards", {1, 4});
  maybe("infection_rates", rng.pick(kRateTracks));
  maybe("start_cubes", rng.pick(kStartCubes));
  maybe("eradication", "false");
}

}  // namespace

Pandemic generated_game(std::uint64_t seed) {
  // A small deck has no room for many epidemics, or for many hands.
  constexpr int kCitiesPerEpidemic = 6;
  constexpr int kCitiesPerPlayer = 8;
  Rng rng(seed);
  const bool on_the_world = rng.unit() < kOnTheWorld;
  Map map = on_the_world ? rewired_world(rng) : random_map(rng);
  const int cities = map.cities().size();
  const int players = std::min(rng.pick(kPlayerCounts), cities / kCitiesPerPlayer);
  const int epidemics = std::min(rng.pick(kEpidemicCounts), cities / kCitiesPerEpidemic);
  Settings settings = {{"players", std::to_string(players)},
                       {"epidemics", std::to_string(epidemics)}};
  if (rng.unit() < kPaindemicRules && players < kMaxPlayers) {
    settings.insert(settings.end(), {{"rules", "paindemic"}, {"events", "none"}});
  }
  if (on_the_world || rng.unit() >= kDefaultNumbersOnOtherMaps) vary_numbers(map, settings, rng);
  return {std::move(map), Options(Pandemic::options(), settings)};
}

}  // namespace kibitz::pandemic
