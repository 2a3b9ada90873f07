#include "games/pandemic/agents/network/network.hpp"

#include <span>
#include <type_traits>

#include "nn/packed_file.hpp"
#include "pandemic_weights.hpp"

namespace kibitz::pandemic {
namespace {

// Version 1 has no home map, and lacks the last tables of facts. Their rows stay 0.
constexpr PackedFormat kWeightsFormat{"kibitz pandemic weights", 2};

template <class Net, class Archive>
void pass_weights(Net& network, Archive& archive, int rows) {
  archive.span(std::span(network.rows).first(rows));
  archive(network.biases);
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    for (int input = 0; input < Network::kPooled; ++input) {
      archive(network.weight(unit, input));
    }
  }
  archive(network.second_biases);
  archive(network.outputs);
  archive(network.output_biases);
}

// Calls visit(by number, by type) with the two rows of each fact that names a city or a colour.
template <class Visit>
void for_each_place_fact(const Map& map, Visit visit) {
  const PlaceFacts own = PlaceFacts::by_number(map);
  const PlaceFacts types = PlaceFacts::by_type(map);
  for (const City city : map.cities()) {
    for (const int which : {0, 1}) {
      visit(own.cities[city].infected[which], types.cities[city].infected[which]);
      visit(own.cities[city].card[which], types.cities[city].card[which]);
    }
    visit(own.cities[city].pawn, types.cities[city].pawn);
    visit(own.cities[city].station, types.cities[city].station);
  }
  for (const Color color : map.colors()) {
    visit(own.colors[color].cards, types.colors[color].cards);
    visit(own.colors[color].cubes, types.colors[color].cubes);
  }
}

const FactTable& table_of(Fact fact) {
  const FactTable* table = kFacts.all.data();
  while (table->first_row + table->cells() <= fact) ++table;
  return *table;
}

// Each type of city starts as the mean of the cities of `map` that are of that type, drawn towards
// the mean of them all. Types that the map lacks get the latter.
void average_into_types(Network& network, const Map& map) {
  struct Sum {
    std::array<float, Network::kWidth> total{};
    float count = 0;
  };
  std::vector<Sum> of_type(kFacts.rows);
  std::vector<Sum> of_table(kFacts.rows);
  for_each_place_fact(map, [&](Fact own, Fact type) {
    for (Sum* sum : {&of_type[type], &of_table[table_of(type).first_row]}) {
      for (int i = 0; i < Network::kWidth; ++i) sum->total[i] += network.rows[own][i];
      ++sum->count;
    }
  });
  for (int row = kFacts.version_1_rows; row < kFacts.rows; ++row) {
    const Sum& all = of_table[table_of(row).first_row];
    for (int i = 0; all.count > 0 && i < Network::kWidth; ++i) {
      const float mean =
          (of_type[row].total[i] + all.total[i] / all.count) / (of_type[row].count + 1);
      network.rows[row][i] = nn::to_fixed_point(mean, 1);
    }
  }
}

}  // namespace

Network Network::from_bytes(std::string_view bytes) {
  Network network;
  Unpacker unpacker(kWeightsFormat, bytes);
  network.trained_on.load(unpacker);
  if (unpacker.version() > 1) unpacker(network.home);
  pass_weights(network, unpacker, unpacker.version() > 1 ? kFacts.rows : kFacts.version_1_rows);
  unpacker.finish();
  return network;
}

const Network& Network::shipped() {
  static const Network network = from_bytes(pandemic_weights());
  return network;
}

std::string Network::bytes() const {
  Packer packer(kWeightsFormat);
  trained_on.save(packer);
  packer(home);
  pass_weights(*this, packer, kFacts.rows);
  return packer.finish();
}

void Network::move_home(const Map& map) {
  // Version 1 knows no types. It does not hold its map either, which most often was the world.
  const bool at_home = !home.known() && trained_on.has_met(map);
  if (!home.known()) average_into_types(*this, at_home ? map : Map::world());
  if (!at_home) for_each_place_fact(map, [&](Fact own, Fact type) { rows[own] = rows[type]; });
  home = HomeMap::of(map);
}

}  // namespace kibitz::pandemic
