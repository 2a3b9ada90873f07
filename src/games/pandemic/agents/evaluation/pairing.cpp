#include "games/pandemic/agents/evaluation/pairing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/pandemic/agents/network/network.hpp"

namespace kibitz::pandemic {

const ScoreScale kFormulaScale = {0.0689F, -9.56F, -0.0187F, 0.323F};
const ScoreScale kNeillScale = {47.2F, -16.5F};
const ScoreScale kSfikasScale = {25.1F, -8.81F};
const ScoreScale kPaindemicScale = {0.191F, 23.4F};

namespace {

// A game's extension: the evaluators that a program has added.
struct AddedEvaluators {
  std::vector<EvaluatorType> types;
};

struct TunedPairing {
  std::string_view search;
  std::string_view evaluator;
  std::string_view defaults;
};

// From studies/tune_pairings.py. `greedy` does best with its usual defaults, and the whole-turn
// searches keep their usual sizes. An evaluator from outside takes the network's row, where `value`
// has no draws, since each would be a call of its own.
constexpr auto kTunedPairings = std::to_array<TunedPairing>({
    {"astar", "formula", "futures=2,eval_weight=15,expansions=250"},
    {"astar", "network", "futures=2,eval_weight=15,expansions=29"},
    {"astar", "neill", "futures=2,eval_weight=5,expansions=176"},
    {"astar", "sfikas", "futures=2,eval_weight=5,expansions=147"},
    {"astar", "paindemic", "futures=2,eval_weight=45,expansions=250"},
    {"mcts", "formula", "turns=1,exploration=0.25,greed=1,simulations=213"},
    {"mcts", "network", "turns=1,exploration=0.25,greed=1,simulations=131"},
    {"mcts", "neill", "turns=1,exploration=0.25,greed=1,simulations=203"},
    {"mcts", "sfikas", "turns=1,exploration=0.25,greed=1,simulations=207"},
    {"mcts", "paindemic", "turns=1,exploration=0.05,greed=1,simulations=284"},
    {"mcts macro", "formula", "turns=1,exploration=0.05,greed=1,simulations=166"},
    {"mcts macro", "network", "turns=1,exploration=0.25,greed=1,simulations=159"},
    {"mcts macro", "neill", "turns=2,exploration=0.08,greed=0.3,simulations=127"},
    {"mcts macro", "sfikas", "turns=2,exploration=0.08,greed=0.3,simulations=137"},
    {"mcts macro", "paindemic", "turns=2,exploration=0.02,greed=0.3,simulations=149"},
    {"rhea", "formula", "turns=1,futures=1,generations=204"},
    {"rhea", "network", "turns=1,futures=1,generations=172"},
    {"rhea", "neill", "turns=2,futures=5,generations=19"},
    {"rhea", "sfikas", "turns=2,futures=5,generations=21"},
    {"rhea", "paindemic", "turns=2,futures=2,generations=61"},
    {"planner", "network", "shortest_flight=3"},
    {"planner", "neill", "shortest_flight=3"},
    {"planner", "sfikas", "shortest_flight=5"},
    {"planner", "paindemic", "shortest_flight=2"},
    {"value", "formula", "draws=24"},
    {"value", "network", "draws=0"},
    {"value", "neill", "draws=144"},
    {"value", "sfikas", "draws=72"},
    {"value", "paindemic", "draws=144"},
    {"lookahead", "formula", "trust=0.95"},
    {"lookahead", "network", "trust=0.4"},
    {"lookahead", "neill", "trust=0.95"},
    {"lookahead", "sfikas", "trust=0.4"},
    {"lookahead", "paindemic", "trust=0.95"},
});

std::vector<EvaluatorType> evaluators_of(const GameType& game) {
  std::vector<EvaluatorType> types = {
      {"formula", [](const Pandemic& rules) { return formula_evaluator(rules, {}); }},
      {"network",
       [](const Pandemic& rules) { return network_evaluator(rules, Network::shipped()); }},
      {"neill", neill_evaluator},
      {"sfikas", sfikas_evaluator},
      {"paindemic", paindemic_evaluator}};
  if (const auto* const added = game.extension<AddedEvaluators>()) {
    types.insert(types.end(), added->types.begin(), added->types.end());
  }
  return types;
}

EvaluatorType python_evaluator_type(const Rules& rules, const std::string& reference) {
  if (python_evaluator_loader() == nullptr) {
    throw InputError("this command cannot use an evaluator in Python; study and play can");
  }
  return {"py:" + reference,
          [&rules, make = python_evaluator_loader()(rules, reference)](const Pandemic& /*game*/) {
            return python_evaluator(rules, make());
          }};
}

EvaluatorType evaluator_type(const Rules& rules, const std::string& name) {
  const std::size_t colon = name.find(':');
  if (colon != std::string::npos && normal_name(name.substr(0, colon)) == "py") {
    return python_evaluator_type(rules, std::string(trim(name.substr(colon + 1))));
  }
  const std::vector<EvaluatorType> types = evaluators_of(rules.type());
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const EvaluatorType& type : types) names.push_back(type.name);
  return types[require_name("evaluator", name, names)];
}

EvaluatorMaker bound_to(const Rules& rules, const EvaluatorType& type) {
  return [kept = rules.shared_from_this(), make = type.make] {
    return make(game_of<Pandemic>(*kept));
  };
}

// These searches were made for one evaluator, and their parameters adjust it.
std::string_view own_evaluator(std::string_view search) {
  if (search == "planner") return "formula";
  return search == "value" || search == "lookahead" || search == "oracle" ? "network" : "own";
}

void use_tuned_defaults(Options& parameters, std::string search, std::string_view evaluator) {
  if (search == "mcts" && parameters.text("moves") == "macro") search += " macro";
  const auto row_of = [&](std::string_view name) {
    return std::ranges::find_if(kTunedPairings, [&](const TunedPairing& row) {
      return row.search == search && row.evaluator == name;
    });
  };
  const auto* row = row_of(evaluator);
  if (row == kTunedPairings.end()) row = row_of("network");
  if (row == kTunedPairings.end()) return;
  for (const std::string& text : split(row->defaults, ',')) {
    const Setting setting = parse_setting(text);
    parameters.set_default(setting.key, setting.value);
  }
}

}  // namespace

void add_evaluator(Catalog& catalog, EvaluatorType evaluator) {
  const auto game =
      std::ranges::find(catalog.games(), std::type_index(typeid(Pandemic)), &GameType::game);
  if (game == catalog.games().end()) throw std::logic_error("the catalog has no Pandemic");
  for (const EvaluatorType& old : evaluators_of(**game)) {
    if (normal_name(old.name) == normal_name(evaluator.name) || evaluator.name == "own") {
      throw std::logic_error("Pandemic already has an evaluator " + evaluator.name);
    }
  }
  const auto* const earlier = (*game)->extension<AddedEvaluators>();
  AddedEvaluators added = earlier != nullptr ? *earlier : AddedEvaluators();
  added.types.push_back(std::move(evaluator));
  (*game)->extend(std::move(added));
}

EvaluatorMaker evaluator_named(const Rules& rules, const std::string& name) {
  return bound_to(rules, evaluator_type(rules, name));
}

void add_pairing_parameters(AgentInfo& search) {
  std::vector<OptionSpec>& specs = search.parameters;
  if (std::ranges::find(specs, "weights", &OptionSpec::name) == specs.end()) {
    specs.insert(specs.begin(), OptionSpec::file("weights", "For eval=network, one from train"));
  }
  specs.insert(
      specs.begin(),
      OptionSpec::text("eval", std::string(own_evaluator(search.name)),
                       "What judges a board: formula, network, neill, sfikas, paindemic or "
                       "py:FILE:CLASS. Another one brings its own tuned defaults"));
}

Pairing read_pairing(const Rules& rules, const AgentInfo& search, const Options& given) {
  const std::string& name = given.text("eval");
  const std::string_view own = own_evaluator(search.name);
  const bool is_own = normal_name(name) == own || normal_name(name) == "own";
  EvaluatorType type = is_own ? EvaluatorType{std::string(own), {}} : evaluator_type(rules, name);
  const std::string& weights = given.text("weights");
  if (!weights.empty() && type.name != "network")
    throw InputError("weights goes with eval=network");
  if (!weights.empty() && !is_own) {
    const auto network = at_place(printable(weights), [&] {
      return std::make_shared<const Network>(Network::from_bytes(given.contents("weights")));
    });
    type.make = [network](const Pandemic& game) { return network_evaluator(game, *network); };
  }
  Pairing pairing{given, nullptr, {}};
  if (!is_own) {
    use_tuned_defaults(pairing.parameters, search.name, type.name);
    pairing.make_evaluator = std::make_shared<const EvaluatorMaker>(bound_to(rules, type));
  }
  pairing.identity = fmt::format("{}@{}{}:{}", search.name, search.source, type.source,
                                 pairing.parameters.identity());
  return pairing;
}

}  // namespace kibitz::pandemic
