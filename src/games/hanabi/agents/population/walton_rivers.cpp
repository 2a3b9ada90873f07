#include <optional>
#include <string>
#include <vector>

#include "core/agent.hpp"
#include "games/hanabi/agents/habits/habit_play.hpp"
#include "games/hanabi/agents/population/population.hpp"
#include "games/hanabi/rules/hidden.hpp"

// The rule-based agents of Walton-Rivers and others, "Evaluating and Modelling Hanabi-Playing
// Agents" (2017). Each is a list of rules, and the first rule that gives a legal move decides.

namespace kibitz::hanabi {
namespace {

using RuleMove = std::optional<Action>;
using Places = FixedList<int, kMaxHand>;

// One turn as the rules see it.
class RuleTurn {
 public:
  RuleTurn(const Hanabi& game, const View& view, Rng& rng)
      : game_(game),
        world_(game.position(view.table, HiddenCards(game, view).deck(game, view))),
        table_(view.table),
        unseen_(Sight(game, world_).unseen),
        rng_(rng) {
    find_places();
  }

  [[nodiscard]] bool spare_fuse() const { return table_.fuses > 1; }
  [[nodiscard]] int tokens() const { return table_.tokens; }

  [[nodiscard]] RuleMove play_identified() const {
    for (const int slot : own_places()) {
      if (is_single(own().hinted(slot)) && within(own().hinted(slot), table_.playable())) {
        return game_.play(slot);
      }
    }
    return {};
  }
  [[nodiscard]] RuleMove play_safe() const {
    for (const int slot : own_places()) {
      if (within(candidates(slot), table_.playable())) return game_.play(slot);
    }
    return {};
  }
  [[nodiscard]] RuleMove play_likely(double least) const {
    const int slot = likeliest(table_.playable(), least);
    return slot == kNoSlot ? RuleMove() : game_.play(slot);
  }

  [[nodiscard]] RuleMove discard_dead() const {
    for (const int slot : own_places()) {
      const Slots one = Slots::of(slot);
      const bool suit_known = settled(own().suits, one).any();
      const bool rank_known = settled(own().ranks, one).any();
      Cards named = game_.variant().identities;
      if (suit_known) named &= cards_of_suit(suit_of(own().hinted(slot).first()));
      if (rank_known) named &= cards_of_rank(rank_of(own().hinted(slot).first()));
      if ((named & table_.needed).empty()) return discard(slot);
    }
    for (const int slot : own_places()) {
      if (settled(own().suits, Slots::of(slot)).any() &&
          (candidates(slot) & (table_.needed | table_.played)).empty()) {
        return discard(slot);
      }
    }
    return {};
  }
  [[nodiscard]] RuleMove discard_likely_useless(double least) const {
    return discard(likeliest(game_.variant().identities - table_.needed, least));
  }
  [[nodiscard]] RuleMove discard_oldest() const { return discard(oldest(game_.usable(table_))); }
  RuleMove discard_any() {
    const Slots slots = game_.usable(table_);
    return slots.any() ? discard(any_slot(slots, rng_)) : RuleMove();
  }

  // Looks at the next `seats` seats.
  [[nodiscard]] RuleMove tell_useful(int seats = kMaxPlayers) const {
    return tell_first(seats, true, [&](Card card) { return table_.playable().contains(card); });
  }
  [[nodiscard]] RuleMove tell_unknown() const {
    return tell_first(1, false, [](Card /*card*/) { return true; });
  }
  RuleMove tell_playable() {
    for (const int slot : places_[seat_at(1)]) {
      if (tokens() > 0 && table_.playable().contains(world_.card(seat_at(1), slot))) {
        return any_hint(game_, world_, 1, Slots::of(slot), rng_);
      }
    }
    return {};
  }
  RuleMove tell_any() {
    const Slots slots = table_.hands[seat_at(1)].slots();
    return tokens() > 0 && slots.any() ? any_hint(game_, world_, 1, slots, rng_) : RuleMove();
  }
  [[nodiscard]] RuleMove tell_played() const {
    for (int offset = 1; tokens() > 0 && offset < game_.seats(); ++offset) {
      const Hand& hand = table_.hands[seat_at(offset)];
      for (const int slot : places_[seat_at(offset)]) {
        const Card card = world_.card(seat_at(offset), slot);
        if (!table_.played.contains(card)) continue;
        const bool suit_known = settled(hand.suits, Slots::of(slot)).any();
        const bool rank_known = settled(hand.ranks, Slots::of(slot)).any();
        const Cards of_rank = cards_of_rank(rank_of(card)) & game_.variant().identities;
        if (!suit_known && (rank_known || within(cards_of_suit(suit_of(card)), table_.played))) {
          return spelling_hint(game_, offset, hand, slot, card, false);
        }
        if (!rank_known && (suit_known || within(of_rank, table_.played))) {
          return rank_hint_for(game_, offset, card);
        }
      }
    }
    return {};
  }
  [[nodiscard]] RuleMove tell_most() const {
    RuleMove best;
    int most = 0;
    const auto consider = [&](Action hint, Slots known) {
      const int informed = (game_.touched_by(world_, game_.move(hint)) - known).size();
      if (informed <= most) return;
      most = informed;
      best = hint;
    };
    for (int offset = 1; tokens() > 0 && offset < game_.seats(); ++offset) {
      const Hand& hand = table_.hands[seat_at(offset)];
      for (int rank = 0; rank < kRanks; ++rank) {
        consider(game_.rank_hint(offset, rank), settled(hand.ranks, hand.slots()));
      }
      for (int color = 0; color < game_.variant().colors; ++color) {
        consider(game_.color_hint(offset, color), settled(hand.suits, hand.slots()));
      }
    }
    return best;
  }

 private:
  // In the original a new card takes the place of the one that left, and rules look at the places
  // in order.
  void find_places() {
    State past = game_.deal(world_.cards);
    for (int seat = 0; seat < game_.seats(); ++seat) {
      for (const int slot : past.table.hands[seat].slots()) places_[seat].push_back(slot);
    }
    while (past.table.turn < table_.turn) {
      const Action action = table_.log[past.table.turn];
      const Move& move = game_.move(action);
      if (move.kind == Move::Kind::kPlay || move.kind == Move::Kind::kDiscard) {
        Places& places = places_[past.table.mover];
        const int last = static_cast<int>(places.size()) - 1;
        Places after;
        for (const int slot : places) {
          if (slot != move.value) after.push_back(slot > move.value ? slot - 1 : slot);
          if (slot == move.value && past.table.deck > 0) after.push_back(last);
        }
        places = after;
      }
      game_.apply(past, action);
    }
  }

  [[nodiscard]] Seat seat_at(int offset) const { return game_.seat_after(table_.mover, offset); }
  [[nodiscard]] const Hand& own() const { return table_.hands[table_.mover]; }
  [[nodiscard]] Places own_places() const {
    return game_.usable(table_).any() ? places_[table_.mover] : Places();
  }
  [[nodiscard]] Cards candidates(int slot) const { return own().hinted(slot) & unseen_.once; }

  [[nodiscard]] RuleMove discard(int slot) const {
    const bool allowed = slot != kNoSlot && tokens() < game_.variant().tokens;
    return allowed ? Hanabi::discard(slot) : RuleMove();
  }

  // A tie goes to the last place.
  [[nodiscard]] int likeliest(Cards among, double least) const {
    int best = kNoSlot;
    for (const int slot : own_places()) {
      const double chance = static_cast<double>(unseen_.count(candidates(slot) & among)) /
                            unseen_.count(candidates(slot));
      if (chance < least) continue;
      least = chance;
      best = slot;
    }
    return best;
  }

  template <class Wanted>
  [[nodiscard]] RuleMove tell_first(int seats, bool rank_first, Wanted wanted) const {
    for (int offset = 1; tokens() > 0 && offset <= std::min(seats, game_.seats() - 1); ++offset) {
      const Hand& hand = table_.hands[seat_at(offset)];
      for (const int slot : places_[seat_at(offset)]) {
        const Card card = world_.card(seat_at(offset), slot);
        if (!spelt_out(hand).contains(slot) && wanted(card)) {
          return spelling_hint(game_, offset, hand, slot, card, rank_first);
        }
      }
    }
    return {};
  }

  const Hanabi& game_;
  const State world_;
  const Table& table_;
  const Copies unseen_;
  Rng& rng_;
  // By seat, the slots in the order of their places.
  std::array<Places, kMaxPlayers> places_{};
};

using Rule = RuleMove (*)(RuleTurn&);

class RuleAgent final : public Agent<Hanabi> {
 public:
  RuleAgent(const Hanabi& game, const std::vector<Rule>& rules) : game_(game), rules_(rules) {}

  Action act(const Decision& decision) override {
    RuleTurn turn(game_, decision.view, decision.rng);
    for (const Rule rule : rules_) {
      if (const RuleMove move = rule(turn)) return *move;
    }
    // The original gives up here. The last legal move is a hint, if there is one.
    return decision.legal.back();
  }

 private:
  const Hanabi& game_;
  const std::vector<Rule>& rules_;
};

AgentType rule_agent(const char* name, const std::string& habits, const std::vector<Rule>& rules) {
  return agent_type<RuleAgent>(
      {name, "For testing other agents: it " + habits + " After Walton-Rivers and others."},
      [rules](const Hanabi& /*game*/, const Options& /*parameters*/) { return rules; });
}

}  // namespace

std::vector<AgentType> walton_rivers_agents() {
  const Rule identified = [](RuleTurn& turn) { return turn.play_identified(); };
  const Rule safe = [](RuleTurn& turn) { return turn.play_safe(); };
  const Rule likely = [](RuleTurn& turn) {
    return turn.spare_fuse() ? turn.play_likely(0.6) : RuleMove();
  };
  const Rule safe_on_last_fuse = [](RuleTurn& turn) {
    return turn.spare_fuse() ? RuleMove() : turn.play_safe();
  };
  const Rule rash = [](RuleTurn& turn) { return turn.play_likely(0.25); };
  const Rule dead = [](RuleTurn& turn) { return turn.discard_dead(); };
  const Rule junk = [](RuleTurn& turn) { return turn.discard_likely_useless(1); };
  const Rule likely_junk = [](RuleTurn& turn) { return turn.discard_likely_useless(0); };
  const Rule old = [](RuleTurn& turn) { return turn.discard_oldest(); };
  const Rule any = [](RuleTurn& turn) { return turn.discard_any(); };
  const Rule useful = [](RuleTurn& turn) { return turn.tell_useful(); };
  const Rule useful_next = [](RuleTurn& turn) { return turn.tell_useful(1); };
  const Rule playable = [](RuleTurn& turn) { return turn.tell_playable(); };
  const Rule unknown = [](RuleTurn& turn) { return turn.tell_unknown(); };
  const Rule played = [](RuleTurn& turn) {
    return turn.tokens() < 4 ? turn.tell_played() : RuleMove();
  };
  const Rule most = [](RuleTurn& turn) { return turn.tell_most(); };
  const Rule noise = [](RuleTurn& turn) { return turn.tell_any(); };
  return {
      rule_agent("internal", "plays only proven cards, and forgets what it has told.",
                 {safe, dead, playable, noise, any}),
      rule_agent("outer", "plays only proven cards, and tells what is not yet known.",
                 {safe, dead, useful_next, unknown, any}),
      rule_agent("iggi", "plays only proven cards, and discards its oldest.",
                 {identified, safe, useful, dead, old, noise}),
      // The original starts with a gamble on an empty deck, which never fires: its deck includes
      // its own hand.
      rule_agent("piers", "also plays likely cards, and points out useless ones.",
                 {safe, likely, useful, played, dead, old, noise, any}),
      rule_agent("van_den_bergh", "plays likely cards, and gives the most informative hint.",
                 {likely, safe_on_last_fuse, junk, useful, most, likely_junk}),
      rule_agent("flawed", "plays on long odds, and hints at random.",
                 {safe, rash, noise, dead, old, any}),
  };
}

}  // namespace kibitz::hanabi
