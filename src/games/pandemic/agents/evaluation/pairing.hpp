#pragma once

#include <memory>
#include <string>
#include <utility>

#include "core/agent.hpp"
#include "games/pandemic/agents/evaluation/evaluators.hpp"

// Putting a search together with the evaluator that its `eval=` names.

namespace kibitz::pandemic {

struct Pairing {
  // With the defaults that were tuned for this search and this evaluator.
  Options parameters;
  // Null if the search uses its own score.
  std::shared_ptr<const EvaluatorMaker> make_evaluator;
  std::string identity;
};

// These throw InputError.
EvaluatorMaker evaluator_named(const Rules& rules, const std::string& name);
Pairing read_pairing(const Rules& rules, const AgentInfo& search, const Options& given);

// Adds `eval`, and `weights` for eval=network.
void add_pairing_parameters(AgentInfo& search);

// As agent_type, for a search that takes `eval=`. `prepare` is given the game and the Pairing.
template <class A, class Prepare>
AgentType paired_agent(AgentInfo info, Prepare prepare) {
  add_pairing_parameters(info);
  return {info, typeid(Pandemic), detail::kIsCeiling<A>,
          [info, prepare](const Rules& rules, const Options& given) {
            const Pairing pairing = read_pairing(rules, info, given);
            const auto prepare_pairing = [&](const Pandemic& game, const Options& /*given*/) {
              return prepare(game, pairing);
            };
            Entrant entrant = agent_type<A>({}, prepare_pairing).prepare(rules, given);
            entrant.identity = pairing.identity;
            return entrant;
          }};
}

// For an agent class that is constructed from the game and the Pairing.
template <class A>
AgentType paired_agent(AgentInfo info) {
  return paired_agent<A>(std::move(info),
                         [](const Pandemic& /*game*/, const Pairing& pairing) { return pairing; });
}

}  // namespace kibitz::pandemic
