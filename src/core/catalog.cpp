#include "core/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz {

GameType::GameType(GameInfo info, std::type_index game, MakeRules make_rules)
    : info_(std::move(info)), game_(game), make_rules_(std::move(make_rules)) {}

std::shared_ptr<const Rules> GameType::rules(const Settings& settings) const {
  return at_place(info_.name, [&] { return make_rules_(*this, Options(info_.options, settings)); });
}

const AgentType& GameType::agent(std::string_view name) const {
  std::vector<std::string> names;
  names.reserve(agents_.size());
  for (const AgentType& agent : agents_) names.push_back(agent.info.name);
  return agents_[require_name(info_.name + " agent", name, names)];
}

void GameType::add(AgentType agent) {
  if (agent.game != game_) {
    throw std::logic_error(fmt::format("agent {} does not play {}", agent.info.name, info_.name));
  }
  if (std::ranges::any_of(agents_,
                          [&](const auto& old) { return old.info.name == agent.info.name; })) {
    throw std::logic_error(fmt::format("{} already has an agent {}", info_.name, agent.info.name));
  }
  agents_.push_back(std::move(agent));
}

void GameType::remove_agents_but(std::string_view name) {
  std::erase_if(agents_, [&](const AgentType& agent) { return agent.info.name != name; });
}

void GameType::add(Benchmark benchmark) { benchmarks_.push_back(std::move(benchmark)); }

void GameType::add(ForeignFormat format) { formats_.push_back(std::move(format)); }

void Catalog::add(std::unique_ptr<GameType> game) {
  const std::string& name = game->info().name;
  if (std::ranges::any_of(games_, [&](const auto& old) { return old->info().name == name; })) {
    throw std::logic_error(fmt::format("the catalog already has a game {}", name));
  }
  games_.push_back(std::move(game));
}

void Catalog::add(AgentType agent) {
  const auto found = std::ranges::find(games_, agent.game, &GameType::game);
  if (found == games_.end()) {
    throw std::logic_error(
        fmt::format("the game of agent {} is not in the catalog", agent.info.name));
  }
  (*found)->add(std::move(agent));
}

const GameType& Catalog::game(std::string_view name) const {
  std::vector<std::string> names;
  names.reserve(games_.size());
  for (const auto& game : games_) names.push_back(game->info().name);
  return *games_[require_name("game", name, names)];
}

AgentSpec parse_agent_spec(std::string_view spec) {
  const std::size_t colon = spec.find(':');
  AgentSpec parsed{std::string(trim(spec.substr(0, colon))), {}};
  if (colon == std::string_view::npos) return parsed;
  for (const std::string& part : split(spec.substr(colon + 1), ',')) {
    if (part.empty()) continue;
    parsed.parameters.push_back(
        at_place("agent " + in_quotes(spec), [&] { return parse_setting(part); }));
  }
  return parsed;
}

Entrant make_entrant(const Rules& rules, std::string_view spec) {
  const std::string_view name = trim(spec.substr(0, spec.find(':')));
  if (name.find_first_of("./") != std::string_view::npos &&
      std::ranges::none_of(rules.type().agents(),
                           [&](const AgentType& agent) { return agent.info.name == name; })) {
    throw InputError(
        fmt::format("unknown agent {}; a file plays as py:FILE:CLASS, exec:COMMAND or gm:COMMAND",
                    in_quotes(spec)));
  }
  const AgentSpec parsed = parse_agent_spec(spec);
  const AgentType& type = rules.type().agent(parsed.name);
  return at_place("agent " + type.info.name, [&] {
    const Options parameters(type.info.parameters, parsed.parameters);
    Entrant entrant = type.prepare(rules, parameters);
    entrant.ceiling = entrant.ceiling || type.ceiling;
    entrant.spec = spec;
    // An alias keeps the identity of the agent that it stands for.
    if (entrant.identity.empty()) {
      entrant.identity =
          fmt::format("{}@{}:{}", type.info.name, type.info.source, parameters.identity());
    }
    return entrant;
  });
}

}  // namespace kibitz
