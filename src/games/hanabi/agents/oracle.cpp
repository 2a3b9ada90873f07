#include "core/agent.hpp"
#include "games/hanabi/agents/agents.hpp"
#include "games/hanabi/agents/sight.hpp"
#include "games/hanabi/rules/hidden.hpp"

namespace kibitz::hanabi {
namespace {

// The best move of each kind with all hands open, and which of them a rule of thumb prefers.
class OpenHands {
 public:
  OpenHands(const Hanabi& game, const State& state)
      : game_(game), state_(state), table_(state.table), sight_(game, state) {}

  [[nodiscard]] Action rule_of_thumb() const {
    const bool can_wait = table_.tokens > 0 && (sight_.visible & table_.playable()).any();
    const int play = best_play();
    const bool too_soon = table_.deck == 1 && can_wait && partner_lags(game_, table_, sight_);
    if (play >= 0 && !too_soon) return game_.play(play);
    const int discard = best_discard();
    if (discard < 0) return any_hint();
    const bool harmless = regret(discard) <= 1;
    const bool hurry = harmless && (!can_wait || pace(game_, table_) > game_.seats() + 1);
    return table_.tokens == 0 || hurry ? Hanabi::discard(discard) : any_hint();
  }

  // Every move that differs in its effect and is no misplay.
  [[nodiscard]] FixedList<Action, kMaxActions> sensible_moves() const {
    FixedList<Action, kMaxActions> moves;
    moves.push_back(rule_of_thumb());
    const auto add = [&](Action action) {
      if (!moves.contains(action)) moves.push_back(action);
    };
    for (const int slot : game_.usable(table_)) {
      if (table_.playable().contains(own(slot))) add(game_.play(slot));
    }
    if (const int discard = best_discard(); discard >= 0) add(Hanabi::discard(discard));
    if (table_.tokens > 0) add(any_hint());
    return moves;
  }

 private:
  [[nodiscard]] Card own(int slot) const { return state_.card(table_.mover, slot); }

  // Low cards first, and first of all those that a partner is waiting for.
  [[nodiscard]] int best_play() const {
    int best = -1;
    int most = 0;
    for (const int slot : game_.usable(table_)) {
      const Card card = own(slot);
      if (!table_.playable().contains(card)) continue;
      const int urgency = 2 * kRanks - rank_of(card) +
                          (predecessors(sight_.visible).contains(card) ? kRanks : 0) -
                          (sight_.visible.contains(card) ? 2 : 0);
      if (urgency <= most) continue;
      most = urgency;
      best = slot;
    }
    return best;
  }

  // 0 for a useless card, 1 for a twin, and more for low cards and last copies.
  [[nodiscard]] int regret(int slot) const {
    const Card card = own(slot);
    if (!table_.needed.contains(card)) return 0;
    for (const int other : table_.hands[table_.mover].slots().without(slot)) {
      if (own(other) == card) return 0;
    }
    if (sight_.visible.contains(card)) return 1;
    return 2 * kRanks - rank_of(card) + (table_.critical().contains(card) ? 2 * kRanks : 0);
  }

  [[nodiscard]] int best_discard() const {
    int best = -1;
    for (const int slot : table_.tokens < game_.variant().tokens ? game_.usable(table_) : Slots()) {
      if (best < 0 || regret(slot) < regret(best)) best = slot;
    }
    return best;
  }

  // Hints come last in the list. Where there is none, this is some other legal move.
  [[nodiscard]] Action any_hint() const {
    Hanabi::Moves moves;
    game_.legal(state_, table_.mover, moves);
    const std::size_t last = moves.size() - 1;
    return moves[last > 0 && moves[last] == game_.deck_play() ? last - 1 : last];
  }

  const Hanabi& game_;
  const State& state_;
  const Table& table_;
  const Sight sight_;
};

class OracleAgent final : public CeilingAgent<Hanabi> {
 public:
  OracleAgent(const Hanabi& game, const Options& /*parameters*/) : game_(game) {}

  // Near the end, checks the rule of thumb by rollouts over shuffled decks.
  Action act(const Decision& decision) override {
    constexpr int kLateDeck = 10;
    constexpr int kDecks = 24;
    const auto moves = OpenHands(game_, decision.view).sensible_moves();
    if (decision.view.table.deck > kLateDeck || moves.size() == 1) return moves[0];
    std::array<int, kMaxActions> totals{};
    State world = decision.view;
    for (int i = 0; i < kDecks; ++i) {
      shuffle_deck(game_, world, decision.rng);
      for (std::size_t move = 0; move < moves.size(); ++move) {
        State state = world;
        game_.apply(state, moves[move]);
        while (!state.table.over()) game_.apply(state, OpenHands(game_, state).rule_of_thumb());
        totals[move] += game_.score(state.table);
      }
    }
    return moves[static_cast<std::size_t>(std::ranges::max_element(totals) - totals.begin())];
  }

 private:
  const Hanabi& game_;
};

}  // namespace

AgentType oracle_agent() {
  return agent_type<OracleAgent>({"oracle",
                                  "Not for people: it sees its own hand, and its hints mean "
                                  "nothing. It does not see the order of the deck."});
}

}  // namespace kibitz::hanabi
