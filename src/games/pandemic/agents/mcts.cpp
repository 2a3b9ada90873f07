#include "search/mcts.hpp"

#include <algorithm>
#include <optional>

#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/leaf_judge.hpp"
#include "games/pandemic/agents/evaluation/published.hpp"
#include "games/pandemic/agents/tactics/macro_actions.hpp"
#include "games/pandemic/agents/tactics/script.hpp"

namespace kibitz::pandemic {
namespace {

enum class Leaf : std::uint8_t { kHeuristic, kScripted, kRandom };

struct MctsGuide {
  const Pandemic* game;
  Leaf leaf;
  NeillWeights weights{};
  // Null for the search's own score.
  LeafJudge* judge = nullptr;

  static void moves(const MacroActions& macros, const State& state, MacroActions::Moves& moves) {
    macros.legal(state, state.board.decider, moves);
  }

  // Leaves out what is never better than another move: a card flight to a neighbour, and a wait
  // where a wave would do.
  void moves(const UpToHorizon& /*game*/, const State& state, Pandemic::Moves& moves) const {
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
    values.fill(judge != nullptr ? judge->value(state, chance)
                                 : neill_value(*game, weights, state.board));
    return values;
  }
};

class MctsAgent final : public Agent<Pandemic> {
 public:
  MctsAgent(const Pandemic& game, const Pairing& pairing) : moves_(game), runner_(game) {
    const Options& parameters = pairing.parameters;
    MctsSettings settings{parameters.integer("simulations"), parameters.real("exploration"),
                          parameters.real("greed")};
    const std::string& leaf = parameters.text("leaf");
    MctsGuide guide{&game, leaf == "heuristic" ? Leaf::kHeuristic : Leaf::kRandom,
                    read_weights(neill_weight_table(), parameters)};
    if (leaf == "scripted") guide.leaf = Leaf::kScripted;
    if (pairing.make_evaluator) {
      guide.judge = &judge_.emplace(game, *pairing.make_evaluator, parameters.flag("finish"));
      if (guide.leaf == Leaf::kHeuristic) turns_ = parameters.integer("turns");
      settings.sure_lines = turns_ == 1;
      runner_.macros().offer_trips();
    }
    if (parameters.text("moves") == "single") {
      over_moves_.emplace(moves_, settings, guide);
    } else {
      over_macros_.emplace(runner_.macros(), settings, guide);
    }
  }

  Action act(const Decision& decision) override {
    if (const auto discard = judge_ ? judge_->best_discard(decision.view) : std::nullopt) {
      return *discard;
    }
    const auto best = [&](auto& search, UpToHorizon& searched) {
      if (judge_) judge_->look_at(decision.view);
      if (turns_ > 0) searched.stop_after(turns_, decision.view.board);
      return search->search(decision.view, decision.rng).front().line.front();
    };
    if (over_moves_) return best(over_moves_, moves_);
    return runner_.act(decision.view.board, decision.legal,
                       [&] { return best(over_macros_, runner_.macros()); });
  }

 private:
  // 0 for no horizon.
  int turns_ = 0;
  UpToHorizon moves_;
  MacroRunner runner_;
  std::optional<LeafJudge> judge_;
  std::optional<Mcts<UpToHorizon, MctsGuide>> over_moves_;
  std::optional<Mcts<MacroActions, MctsGuide>> over_macros_;
};

}  // namespace

Benchmark mcts_benchmark() {
  return {"mcts_simulations", "From a fresh deal, with heuristic leaves",
          [](const Rules& rules, Rng& rng) {
            constexpr MctsSettings kSettings{.simulations = 2000, .exploration = 0.05};
            const auto& game = game_of<Pandemic>(rules);
            Chance chance(rng.next());
            const UpToHorizon moves(game);
            Mcts(moves, kSettings, MctsGuide{&game, Leaf::kHeuristic})
                .search(Pandemic::view(game.start(chance)), rng);
            return kSettings.simulations;
          }};
}

AgentType mcts_agent() {
  std::vector<OptionSpec> parameters = {
      OptionSpec::integer("simulations", 200, {1, 10'000'000},
                          "Walks down the tree for each decision"),
      OptionSpec::real("exploration", 0.0191, {0.001, 10}, "Higher values revisit weak moves more")
          .tuned(),
      OptionSpec::real("greed", 0.187, {0, 1},
                       "How far a move counts as its best reply, not its mean")
          .tuned(),
      OptionSpec::choice("moves", "single", {"single", "macro"},
                         "Search the game's own moves, or routes with a purpose"),
      OptionSpec::choice("leaf", "heuristic", {"heuristic", "scripted", "random"},
                         "Judge a leaf as it stands, or after a playout by that agent"),
      OptionSpec::integer("turns", 1, {1, 40}, "With eval, the horizon"),
      finish_option()};
  std::ranges::move(weight_specs(neill_weight_table()), std::back_inserter(parameters));
  return paired_agent<MctsAgent>(
      {"mcts", "Monte Carlo tree search on sampled worlds.", parameters});
}

}  // namespace kibitz::pandemic
