#pragma once

#include <cmath>
#include <vector>

#include "games/hanabi/agents/search/endgame.hpp"

// Search over a policy, after Lerer and others, "Improving Policies via Search in Cooperative
// Partially Observable Games": try each move in worlds drawn from the belief, let the policy play
// them out, and leave the policy's own move only for a clear gain.

namespace kibitz::hanabi {

struct SearchLimits {
  // For one decision, all moves together.
  int rollouts = 1500;
  // The policy moves unaided while the deck holds more cards.
  int from_deck = kMaxDeck;
  // In points. A partner reads each move as the policy's, so leaving it has a hidden cost.
  double margin = 0.02;
  // Standard errors by which a gain must clear the margin.
  double caution = 1.5;
  BeliefLimits belief{};
};

struct Estimate {
  Action action;
  // The expected final score.
  double score;
  // The rollouts or worlds behind it.
  int samples;
  bool exact;
};

template <class Policy>
class Search {
 public:
  using Memory = typename Policy::Memory;

  Search(const Hanabi& game, const Policy& policy, const SearchLimits& limits)
      : game_(game), policy_(policy), limits_(limits), follower_(game, policy) {}

  Action act(const View& view, Rng& rng) {
    const State world = catch_up(view);
    const Action own = choose(policy_, world, follower_.memory()).action;
    if (view.table.deck > limits_.from_deck) return own;
    const HandGuesses guesses = guess(view, world, rng);
    if (cannot_be_bettered(own, guesses, world, rng)) return own;
    return compare(guesses, world, rng).front().action;
  }

  // The move to make, then the others by their scores.
  std::vector<Estimate> estimates(const View& view, Rng& rng) {
    const State world = catch_up(view);
    return compare(guess(view, world, rng), world, rng);
  }

 private:
  // A move's scores, less those of the policy's move in the same worlds.
  struct Trial {
    [[nodiscard]] double gain() const { return sum / count; }
    // The prior keeps a run of equal scores from looking certain.
    [[nodiscard]] double error() const {
      constexpr double kPriorSquares = 0.5;
      return std::sqrt(squares - sum * gain() + kPriorSquares) / count;
    }

    Action action;
    double sum = 0;
    double squares = 0;
    int count = 0;
    bool running = true;
  };

  State catch_up(const View& view) {
    return follower_.catch_up(view, [&](const Memory& memory) { memories_.push_back(memory); });
  }

  HandGuesses guess(const View& view, const State& world, Rng& rng) {
    memories_.push_back(follower_.memory());
    HandGuesses guesses =
        guess_hand<Policy>(game_, policy_, view, world, memories_, limits_.belief, rng);
    memories_.pop_back();
    return guesses;
  }

  // Whether the move reaches the best possible score in a long run of worlds.
  bool cannot_be_bettered(Action action, const HandGuesses& guesses, State world, Rng& rng) const {
    constexpr int kRun = 100;
    for (int i = 0; i < kRun; ++i) {
      guesses.install_random(world, rng);
      if (rollout(world, action) < best_possible_score(game_, world.table)) return false;
    }
    return true;
  }

  std::vector<Estimate> compare(const HandGuesses& guesses, const State& world, Rng& rng) const {
    constexpr int kExactDeck = 3;
    const auto moves = candidate_moves(game_, policy_, world, follower_.memory());
    Endgame<Policy> endgame(game_, policy_);
    const bool exact =
        world.table.deck <= kExactDeck &&
        endgame.list_worlds(guesses, world, follower_.memory(), limits_.rollouts / moves.size());
    return exact ? solve(endgame, moves) : race(guesses, world, moves, rng);
  }

  [[nodiscard]] double rollout(State state, Action action) const {
    Memory memory = follower_.memory();
    policy_.advance(state, memory, action);
    play_to_end(policy_, state, memory);
    return game_.score(state.table);
  }

  // Gives further worlds only to the moves that could still be chosen.
  std::vector<Estimate> race(const HandGuesses& guesses, State world, std::span<const Action> moves,
                             Rng& rng) const {
    constexpr int kBatch = 16;
    std::vector<Trial> trials;
    for (const Action action : moves) trials.push_back({action});
    double own_sum = 0;
    int spent = 0;
    do {
      for (int i = 0; i < kBatch; ++i) {
        guesses.install_random(world, rng);
        const double own = rollout(world, trials[0].action);
        own_sum += own;
        for (Trial& trial : trials) {
          if (!trial.running) continue;
          const double gain = &trial == trials.data() ? 0 : rollout(world, trial.action) - own;
          trial.sum += gain;
          trial.squares += gain * gain;
          ++trial.count;
          ++spent;
        }
      }
    } while (weed(trials) && spent < limits_.rollouts);

    std::vector<Estimate> list;
    std::size_t chosen = 0;
    double best = limits_.margin;
    for (const Trial& trial : trials) {
      if (const double sure = trial.gain() - limits_.caution * trial.error(); sure > best) {
        best = sure;
        chosen = list.size();
      }
      list.push_back({trial.action, own_sum / trials[0].count + trial.gain(), trial.count, false});
    }
    return ordered(std::move(list), chosen);
  }

  // Says whether the choice is still open.
  bool weed(std::vector<Trial>& trials) const {
    constexpr double kHope = 1.5;
    constexpr double kCertain = 4;
    const auto others = std::span(trials).subspan(1);
    double bar = limits_.margin;
    for (const Trial& trial : others) bar = std::max(bar, trial.gain() - trial.error());
    int running = 0;
    bool certain = false;
    for (Trial& trial : others) {
      trial.running = trial.running && trial.gain() + kHope * trial.error() > bar;
      running += trial.running ? 1 : 0;
      certain |= trial.running && trial.gain() - kCertain * trial.error() > limits_.margin;
    }
    return running > (certain ? 1 : 0);
  }

  std::vector<Estimate> solve(const Endgame<Policy>& endgame, std::span<const Action> moves) const {
    constexpr double kRounding = 1e-9;
    constexpr int kFreeTurns = 1;
    std::vector<Estimate> list;
    std::size_t chosen = 0;
    for (const Action action : moves) {
      list.push_back(
          {action, endgame.value(action, kFreeTurns), static_cast<int>(endgame.worlds()), true});
      const double bar = list[chosen].score + (chosen == 0 ? limits_.margin : 0) + kRounding;
      if (list.back().score > bar) chosen = list.size() - 1;
    }
    return ordered(std::move(list), chosen);
  }

  static std::vector<Estimate> ordered(std::vector<Estimate> list, std::size_t chosen) {
    std::swap(list[0], list[chosen]);
    std::ranges::stable_sort(list.begin() + 1, list.end(), std::greater(), &Estimate::score);
    return list;
  }

  const Hanabi& game_;
  const Policy& policy_;
  SearchLimits limits_;
  Follower<Policy> follower_;
  // Before each turn so far.
  std::vector<Memory> memories_;
};

}  // namespace kibitz::hanabi
