#include "search/mcts.hpp"

#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/weights.hpp"
#include "games/pandemic/agents/tactics/macro_actions.hpp"
#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/agents/tactics/script.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {
namespace {

enum class Leaf : std::uint8_t { kHeuristic, kScripted, kRandom };

// From `tune`; docs/pandemic-agents.md gives the command.
struct LeafWeights {
  float progress = 2.52F;
  float whole_set = 0.189F;
  float spare_card = 0.0066F;
  float cubes = 2.91F;
  float station = 0.0011F;
};

std::span<const Weight<LeafWeights>> leaf_weight_table() {
  static constexpr std::array<Weight<LeafWeights>, 5> kTable = {{
      {"progress", &LeafWeights::progress, "Progress towards the cures, against safety"},
      {"whole_set", &LeafWeights::whole_set, "A whole set in one hand, against a cure"},
      {"spare_card", &LeafWeights::spare_card, "Any card of an uncured colour, against a cure"},
      {"cubes", &LeafWeights::cubes, "Cubes on the board, against outbreaks so far"},
      {"station", &LeafWeights::station, "A whole set's step from a station, against a cure"},
  }};
  return kTable;
}

// Progress towards the cures and safety, as in Neill's PandemiCpp. From 0 to about 1.
double heuristic_value(const Pandemic& game, const LeafWeights& weights, const Board& board) {
  if (board.ending == Ending::kCured) return 1;
  const Map& map = game.map();
  Cities held;
  for (const Cities hand : board.hands) held |= hand;
  double progress = board.cured.size();
  double threat = 0;
  for (const Color color : map.colors()) {
    const Disease& disease = board.diseases[color];
    threat += (disease.total() + disease.at_least[1].size() + 2.0 * disease.full().size()) /
              game.variant().cubes;
    if (board.cured.contains(color)) continue;
    const double share = best_set_share(game, board, color);
    progress +=
        weights.whole_set * share + weights.spare_card * (held & map.cities_of(color)).size();
    if (share < 1) continue;
    const City here = board.pawns[nearest_to_cure(game, board, color)];
    progress -= weights.station * Routes(map, board.stations).to_station(here);
  }
  const int colors = map.colors().size();
  const double danger = weights.cubes * std::min(1.0, threat / colors) +
                        1.0 * board.outbreaks / game.variant().outbreak_limit;
  const double safety = 1 - danger / (1 + weights.cubes);
  return (weights.progress * progress / colors + safety) / (1 + weights.progress) /
         (board.over() ? 2 : 1);
}

struct MctsGuide {
  const Pandemic* game;
  Leaf leaf;
  LeafWeights weights{};

  static void moves(const MacroActions& macros, const State& state, MacroActions::Moves& moves) {
    macros.legal(state, state.board.decider, moves);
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
    values.fill(heuristic_value(*game, weights, state.board));
    return values;
  }
};

class MctsAgent final : public Agent<Pandemic> {
 public:
  MctsAgent(const Pandemic& game, const Options& parameters) : runner_(game) {
    const MctsSettings settings{parameters.integer("simulations"), parameters.real("exploration"),
                                parameters.real("greed")};
    const std::string& leaf = parameters.text("leaf");
    MctsGuide guide{&game, leaf == "heuristic" ? Leaf::kHeuristic : Leaf::kRandom,
                    read_weights(leaf_weight_table(), parameters)};
    if (leaf == "scripted") guide.leaf = Leaf::kScripted;
    if (parameters.text("moves") == "single") {
      over_moves_.emplace(game, settings, guide);
    } else {
      over_macros_.emplace(runner_.macros(), settings, guide);
    }
  }

  Action act(const Decision& decision) override {
    const auto best = [&](auto& search) {
      return search->search(decision.view, decision.rng).front().line.front();
    };
    if (over_moves_) return best(over_moves_);
    return runner_.act(decision.view.board, decision.legal, [&] { return best(over_macros_); });
  }

 private:
  MacroRunner runner_;
  std::optional<Mcts<Pandemic, MctsGuide>> over_moves_;
  std::optional<Mcts<MacroActions, MctsGuide>> over_macros_;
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
  std::vector<OptionSpec> parameters = {
      OptionSpec::integer("simulations", 200, {1, 10'000'000}, "For each decision"),
      OptionSpec::real("exploration", 0.0191, {0.001, 10}, "Higher values revisit weak moves more")
          .tuned(),
      OptionSpec::real("greed", 0.187, {0, 1},
                       "How far a move counts as its best reply, not its mean")
          .tuned(),
      OptionSpec::choice("moves", "single", {"single", "macro"},
                         "Search the game's own moves, or routes with a purpose"),
      OptionSpec::choice("leaf", "heuristic", {"heuristic", "scripted", "random"},
                         "Judge a leaf as it stands, or after a playout by that agent")};
  std::ranges::move(weight_specs(leaf_weight_table()), std::back_inserter(parameters));
  return agent_type<MctsAgent>({"mcts", "Monte Carlo tree search on sampled worlds.", parameters});
}

}  // namespace kibitz::pandemic
