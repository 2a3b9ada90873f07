#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/agent.hpp"
#include "core/learning/batch_runner.hpp"
#include "core/learning/typed_batch.hpp"
#include "core/typed_match.hpp"
#include "search/mcts.hpp"
#include "search/random_play.hpp"

// Adding a game with all that it gets for free. docs/adding-games.md is the guide.

namespace kibitz {
namespace detail {

// Tree search that knows only the rules: it tries every move, and judges by random playouts.
template <Game G>
class PlainMctsAgent final : public Agent<G> {
 public:
  using Decision = typename Agent<G>::Decision;

  PlainMctsAgent(const G& game, const Options& parameters)
      : search_(game,
                {.simulations = parameters.integer("simulations"),
                 .exploration = parameters.real("exploration")},
                {}) {}

  Action act(const Decision& decision) override { return advise(decision).front().line.front(); }
  std::vector<Advice> advise(const Decision& decision) override {
    return search_.search(decision.view, decision.rng);
  }

 private:
  struct Guide {
    static void moves(const G& game, const typename G::State& state, typename G::Moves& list) {
      game.legal(state, game.to_act(state).first(), list);
    }
    static SeatValues value(const G& game, typename G::State& state, Chance& chance, Rng& rng) {
      UniformPolicy policy;
      play_out(game, state, policy, chance, rng);
      SeatValues values{};
      for (const Seat seat : Seats::below(game.seats())) values[seat] = game.payoff(state, seat);
      return values;
    }
  };

  Mcts<G, Guide> search_;
};

}  // namespace detail

// Adds the game G with `agents`, the benchmarks, `random` and, if its seats take turns, `mcts`.
// `best` stands for the given SPEC. Unless `info` names the agents of a default study, all play.
template <DescribedGame G>
void add_game(Catalog& catalog, GameInfo info, std::vector<AgentType> agents = {},
              const std::string& best = Sequential<G> ? "mcts" : "random") {
  if constexpr (Sequential<G>) {
    const MctsSettings usual;
    agents.push_back(agent_type<detail::PlainMctsAgent<G>>(
        {"mcts",
         "Tree search over sampled worlds, with random playouts.",
         {OptionSpec::integer("simulations", usual.simulations, {1, 1e7}, "For each move"),
          OptionSpec::real("exploration", usual.exploration, {0.01, 100},
                           "Higher values revisit weak moves more")
              .tuned()}}));
  }
  agents.insert(agents.begin(), random_agent<G>());
  if (info.default_study.agents.empty()) {
    for (const AgentType& agent : agents) info.default_study.agents.push_back(agent.info.name);
  }
  agents.push_back(agent_alias<G>(
      {"best", "The strongest honest agent: " + best + '.'},
      [best](const G& /*game*/, const Options& /*parameters*/) { return Alias{best}; }));

  std::unique_ptr<GameType> game = game_type<G>(std::move(info));
  for (AgentType& agent : agents) game->add(std::move(agent));
  game->add(random_moves_benchmark<G>());
  game->add(random_games_benchmark<G>());
  if constexpr (requires(const G& rules, const typename G::View& view, Features& features) {
                  write_features(rules, view, Seat{}, features);
                }) {
    game->extend(observations_of<G>());
  }
  catalog.add(std::move(game));
}

}  // namespace kibitz
