#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/pandemic/pandemic.hpp"
#include "nn/packed_file.hpp"

namespace kibitz::pandemic {

// The games that a network was trained on, so that an agent can say when it is out of its depth.
class TrainedOn {
 public:
  void add(const Pandemic& game);
  // For the games of training/generated_games.hpp.
  void add_generated() { generated_ = 1; }
  // Whether it has met this map under these names.
  [[nodiscard]] bool has_met(const Map& map) const;
  // What about `game` is new to the network, as in "this map"; empty if nothing is.
  // `at_home` says that the map is the home map, perhaps under other names.
  [[nodiscard]] std::string gap(const Pandemic& game, bool at_home = false) const;

  void save(Packer& packer) const;
  void load(Unpacker& unpacker);

 private:
  // Digests.
  std::vector<std::uint64_t> maps_;
  std::vector<std::uint64_t> numbers_;
  // Bit n stands for n players, for n epidemics, and for the role or event of that number.
  std::uint64_t players_ = 0;
  std::uint64_t epidemics_ = 0;
  std::uint64_t roles_ = 0;
  std::uint64_t events_ = 0;
  std::uint64_t generated_ = 0;
};

// The ends of what generated games hold.
struct GeneratedRange {
  int least;
  int most;

  [[nodiscard]] constexpr bool holds(int value) const { return value >= least && value <= most; }
};
namespace generated {
inline constexpr GeneratedRange kColors{3, 6};
inline constexpr GeneratedRange kCities{24, 64};
inline constexpr GeneratedRange kEpidemics{0, 7};
inline constexpr GeneratedRange kCubes{14, 32};
inline constexpr GeneratedRange kActions{3, 6};
inline constexpr GeneratedRange kHandLimit{5, 10};
inline constexpr GeneratedRange kCureCards{3, 6};
inline constexpr GeneratedRange kOutbreakLimit{4, 12};
inline constexpr GeneratedRange kStations{2, 8};
inline constexpr GeneratedRange kInfectionRate{1, 5};
}  // namespace generated

}  // namespace kibitz::pandemic
