#include "games/pandemic/rules/map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/pandemic/text/map_check.hpp"

namespace kibitz::pandemic {

Map::Map(std::vector<CityFacts> facts, std::string_view first_city) : facts_(std::move(facts)) {
  require_playable(facts_);
  name_cities();
  name_colors();
  link_cities();
  usual_start_ = city_named(find_name("atlanta", city_names_) ? "atlanta" : first_city);
  measure_distances();
}

void Map::name_cities() {
  std::ranges::stable_sort(facts_, {},
                           [](const CityFacts& city) { return normal_name(city.label); });
  cities_ = Cities::below(static_cast<int>(facts_.size()));
  for (const CityFacts& city : facts_) city_names_.push_back(normal_name(city.label));
}

void Map::name_colors() {
  for (const CityFacts& city : facts_) color_names_.push_back(normal_name(city.color));
  std::ranges::sort(color_names_);
  color_names_.erase(std::unique(color_names_.begin(), color_names_.end()), color_names_.end());
  colors_ = Colors::below(static_cast<int>(color_names_.size()));
  for (const City city : cities_) {
    color_[city] = color_named(facts(city).color);
    cities_of_[color_[city]].insert(city);
  }
}

void Map::link_cities() {
  for (const City city : cities_) {
    for (const std::string& link : facts(city).links) neighbors_[city].insert(city_named(link));
  }
}

void Map::measure_distances() {
  for (const City from : cities_) {
    Cities reached = Cities::of(from);
    Cities edge = reached;
    for (std::uint8_t steps = 0; edge.any(); ++steps) {
      Cities next;
      for (const City city : edge) {
        distances_[from][city] = steps;
        next |= neighbors_[city];
      }
      edge = next - reached;
      reached |= next;
    }
  }
}

City Map::city_named(std::string_view name) const {
  if (const auto found = find_name(name, city_names_)) return static_cast<City>(*found);
  throw InputError(
      fmt::format("the map has no city {}{}", in_quotes(name), did_you_mean(name, city_names_)));
}

Color Map::color_named(std::string_view name) const {
  return static_cast<Color>(require_name("colour", name, color_names_));
}

}  // namespace kibitz::pandemic
