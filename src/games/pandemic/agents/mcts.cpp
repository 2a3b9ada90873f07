#include "search/mcts.hpp"

#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/errands.hpp"
#include "games/pandemic/agents/script.hpp"
#include "games/pandemic/agents/sets.hpp"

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
    if (!board.cured.contains(color)) progress += kWholeSet * best_set_share(game, board, color);
  }
  const int colors = map.colors().size();
  const double safety =
      1 - (std::min(1.0, threat / colors) + 1.0 * board.outbreaks / kLosingOutbreaks) / 2;
  return (2 * progress / colors + safety) / (board.over() ? 6 : 3);
}

struct MctsGuide {
  const Pandemic* game;
  Leaf leaf;

  static void moves(const Errands& errands, const State& state, Errands::Moves& moves) {
    errands.legal(state, state.board.decider, moves);
  }

  // Leaves out what is never better than another move: a card flight to a neighbour, and a wait
  // where a wave would do.
  void moves(const Pandemic& /*game*/, const State& state, Pandemic::Moves& moves) const {
    const Board& board = state.board;
    game->legal(board, moves);
    const Cities near = game->map().neighbors(
        board.pawns[board.choice == Choice::kDispatch ? board.mover : board.current]);
    const Action* end = std::remove_if(moves.begin(), moves.end(), [&](Action action) {
      const Move move(action);
      const bool flight = move.verb == Verb::kDirect || move.verb == Verb::kCharter;
      return move.verb == Verb::kWait || (flight && near.contains(move.as<City>()));
    });
    moves.resize(static_cast<std::size_t>(end - moves.begin()));
  }

  template <class Searched>
  SeatValues value(const Searched& /*searched*/, State& state, Chance& chance, Rng& rng) const {
    if (leaf == Leaf::kScripted) {
      Script script;
      play_out(*game, state, script, chance, rng);
    } else if (leaf == Leaf::kRandom) {
      UniformPolicy uniform;
      play_out(*game, state, uniform, chance, rng);
    }
    // Playouts are mostly lost, so a loss is graded too.
    SeatValues values;
    values.fill(heuristic_value(*game, state.board));
    return values;
  }
};

class MctsAgent final : public Agent<Pandemic> {
 public:
  MctsAgent(const Pandemic& game, const Options& parameters) : runner_(game) {
    const MctsSettings settings{parameters.integer("simulations"), parameters.real("exploration")};
    const std::string& leaf = parameters.text("leaf");
    MctsGuide guide{&game, leaf == "heuristic" ? Leaf::kHeuristic : Leaf::kRandom};
    if (leaf == "scripted") guide.leaf = Leaf::kScripted;
    if (parameters.text("moves") == "single") {
      over_moves_.emplace(game, settings, guide);
    } else {
      over_errands_.emplace(runner_.errands(), settings, guide);
    }
  }

  Action act(const Decision& decision) override {
    const auto best = [&](auto& search) {
      return search->search(decision.view, decision.rng).front().line.front();
    };
    if (over_moves_) return best(over_moves_);
    return runner_.act(decision.view.board, decision.legal, [&] { return best(over_errands_); });
  }

 private:
  ErrandRunner runner_;
  std::optional<Mcts<Pandemic, MctsGuide>> over_moves_;
  std::optional<Mcts<Errands, MctsGuide>> over_errands_;
};

}  // namespace

Benchmark mcts_benchmark() {
  return {"mcts_simulations", "From a fresh deal, with heuristic leaves",
          [](const Rules& rules, Rng& rng) {
            constexpr MctsSettings kSettings{.simulations = 2000, .exploration = 0.05};
            const auto& game = game_of<Pandemic>(rules);
            Chance chance(rng.next());
            Mcts(game, kSettings, MctsGuide{&game, Leaf::kHeuristic})
                .search(Pandemic::view(game.start(chance)), rng);
            return kSettings.simulations;
          }};
}

AgentType mcts_agent() {
  return agent_type<MctsAgent>(
      {"mcts",
       "Monte Carlo tree search on sampled worlds.",
       {OptionSpec::integer("simulations", 200, {1, 10'000'000}, "For each decision"),
        OptionSpec::real("exploration", 0.05, {0.001, 10}, "Higher values revisit weak moves more")
            .tuned(),
        OptionSpec::choice("moves", "single", {"single", "macro"},
                           "Search the game's own moves, or routes with a purpose"),
        OptionSpec::choice("leaf", "heuristic", {"heuristic", "scripted", "random"},
                           "Judge a leaf as it stands, or after a playout by that agent")}});
}

}  // namespace kibitz::pandemic
