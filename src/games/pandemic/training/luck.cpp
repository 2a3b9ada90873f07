#include "games/pandemic/training/luck.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "games/pandemic/agents/learned/futures.hpp"
#include "games/pandemic/agents/network/network_evaluator.hpp"

// The luck of a draw is the network's value after it, less the mean value after sampled draws. Both
// are reached in one fixed way, whatever the players really did next, and before the draw the real
// decks are as likely as any sampled ones. So the luck is 0 on average even if the network is
// wrong.

namespace kibitz::pandemic {
namespace {

constexpr int kSampledDeals = 24;
constexpr int kSampledDraws = 16;
// Once the players have given away this much of their chance, the network's values say little about
// their game, and later draws would only add noise. Stopping on what is past keeps the mean at 0.
constexpr double kMostGivenAway = 0.5;

class LuckMeter {
 public:
  LuckMeter(const Pandemic& game, const History& history)
      : game_(game),
        history_(history),
        evaluator_(game, Network::shipped()),
        rng_(seed_of(history)) {}

  double measure() {
    Tape tape{history_.draws, 0, true};
    Chance chance(0, &tape);
    State state = game_.start(chance);
    double expected = value(state);
    double luck = expected;
    double given_away = 0;
    for (int i = 0; i < kSampledDeals; ++i) {
      Chance other(rng_.next());
      luck -= value(game_.start(other)) / kSampledDeals;
    }
    for (const Step& step : history_.steps) {
      const State before = state;
      const std::size_t draws_made = tape.next;
      const Action action = step.actions[step.seats.first()];
      game_.apply(state, action, chance);
      if (state.board.deck_size == before.board.deck_size) continue;
      double usual = 0;
      Futures futures(game_, Pandemic::view(before), rng_.next());
      for (int i = 0; i < kSampledDraws; ++i) {
        const Future& future = futures.next();
        usual += value_after(future.state, action, Chance(future.seed)) / kSampledDraws;
      }
      given_away += expected - usual;
      expected = value_after_real_draw(before, action, draws_made);
      luck += expected - usual;
      if (given_away > kMostGivenAway) break;
    }
    return luck;
  }

 private:
  static std::uint64_t seed_of(const History& history) {
    std::uint64_t seed = 0;
    for (const Draw& draw : std::span(history.draws).first(history.setup_draws)) {
      for (const std::uint32_t number : draw) seed = derive_seed(seed, number);
    }
    return seed;
  }

  double value(const State& state) { return evaluator_.at_turn_start(state)[0]; }

  double value_after(State state, Action action, Chance chance) {
    const int turn = state.board.turn;
    game_.apply(state, action, chance);
    if (state.board.turn == turn) coast(game_, state, chance);
    return value(state);
  }

  double value_after_real_draw(const State& state, Action action, std::size_t draws_made) {
    const auto later = std::span(history_.draws).subspan(draws_made);
    const auto reshuffles = later.first(std::min<std::size_t>(later.size(), kCardsPerDraw));
    Tape tape{{reshuffles.begin(), reshuffles.end()}};
    const std::uint64_t seed = rng_.next();
    try {
      return value_after(state, action, Chance(seed, &tape));
    } catch (const InputError&) {
      // Resilient Population took a card out of the real reshuffle. A fresh one is as fair.
      return value_after(state, action, Chance(seed));
    }
  }

  const Pandemic& game_;
  const History& history_;
  NetworkEvaluator evaluator_;
  Rng rng_;
};

}  // namespace

Luck luck_of_cards() {
  return {[](const Rules& rules, const History& history) {
    return LuckMeter(game_of<Pandemic>(rules), history).measure();
  }};
}

}  // namespace kibitz::pandemic
