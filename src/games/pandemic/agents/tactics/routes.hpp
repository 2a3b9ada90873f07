#pragma once

#include <algorithm>
#include <cstdint>

#include "games/pandemic/rules/map.hpp"

namespace kibitz::pandemic {

// Distances by road and shuttle: the travel that costs no card.
class Routes {
 public:
  Routes(const Map& map, Cities stations) : map_(&map), stations_(stations) {
    to_station_.fill(kMaxCities);
    for (const City station : stations) {
      const ByCity<std::uint8_t> drives = map.distances(station);
      std::transform(drives.begin(), drives.end(), to_station_.begin(), to_station_.begin(),
                     [](std::uint8_t a, std::uint8_t b) { return std::min(a, b); });
    }
  }

  [[nodiscard]] Cities stations() const { return stations_; }
  [[nodiscard]] int to_station(City city) const { return to_station_[city]; }
  [[nodiscard]] const ByCity<std::uint8_t>& to_stations() const { return to_station_; }
  [[nodiscard]] int distance(City from, City to) const {
    return std::min(map_->distance(from, to), to_station_[from] + 1 + to_station_[to]);
  }
  // To every city at once, with anything beyond `limit` counted as `limit`.
  void distances(City from, std::uint8_t limit, ByCity<std::uint8_t>& steps) const {
    const std::uint8_t* drives = map_->distances(from).data();
    const std::uint8_t* from_station = to_station_.data();
    const auto to_shuttle = static_cast<std::uint8_t>(to_station_[from] + 1);
    std::uint8_t* __restrict out = steps.data();
    for (int city = 0; city < kMaxCities; ++city) {
      const auto shuttling = static_cast<std::uint8_t>(to_shuttle + from_station[city]);
      out[city] = std::min(std::min(drives[city], shuttling), limit);
    }
  }

 private:
  const Map* map_;
  Cities stations_;
  ByCity<std::uint8_t> to_station_;
};

}  // namespace kibitz::pandemic
