#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/pairing.hpp"
#include "games/pandemic/agents/learned/turn_planner.hpp"

namespace kibitz::pandemic {
namespace {

class LearnedAgent final : public Agent<Pandemic> {
 public:
  LearnedAgent(const Pandemic& game, const TurnPlannerOptions& planner_options)
      : planner_(game, planner_options) {}

  void begin(const View& /*view*/, Seats seats) override { planner_.take_seats(seats); }
  Action act(const Decision& decision) override {
    return planner_.act(decision.view, nullptr, decision.rng);
  }
  std::vector<Advice> advise(const Decision& decision) override {
    return planner_.advise(decision.view, nullptr, decision.rng);
  }

 private:
  TurnPlanner planner_;
};

class OracleAgent final : public CeilingAgent<Pandemic> {
 public:
  OracleAgent(const Pandemic& game, const TurnPlannerOptions& planner_options)
      : planner_(game, planner_options) {}

  void begin(const State& /*state*/, Seats seats) override { planner_.take_seats(seats); }
  Action act(const Decision& decision) override {
    return planner_.act(Pandemic::view(decision.view), &decision.view, decision.rng);
  }
  std::vector<Advice> advise(const Decision& decision) override {
    return planner_.advise(Pandemic::view(decision.view), &decision.view, decision.rng);
  }

 private:
  TurnPlanner planner_;
};

std::shared_ptr<const Network> network_of(const Options& given) {
  const std::string& path = given.text("weights");
  if (path.empty()) return {std::shared_ptr<void>(), &Network::shipped()};
  return at_place(printable(path), [&] {
    return std::make_shared<const Network>(Network::from_bytes(given.contents("weights")));
  });
}

bool looks_ahead(const TurnPlannerOptions& options) { return options.lookahead.depth > 0; }

std::vector<OptionSpec> learned_parameters(const TurnPlannerOptions& usual) {
  std::vector<OptionSpec> specs;
  const LookaheadOptions& lookahead = usual.lookahead;
  if (looks_ahead(usual)) {
    specs = {
        OptionSpec::integer(
            "playouts", lookahead.playouts, {1, 1'000'000},
            "Sampled futures played for each turn; fewer once the game is nearly decided"),
        OptionSpec::integer("candidates", lookahead.candidates, {2, 1000},
                            "Ends of the turn that are played on from")
            .tuned(),
        OptionSpec::integer("depth", lookahead.depth, {1, 40}, "Turns in the longest playouts"),
        OptionSpec::integer("playout_width", lookahead.playout_width, {1, 1000},
                            "Ends that get a true score in each turn of a playout"),
        OptionSpec::real("trust", lookahead.trust, {0, 1},
                         "How far the playouts overrule the network")
            .tuned(),
        OptionSpec::real(
            "margin", lookahead.margin, {0, 10},
            "The lead that ends a test after one playout; after n, this over the root of n")};
  }
  specs.push_back(OptionSpec::integer("width", usual.search_options.width, {1, 100'000},
                                      "Positions carried on after each action"));
  specs.push_back(OptionSpec::integer("futures", usual.search_options.futures, {1, 10'000},
                                      "Sampled infections that judge an event"));
  specs.push_back(
      OptionSpec::file("weights", "A network from train, in place of the built-in one"));
  if (!looks_ahead(usual)) {
    specs.push_back(OptionSpec::integer(
        "draws", lookahead.playouts * Lookahead::kCoastsPerPlayout, {0, 1'000'000},
        "Sampled draws that check a turn's best ends; by default 0 with weights of version 1"));
    specs.push_back(OptionSpec::list("without", "nothing", {"piles", "sharing", "events"},
                                     {"nothing"},
                                     "Do without these, to measure what they are worth"));
  }
  return specs;
}

TurnPlannerOptions read_planner_options(const Options& given, const TurnPlannerOptions& usual) {
  TurnPlannerOptions planner_options{network_of(given),
                                     {given.integer("width"), given.integer("futures")}};
  if (looks_ahead(usual)) {
    planner_options.lookahead = {given.integer("playouts"), given.integer("candidates"),
                                 given.integer("depth"),    given.integer("playout_width"),
                                 given.real("trust"),       given.real("margin")};
    return planner_options;
  }
  planner_options.lookahead = usual.lookahead;
  planner_options.lookahead.playouts =
      (given.integer("draws") + Lookahead::kCoastsPerPlayout - 1) / Lookahead::kCoastsPerPlayout;
  const std::vector<std::string> without = given.list("without");
  planner_options.knows_piles = std::ranges::count(without, "piles") == 0;
  planner_options.search_options.shares = std::ranges::count(without, "sharing") == 0;
  planner_options.search_options.plays_events = std::ranges::count(without, "events") == 0;
  return planner_options;
}

template <class A>
AgentType learned_agent(std::string name, std::string summary, const TurnPlannerOptions& usual) {
  AgentType type = paired_agent<A>(
      {std::move(name), std::move(summary), learned_parameters(usual)},
      [usual](const Pandemic& /*game*/, const Pairing& pairing) {
        TurnPlannerOptions options = read_planner_options(pairing.parameters, usual);
        options.make_evaluator = pairing.make_evaluator;
        options.search_options.make_evaluator = pairing.make_evaluator.get();
        return options;
      });
  type.prepare = [prepare = type.prepare, usual](const Rules& rules, Options given) {
    const std::shared_ptr<const Network> network = network_of(given);
    // So that stored weights go on making the choices that they made.
    if (!looks_ahead(usual) && network->of_version_1()) given.set_default("draws", "0");
    Entrant entrant = prepare(rules, given);
    const auto& game = game_of<Pandemic>(rules);
    const std::string gap = network->trained_on.gap(game, network->home.is(game.map()));
    if (!gap.empty())
      entrant.note = fmt::format("its network was not trained for {}; see kibitz help train", gap);
    return entrant;
  };
  return type;
}

AgentType network_alias(AgentInfo info, std::string (*spec)(const Pandemic&)) {
  return agent_alias<Pandemic>(
      std::move(info),
      [spec](const Pandemic& game, const Options& /*parameters*/) { return Alias{spec(game)}; });
}

std::string lookahead_for_a_second(const Pandemic& game) {
  return fmt::format("lookahead:playouts={}", playouts_for_a_second(game));
}

}  // namespace

AgentType value_agent() {
  return learned_agent<LearnedAgent>(
      "value",
      "Scores the results of a whole turn, by default with a network learned in self-play.",
      {nullptr,
       {.width = 200, .futures = 32},
       {.playouts = 36, .candidates = 12, .depth = 0, .trust = 0.8}});
}

AgentType lookahead_agent() {
  return learned_agent<LearnedAgent>(
      "lookahead", "Tests value's best turns on sampled futures, and solves the last two exactly.",
      {nullptr, {.width = 400, .futures = 96}, {.playouts = 80, .margin = 0.07}});
}

AgentType oracle_agent() {
  return learned_agent<OracleAgent>(
      "oracle", "lookahead with both decks face up. It tells bad luck from bad play.",
      {nullptr,
       {.width = 400, .futures = 96},
       {.playouts = 64, .candidates = 16, .depth = 4, .trust = 1}});
}

AgentType best_agent() {
  return network_alias({"best", "The strongest honest agent at about a second a game."},
                       lookahead_for_a_second);
}

AgentType reviewer_agent() {
  return network_alias({"reviewer", "value, which goes through a whole game in seconds."},
                       [](const Pandemic& /*game*/) -> std::string { return "value"; });
}

}  // namespace kibitz::pandemic
