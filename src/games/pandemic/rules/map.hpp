#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bits.hpp"

namespace kibitz::pandemic {

inline constexpr int kMaxCities = 64;
inline constexpr int kMaxColors = 6;

// Cities and colours are numbered in the alphabetical order of their names.
enum class City : std::uint8_t {};
enum class Color : std::uint8_t {};
using Cities = BitSet<City>;
using Colors = BitSet<Color, std::uint8_t>;

// An array indexed by an enumeration.
template <class Key, class T, std::size_t Size>
struct Table : std::array<T, Size> {
  constexpr T& operator[](Key key) {
    return std::array<T, Size>::operator[](static_cast<std::size_t>(key));
  }
  constexpr const T& operator[](Key key) const {
    return std::array<T, Size>::operator[](static_cast<std::size_t>(key));
  }
};
template <class T>
using ByCity = Table<City, T, kMaxCities>;
template <class T>
using ByColor = Table<Color, T, kMaxColors>;

struct Coordinates {
  double lat;
  double lon;
};

// A city as a map file describes it.
struct CityFacts {
  std::string label;
  std::string color;
  std::int64_t population = 0;
  std::vector<std::string> links{};
  std::optional<Coordinates> place{};
};

class Map {
 public:
  // Throws InputError, naming the city, for a map that cannot be played.
  Map(std::vector<CityFacts> facts, std::string_view first_city);

  static Map world();
  static Map from_json(std::string_view text);

  [[nodiscard]] Cities cities() const { return cities_; }
  [[nodiscard]] Colors colors() const { return colors_; }
  [[nodiscard]] Cities cities_of(Color color) const { return cities_of_[color]; }
  [[nodiscard]] Color color(City city) const { return color_[city]; }
  [[nodiscard]] Cities neighbors(City city) const { return neighbors_[city]; }
  // The number of drives between two cities.
  [[nodiscard]] int distance(City from, City to) const { return distances_[from][to]; }
  [[nodiscard]] const ByCity<std::uint8_t>& distances(City from) const { return distances_[from]; }

  // As moves spell them: "sao_paulo".
  [[nodiscard]] const std::string& name(City city) const {
    return city_names_[static_cast<std::size_t>(city)];
  }
  [[nodiscard]] const std::string& name(Color color) const {
    return color_names_[static_cast<std::size_t>(color)];
  }
  [[nodiscard]] const CityFacts& facts(City city) const {
    return facts_[static_cast<std::size_t>(city)];
  }
  // Atlanta if the map has it, else the first city of its file.
  [[nodiscard]] City usual_start() const { return usual_start_; }

  // These accept any case, accents and spacing, and throw InputError.
  [[nodiscard]] City city_named(std::string_view name) const;
  [[nodiscard]] Color color_named(std::string_view name) const;

 private:
  void name_cities();
  void name_colors();
  void link_cities();
  void measure_distances();

  Cities cities_;
  Colors colors_;
  ByColor<Cities> cities_of_{};
  ByCity<Color> color_{};
  ByCity<Cities> neighbors_{};
  ByCity<ByCity<std::uint8_t>> distances_{};
  City usual_start_{};
  std::vector<CityFacts> facts_;
  std::vector<std::string> city_names_;
  std::vector<std::string> color_names_;
};

}  // namespace kibitz::pandemic
