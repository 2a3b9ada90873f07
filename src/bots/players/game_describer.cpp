#include "bots/players/game_describer.hpp"

#include <string>
#include <vector>

#include "base/json.hpp"
#include "core/catalog.hpp"
#include "core/learning/batch_runner.hpp"

namespace kibitz {
namespace {

// The fields of an observation, or why there are none.
Json observation_fields(const Rules& rules) {
  try {
    Json fields = Json::array();
    for (const auto& [name, size] : observation_layout(rules)) {
      fields.push_back(Json::array({name, size}));
    }
    if (rules.view_size() > 0) return fields;
    return "a py: agent gets observations of " + rules.type().info().name +
           " only if its View is trivially copyable";
  } catch (const InputError& error) {
    return error.what();
  }
}

// By seat. They are taken from a world that is sampled from the view, and so tell no more than it.
Json seat_observations(const Perspective& game, std::size_t size) {
  if (size == 0) return nullptr;
  const Rules& rules = game.rules();
  const std::unique_ptr<Match> world = rules.world_of(game.view_bytes());
  Json by_seat = Json::array();
  for (const Seat seat : game.seats()) {
    std::vector<float> values(size);
    require_observations(rules.type()).observe(*world, seat, Features(values.data()));
    by_seat[seat] = values;
  }
  return by_seat;
}

}  // namespace

GameDescriber::GameDescriber(const Rules& rules) {
  if (observation_fields(rules).is_array()) observation_size_ = observation_size(rules);
}

Json GameDescriber::rules_json(const Rules& rules) {
  const GameInfo& info = rules.type().info();
  Json moves = Json::array();
  for (int number = 0; number < rules.action_count(); ++number) {
    moves.push_back(rules.move_text(static_cast<Action>(number)));
  }
  Json settings = Json::object();
  for (const Setting& setting : rules.options().settings()) settings[setting.key] = setting.value;
  return {{"identity", rules.identity()},
          {"seats", rules.seats()},
          {"cooperative", info.cooperative},
          {"shared_control", info.shared_control},
          {"settings", std::move(settings)},
          {"moves", std::move(moves)},
          {"observation_fields", observation_fields(rules)}};
}

Json GameDescriber::view_json(const Perspective& game) const {
  Json legal = Json::array();
  for (const Seat seat : Seats::below(game.rules().seats())) {
    const std::span<const Action> moves = game.legal(seat);
    legal.push_back(std::vector(moves.begin(), moves.end()));
  }
  return {{"to_act", game.to_act().word()},
          {"legal", std::move(legal)},
          {"data", game.view_json()},
          {"text", game.view_text()},
          {"observations", seat_observations(game, observation_size_)}};
}

}  // namespace kibitz
