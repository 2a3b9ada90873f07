#include "core/extensions/teamwork.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "games/hanabi/agents/partner/partner_agent.hpp"
#include "games/hanabi/agents/partner/words.hpp"

namespace kibitz::hanabi {
namespace {

// Nothing for another agent. An outside program's SPEC has no parameters to parse.
std::optional<Settings> partner_parameters(std::string_view spec) {
  if (normal_name(spec.substr(0, spec.find(':'))) != "partner") return {};
  return parse_agent_spec(spec).parameters;
}

bool is_memory(const Setting& setting) { return normal_name(setting.key) == "memory"; }

Impressions memory_in(const Settings& parameters) {
  const auto found = std::ranges::find_if(parameters, is_memory);
  return parse_impressions(found == parameters.end() ? "" : found->value);
}

Json meaning_event(const Match& match, Action action, std::string_view spec) {
  // In the order of HintMeaning::Kind.
  static constexpr std::array kNames{"nothing", "play", "play_later", "keep", "stop", "useless"};
  const auto& game = game_of<Hanabi>(match.rules());
  const std::optional<Settings> parameters = partner_parameters(spec);
  if (!parameters || !game.move(action).is_hint()) return {};
  const View view = game.view(state_of<Hanabi>(match), match.to_act());
  // The same words must come back after a restart.
  Rng rng(view.table.turn);
  const HintMeaning meaning =
      hint_meaning(game, Inference(game, view, memory_in(*parameters), rng), action);
  const Seat target = game.seat_after(view.table.mover, game.move(action).offset);
  Json orders = Json::array();
  for (const int slot : meaning.slots) orders.push_back(view.table.hands[target].orders[slot]);
  return {{"kind", "meaning"},
          {"text", meaning.text},
          {"giver", view.table.mover},
          {"target", target},
          {"says", kNames[static_cast<std::size_t>(meaning.kind)]},
          {"orders", std::move(orders)}};
}

std::string memory_after(const Match& match, Seat seat, std::string_view spec) {
  const auto& game = game_of<Hanabi>(match.rules());
  const std::optional<Settings> parameters = partner_parameters(spec);
  if (!parameters) return {};
  // Once the game is over, the hands are laid open.
  const View view = game.view(state_of<Hanabi>(match),
                              match.over() ? Seats::below(game.seats()) : Seats::of(seat));
  return impressions_text(GameReading(game, view, seat, memory_in(*parameters)).impressions(),
                          game.seats());
}

std::string with_memory(std::string_view spec, std::string_view memory) {
  const std::optional<Settings> parameters = partner_parameters(spec);
  if (!parameters || memory.empty()) return std::string(spec);
  try {
    parse_impressions(memory);
  } catch (const InputError&) {
    return std::string(spec);
  }
  std::string longer = "partner:memory=" + std::string(memory);
  for (const Setting& setting : *parameters) {
    if (!is_memory(setting)) longer += ',' + setting.key + '=' + setting.value;
  }
  return longer;
}

}  // namespace

Teamwork partner_teamwork() { return {meaning_event, memory_after, with_memory}; }

}  // namespace kibitz::hanabi
