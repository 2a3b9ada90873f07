#include "search/mcts.hpp"

#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/script.hpp"

namespace kibitz::pandemic {
namespace {

enum class Leaf : std::uint8_t { kHeuristic, kScripted, kRandom };

// Two parts progress towards the cures and one part safety, as in Neill's PandemiCpp.
double heuristic_value(const Pandemic& game, const Board& board) {
  constexpr double kWholeSet = 0.75;  // Of a cure, so that spending the set is still a gain.
  if (board.ending == Ending::kCured) return 1;
  const Map& map = game.map();
  double progress = board.cured.size();
  double threat = 0;
  for (const Color color : map.colors()) {
    const Disease& disease = board.diseases[color];
    threat += (disease.total() + disease.at_least[1].size() + 2.0 * disease.full().size()) /
              game.variant().cubes;
    if (board.cured.contains(color)) continue;
    double best = 0;
    for (const Seat seat : game.all_seats()) {
      const double held = (board.hands[seat] & map.cities_of(color)).size();
      best = std::max(best, std::min(1.0, held / board.cards_for_cure(seat)));
    }
    progress += kWholeSet * best;
  }
  const int colors = map.colors().size();
  const double safety =
      1 - (std::min(1.0, threat / colors) + 1.0 * board.outbreaks / kLosingOutbreaks) / 2;
  return (2 * progress / colors + safety) / (board.over() ? 6 : 3);
}

struct MctsGuide {
  Leaf leaf;

  static void moves(const Pandemic& game, const State& state, Pandemic::Moves& moves) {
    game.legal(state.board, moves);
  }

  SeatValues value(const Pandemic& game, State& state, Chance& chance, Rng& rng) const {
    if (leaf == Leaf::kScripted) {
      Script script;
      play_out(game, state, script, chance, rng);
    } else if (leaf == Leaf::kRandom) {
      UniformPolicy uniform;
      play_out(game, state, uniform, chance, rng);
    }
    // Playouts are nearly all lost, so a loss is graded too.
    SeatValues values;
    values.fill(heuristic_value(game, state.board));
    return values;
  }
};

class MctsAgent final : public Agent<Pandemic> {
 public:
  MctsAgent(const Pandemic& game, const Options& parameters)
      : search_(game, {parameters.integer("simulations"), parameters.real("exploration")},
                {leaf_named(parameters.text("leaf"))}) {}

  Action act(const Decision& decision) override {
    return search_.search(decision.view, decision.rng).front().line.front();
  }

 private:
  static Leaf leaf_named(const std::string& name) {
    if (name == "heuristic") return Leaf::kHeuristic;
    return name == "scripted" ? Leaf::kScripted : Leaf::kRandom;
  }

  Mcts<Pandemic, MctsGuide> search_;
};

}  // namespace

AgentType mcts_agent() {
  return agent_type<MctsAgent>(
      {"mcts",
       "Monte Carlo tree search over single moves, on sampled worlds.",
       {OptionSpec::integer("simulations", 500, {1, 10'000'000}, "For each decision"),
        OptionSpec::real("exploration", 0.05, {0.001, 10}, "Higher values revisit weak moves more")
            .tuned(),
        OptionSpec::choice("leaf", "heuristic", {"heuristic", "scripted", "random"},
                           "Judge a leaf as it stands, or after a playout by that agent")}});
}

}  // namespace kibitz::pandemic
