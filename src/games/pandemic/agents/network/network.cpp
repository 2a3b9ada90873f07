#include "games/pandemic/agents/network/network.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "base/error.hpp"
#include "nn/packed_file.hpp"
#include "pandemic_weights.hpp"

namespace kibitz::pandemic {
namespace {

constexpr PackedFormat kWeightsFormat{"kibitz pandemic weights", 1};

// Names and populations do not count: the network knows cities by their numbers.
std::uint64_t map_signature(const Map& map) {
  std::uint64_t signature = 1;
  for (const City city : map.cities()) {
    signature = derive_seed(signature, map.neighbors(city).word());
    signature = derive_seed(signature, static_cast<std::uint64_t>(map.color(city)));
  }
  return signature;
}

TrainedOn trained_on_of(const Pandemic& game) {
  const Variant& variant = game.variant();
  BitSet<Role> roles;
  for (const Role role : variant.fixed_roles) roles.insert(role);
  if (roles.size() < variant.players) {
    for (const Role role : variant.role_pool) roles.insert(role);
  }
  return {map_signature(game.map()),
          BitSet<int>::of(variant.players).word(),
          BitSet<int>::of(variant.epidemics).word(),
          static_cast<std::uint64_t>(variant.cubes),
          roles.word(),
          variant.events.word()};
}

template <class Net, class Archive>
void pass_weights(Net& network, Archive& archive) {
  archive(network.trained_on);
  archive.span(std::span(network.rows));
  archive(network.biases);
  archive(network.second);
  archive(network.second_biases);
  archive(network.outputs);
  archive(network.output_biases);
}

}  // namespace

void TrainedOn::add(const Pandemic& game) {
  const TrainedOn more = trained_on_of(game);
  if (players != 0 && (map != more.map || cubes != more.cubes)) {
    throw InputError("one network learns one map and one number of cubes; train one for each");
  }
  *this = {more.map,   players | more.players, epidemics | more.epidemics,
           more.cubes, roles | more.roles,     events | more.events};
}

std::string TrainedOn::gap(const Pandemic& game) const {
  const TrainedOn wanted = trained_on_of(game);
  const Variant& variant = game.variant();
  if (wanted.map != map) return "this map";
  if (wanted.cubes != cubes) return fmt::format("{} cubes", variant.cubes);
  if ((wanted.players & ~players) != 0) return fmt::format("{} players", variant.players);
  if ((wanted.epidemics & ~epidemics) != 0) return fmt::format("{} epidemics", variant.epidemics);
  if ((wanted.roles & ~roles) != 0) return "these roles";
  return (wanted.events & ~events) != 0 ? "these events" : "";
}

Network Network::from_bytes(std::string_view bytes) {
  Network network;
  Unpacker unpacker(kWeightsFormat, bytes);
  pass_weights(network, unpacker);
  unpacker.finish();
  return network;
}

const Network& Network::shipped() {
  static const Network network = from_bytes(pandemic_weights());
  return network;
}

std::string Network::bytes() const {
  Packer packer(kWeightsFormat);
  pass_weights(*this, packer);
  return packer.finish();
}

}  // namespace kibitz::pandemic
