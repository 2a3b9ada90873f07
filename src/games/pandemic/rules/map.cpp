#include "games/pandemic/rules/map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/pandemic/rules/variant.hpp"

namespace kibitz::pandemic {
namespace {

// Nine cities are infected at the start, and an epidemic needs one more.
constexpr std::size_t kMinCities = 10;
constexpr std::size_t kLongestName = 64;

std::string checked_name(std::string_view what, const std::string& label) {
  std::string name = normal_name(label);
  if (name.empty() || label.size() > kLongestName || printable(label) != label) {
    throw InputError(fmt::format("{} cannot name a {}: use letters or digits, in at most {} bytes",
                                 in_quotes(label), what, kLongestName));
  }
  return name;
}

}  // namespace

Map::Map(std::vector<CityFacts> facts, std::string_view first_city) : facts_(std::move(facts)) {
  if (facts_.size() < kMinCities || facts_.size() > kMaxCities) {
    throw InputError(fmt::format("the map is too {}: it has {} cities and needs {} to {}",
                                 facts_.size() < kMinCities ? "small" : "large", facts_.size(),
                                 kMinCities, kMaxCities));
  }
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
  for (const CityFacts& city : facts_) {
    std::string name = checked_name("city", city.label);
    if (!city_names_.empty() && city_names_.back() == name) {
      throw InputError(fmt::format("two cities are called {}; give each its own name", name));
    }
    if (std::ranges::count(kEventNames, name) > 0 || name == "epidemic") {
      throw InputError(fmt::format("a city cannot be called {}, which names another card", name));
    }
    city_names_.push_back(std::move(name));
  }
}

void Map::name_colors() {
  for (const CityFacts& city : facts_) color_names_.push_back(checked_name("colour", city.color));
  std::ranges::sort(color_names_);
  color_names_.erase(std::unique(color_names_.begin(), color_names_.end()), color_names_.end());
  if (color_names_.size() > kMaxColors) {
    throw InputError(fmt::format("the map has {} colours ({}); the limit is {}",
                                 color_names_.size(), fmt::join(color_names_, ", "), kMaxColors));
  }
  colors_ = Colors::below(static_cast<int>(color_names_.size()));
  for (const City city : cities_) {
    color_[city] = color_named(facts(city).color);
    cities_of_[color_[city]].insert(city);
  }
}

void Map::link_cities() {
  for (const City city : cities_) {
    for (const std::string& link : facts(city).links) {
      const auto other = find_name(link, city_names_);
      if (!other) {
        throw InputError(fmt::format("{} connects to {}, which is not on the map{}", name(city),
                                     in_quotes(link), did_you_mean(link, city_names_)));
      }
      neighbors_[city].insert(static_cast<City>(*other));
    }
    if (neighbors_[city].contains(city)) {
      throw InputError(fmt::format("{} connects to itself; list only other cities", name(city)));
    }
  }
  for (const City city : cities_) {
    for (const City other : neighbors_[city]) {
      if (neighbors_[other].contains(city)) continue;
      throw InputError(fmt::format("the link from {0} to {1} is one-way; list {0} under {1} too",
                                   name(city), name(other)));
    }
  }
}

void Map::measure_distances() {
  const auto spread = [this](City from) {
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
    return reached;
  };
  if (const Cities cut_off = cities_ - spread(usual_start_); cut_off.any()) {
    throw InputError(fmt::format("{} cannot be reached from {}; every city needs a route",
                                 name(cut_off.first()), name(usual_start_)));
  }
  for (const City city : cities_) spread(city);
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
