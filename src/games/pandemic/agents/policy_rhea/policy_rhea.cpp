#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/published.hpp"
#include "games/pandemic/agents/policy_rhea/policies.hpp"

// The policy-based rolling-horizon evolution of Sfikas and Liapis, by the method of their program.
// docs/pandemic-agents.md says how it differs from `rhea`.

namespace kibitz::pandemic {
namespace {

struct PolicyRheaSettings {
  int generations = 100;
  int futures = 5;
  int turns = 5;
};

// A decision that their game does not have. The cards of a cure are any that will do.
std::optional<Action> move_outside_plan(const Pandemic& game, const Board& board, Rng& rng) {
  if (board.choice == Choice::kAction || board.choice == Choice::kDiscard) return {};
  if (board.choice == Choice::kWindow) return action(Verb::kWave);
  Pandemic::Moves moves;
  game.legal(board, moves);
  return rng.pick(moves);
}

class PolicyEvolution {
 public:
  PolicyEvolution(const Pandemic& game, PolicyRheaSettings settings, const View& view, Rng& rng)
      : game_(game), settings_(settings), view_(view), rng_(rng) {}

  FixedMacro run() {
    Genome parent(static_cast<std::size_t>(settings_.turns));
    play(parent);
    if (settings_.generations == 0) return parent[0][0];
    // The parent keeps the score that it first got, however lucky that was.
    double best = fitness(parent);
    Genome child;
    for (int generation = 1; generation <= settings_.generations; ++generation) {
      child = parent;
      mutate(child, 1 - 0.5 * generation / settings_.generations);
      if (const double score = fitness(child); score > best) {
        best = score;
        std::swap(parent, child);
      }
    }
    return parent[0][0];
  }

 private:
  // The macro-actions of one turn, and of each turn to the horizon.
  using Gene = std::vector<FixedMacro>;
  using Genome = std::vector<Gene>;

  struct World {
    State state;
    Chance chance;
  };

  World new_world(const View& view) {
    const State state = game_.sample(view, rng_);
    return {state, Chance(rng_.next())};
  }

  Board play(Genome& genome) {
    World world = new_world(view_);
    for (Gene& gene : genome) play_turn(gene, world, {});
    return world.state.board;
  }

  // Every plan meets futures of its own.
  double fitness(Genome& genome) {
    double total = 0;
    for (int i = 0; i < settings_.futures; ++i) total += sfikas_value(game_, {}, play(genome));
    return total;
  }

  // Each turn mutates with this chance, and at least one does.
  void mutate(Genome& genome, double rate) {
    mutating_.clear();
    for (std::size_t turn = 0; turn < genome.size(); ++turn) {
      if (rng_.unit() < rate) mutating_.push_back(turn);
    }
    if (mutating_.empty()) mutating_.push_back(rng_.below(genome.size()));
    World world = new_world(view_);
    auto next = mutating_.begin();
    for (std::size_t turn = 0; next != mutating_.end() && !world.state.board.over(); ++turn) {
      Gene& gene = genome[turn];
      if (turn == *next) {
        ++next;
        World trial = new_world(Pandemic::view(world.state));
        play_turn(gene, trial, rng_.below(gene.size()));
      }
      play_turn(gene, world, {});
    }
  }

  // Wherever the gene has no macro-action of the kind that is due, the default policy's is written
  // into it. A mutation replaces the one at `mutated`, and drops those after it.
  void play_turn(Gene& gene, World& world, std::optional<std::size_t> mutated) {
    const Board& board = world.state.board;
    const int turn = board.turn;
    for (std::size_t i = 0; !board.over() && board.turn == turn; ++i) {
      const MacroKind due = macro_kind_due(board);
      if (mutated == i) {
        gene.resize(i);
        gene.push_back(mutating_policy(game_, board, rng_));
        mutated.reset();
      } else if (i == gene.size() || gene[i].kind != due) {
        const bool passed = i < gene.size() && (gene[i].kind == MacroKind::kDiscardInTurn ||
                                                due == MacroKind::kDiscardAfterDraw);
        if (passed) continue;
        gene.insert(gene.begin() + static_cast<std::ptrdiff_t>(i),
                    default_policy(game_, board, rng_));
        if (mutated) ++*mutated;
      }
      play_macro(gene[i], world);
    }
  }

  // A move that is not legal in this future wastes its action, and such a discard becomes any
  // other.
  void play_macro(const FixedMacro& macro, World& world) {
    Board& board = world.state.board;
    const int turn = board.turn;
    for (const Action move : macro.moves) {
      if (board.over() || board.turn != turn || macro_kind_due(board) != macro.kind) break;
      Pandemic::Moves legal;
      game_.legal(board, legal);
      if (legal.contains(move)) {
        apply(move, world);
      } else if (board.choice == Choice::kDestination) {
        apply(rng_.pick(legal), world);
      } else if (board.choice == Choice::kDiscard) {
        apply(mutating_policy(game_, board, rng_).moves[0], world);
      } else if (Move(move).verb == Verb::kExpert) {
        continue;  // The move after it wastes the action.
      } else if (board.actions_left > 1) {
        --board.actions_left;
      } else {
        apply(action(Verb::kPass), world);
      }
    }
  }

  void apply(Action move, World& world) {
    game_.apply(world.state, move, world.chance);
    const Board& board = world.state.board;
    while (!board.over() && board.choice != Choice::kDestination) {
      const std::optional<Action> other = move_outside_plan(game_, board, rng_);
      if (!other) return;
      game_.apply(world.state, *other, world.chance);
    }
  }

  const Pandemic& game_;
  PolicyRheaSettings settings_;
  const View& view_;
  Rng& rng_;
  std::vector<std::size_t> mutating_;
};

class PolicyRheaAgent final : public Agent<Pandemic> {
 public:
  PolicyRheaAgent(const Pandemic& game, const Options& parameters)
      : game_(game),
        settings_{parameters.integer("generations"), parameters.integer("futures"),
                  parameters.integer("turns")} {}

  Action act(const Decision& decision) override {
    const Board& board = decision.view.board;
    if (board.turn == turn_ && next_ < macro_.moves.size() &&
        std::ranges::count(decision.legal, macro_.moves[next_]) > 0) {
      return macro_.moves[next_++];
    }
    if (const auto other = move_outside_plan(game_, board, decision.rng)) return *other;
    macro_ = PolicyEvolution(game_, settings_, decision.view, decision.rng).run();
    turn_ = board.turn;
    next_ = 1;
    return macro_.moves[0];
  }

 private:
  const Pandemic& game_;
  PolicyRheaSettings settings_;
  FixedMacro macro_;
  int turn_ = 0;
  std::size_t next_ = 0;
};

}  // namespace

AgentType policy_rhea_agent() {
  const PolicyRheaSettings usual;
  return agent_type<PolicyRheaAgent>(
      {"policy_rhea",
       "Sfikas and Liapis's rolling-horizon evolution, by the method of their own program.",
       {OptionSpec::integer("generations", usual.generations, {0, 1'000'000},
                            "Children for each decision; 0 is their default policy alone"),
        OptionSpec::integer("futures", usual.futures, {1, 10'000},
                            "Fresh futures that score a plan"),
        OptionSpec::integer("turns", usual.turns, {1, 40}, "The horizon")}});
}

}  // namespace kibitz::pandemic
