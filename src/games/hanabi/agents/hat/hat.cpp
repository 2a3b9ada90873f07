#include "games/hanabi/agents/hat/hat.hpp"

namespace kibitz::hanabi {
namespace {

Slots slots_within(const HandBelief& belief, Slots slots, Cards among) {
  Slots found;
  for (const int slot : slots) found |= within(belief[slot], among) ? Slots::of(slot) : Slots();
  return found;
}

// The mover's cards that everyone knows to be useless.
Slots known_useless(const Table& table, const Beliefs& beliefs) {
  return slots_within(beliefs[table.mover], table.hands[table.mover].slots(),
                      table.remaining - table.needed);
}

void apply_hint(const Move& hint, Slots touched, HandBelief& belief) {
  for (int slot = 0; slot < kMaxHand; ++slot) {
    belief[slot] =
        touched.contains(slot) ? belief[slot] & hint.touches : belief[slot] - hint.touches;
  }
}

}  // namespace

// Weighs the mover's options. Coding is dear, so it is done only for a move that would be chosen.
class Hat::Turn {
 public:
  Turn(const Hat& hat, const State& state, const Beliefs& beliefs, Choices<Motive>& choices)
      : hat_(hat),
        game_(*hat.game_),
        w_(hat.weights_),
        state_(state),
        table_(state.table),
        beliefs_(beliefs),
        sight_(game_, state),
        playable_(table_.playable()),
        pace_(pace(game_, table_)),
        last_round_(in_last_round(game_, table_)),
        choices_(choices) {}

  void run() {
    for (const int slot : game_.usable(table_)) add_play(slot);
    bool missed = false;
    int value = w_.hint + w_.hint_token * std::min<int>(table_.tokens, kUsualTokens);
    for (int offset = 1; offset < game_.seats(); ++offset) {
      const Seat seat = game_.seat_after(table_.mover, offset);
      const bool misses = hat_.play_is_missed(state_, beliefs_, seat);
      missed |= misses;
      if (misses && offset < table_.last_turns) {
        value += last_round_ ? kSure / 2 : (offset == 1 ? w_.hint_next : w_.hint_missed);
      }
      if (is_blind(seat)) value += w_.hint_blind;
    }
    const bool can_discard = table_.tokens < game_.variant().tokens && game_.usable(table_).any();
    // With a play missed, a discard would deny it.
    const bool truthful = table_.tokens == 0 || !missed;
    const Choice<Motive> discard = can_discard ? best_discard() : Choice<Motive>{0, {}, -kSure};
    const bool hinted = table_.tokens > 0 && value > best_ &&
                        (!truthful || value > discard.value) && add_hint(value);
    if (can_discard && !hinted && discard.value > best_ && (truthful || value > best_)) {
      add_discard(discard);
    }
    if (choices_.empty()) add_last_resort();
  }

 private:
  // Above anything that the weights add up to.
  static constexpr int kSure = 1'000'000;

  void add(const Choice<Motive>& choice) {
    choices_.push_back(choice);
    best_ = std::max(best_, choice.value);
  }

  [[nodiscard]] Cards own_card(int slot) const {
    const Cards counted = beliefs_[table_.mover][slot] & sight_.unseen.once;
    return counted.any() ? counted : table_.hands[table_.mover].hinted(slot) & sight_.unseen.once;
  }

  [[nodiscard]] int percent(Cards card, Cards among) const {
    return kPercent * sight_.unseen.count(card & among) / sight_.unseen.count(card);
  }

  // The seat knows neither a play nor a safe discard.
  [[nodiscard]] bool is_blind(Seat seat) const {
    return slots_within(beliefs_[seat], table_.hands[seat].slots(),
                        playable_ | (table_.remaining - table_.needed))
        .empty();
  }

  // What it costs to bring the end a turn nearer while a partner has several cards to play.
  [[nodiscard]] int draw_cost() const {
    if (table_.deck == 0 || table_.deck > 2 || !partner_lags(game_, table_, sight_)) return 0;
    return table_.deck == 1 ? w_.last_draw : w_.late_draw;
  }

  void add_play(int slot) {
    const Cards card = own_card(slot);
    if ((card & playable_).empty()) return;
    if (within(card, playable_)) {
      const int priority = w_.play_leads * percent(card, predecessors(sight_.visible)) +
                           w_.play_own * percent(card, predecessors(own_known())) -
                           w_.play_shared * percent(card, sight_.visible) +
                           w_.play_five * percent(card, cards_of_rank(kRanks - 1));
      add({game_.play(slot), Motive::kSurePlay,
           w_.play + priority / kPercent - w_.play_low * rank_of(card.first()) - draw_cost() +
               (last_round_ ? kSure : 0)});
    } else if (table_.fuses > 1 && last_round_) {
      add({game_.play(slot), Motive::kGamble, percent(card, playable_) * (kSure / kPercent)});
    } else if (table_.fuses > 1 && within(card & table_.needed, playable_)) {
      const int miss = (kPercent - percent(card, playable_)) * w_.gamble_miss / kPercent;
      if (miss < w_.gamble)
        add({game_.play(slot), Motive::kGamble, w_.gamble - miss - pace_cost()});
    }
  }

  [[nodiscard]] Cards own_known() const {
    Cards known;
    for (const int slot : table_.hands[table_.mover].slots()) {
      if (is_single(own_card(slot))) known |= own_card(slot);
    }
    return known;
  }

  // A discard uses up a turn that a play could have had.
  [[nodiscard]] int pace_cost() const {
    const std::array by_slack{w_.pace_0, w_.pace_1, w_.pace_2, w_.pace_3, w_.pace_4};
    const int slack = std::max(0, pace_ - game_.seats() + 2);
    const int cost = slack < std::ssize(by_slack) ? by_slack[slack] : w_.pace_far;
    return (sight_.visible & playable_).any() ? cost : cost * w_.pace_idle / kPercent;
  }

  [[nodiscard]] Choice<Motive> best_discard() const {
    Choice<Motive> best{0, Motive::kRiskyDiscard, -kSure};
    Cards known;
    for (const int slot : game_.usable(table_)) {
      const Cards card = own_card(slot);
      const Cards needed = (card & table_.needed) - known;
      if (is_single(card)) known |= card;
      int loss = 0;
      for (const Card each : needed) {
        const int above = (cards_from(each) & table_.needed).size();
        int cost =
            sight_.visible.contains(each) ? w_.lose_seen : w_.lose_spare + w_.lose_above * above;
        if (table_.critical().contains(each)) cost = w_.lose_critical * above;
        loss += cost * sight_.unseen.count(Cards::of(each));
      }
      const int value = needed.empty() ? 0 : -std::max(1, loss / sight_.unseen.count(card));
      if (value > best.value) {
        best = {Hanabi::discard(slot),
                needed.empty() ? Motive::kUselessDiscard : Motive::kRiskyDiscard, value};
      }
    }
    best.value += w_.discard - pace_cost() - draw_cost();
    return best;
  }

  void add_discard(Choice<Motive> choice) {
    Slots useless = known_useless(table_, beliefs_);
    if (useless.size() > 1) {
      Beliefs told = beliefs_;
      for (int skip = hat_.describe(state_, told, useless.size()); skip > 0; --skip) {
        useless.erase(useless.first());
      }
    }
    if (useless.any()) choice.action = Hanabi::discard(useless.first());
    add(choice);
  }

  // Of the hints that stand for the right sum, takes the one whose plain content says most.
  bool add_hint(int value) {
    const HintAlphabet alphabet(game_, w_, table_, beliefs_);
    if (alphabet.size() == 0) return false;
    Beliefs told = beliefs_;
    const int sum = hat_.describe(state_, told, alphabet.size());
    Hanabi::Moves moves;
    game_.legal(state_, table_.mover, moves);
    Choice<Motive> best{0, Motive::kHint, -kSure};
    for (const Action action : moves) {
      const Move& hint = game_.move(action);
      if (!hint.is_hint()) continue;
      const Slots touched = game_.touched_by(state_, hint);
      if (alphabet.symbol(hint, touched) != sum) continue;
      const Seat seat = game_.seat_after(table_.mover, hint.offset);
      HandBelief belief = told[seat];
      apply_hint(hint, touched, belief);
      const int clarity = -vagueness(belief, table_.hands[seat].slots());
      if (clarity > best.value) best = {action, Motive::kHint, clarity};
    }
    if (best.value == -kSure) return false;
    add({best.action, Motive::kHint, value});
    return true;
  }

  [[nodiscard]] int vagueness(const HandBelief& belief, Slots slots) const {
    int sum = 0;
    for (const int slot : slots) {
      const Cards needed = belief[slot] & table_.needed;
      const int kinds = needed.size() + (needed == belief[slot] ? 0 : 1);
      sum += kinds + (kinds > 1 ? w_.vague : 0) -
             (within(belief[slot], playable_) ? w_.clear_play : 0);
    }
    return sum;
  }

  // No hint says the truth. A misplay costs less than minds that no longer agree.
  void add_last_resort() {
    Hanabi::Moves moves;
    game_.legal(state_, table_.mover, moves);
    Choice<Motive> best{moves[moves.size() - 1], Motive::kNothingBetter, -kSure};
    for (const int slot : table_.fuses > 1 ? game_.usable(table_) : Slots()) {
      const int value = -percent(own_card(slot), table_.needed - playable_);
      if (value > best.value) best = {game_.play(slot), Motive::kNothingBetter, value};
    }
    add(best);
  }

  const Hat& hat_;
  const Hanabi& game_;
  const HatWeights& w_;
  const State& state_;
  const Table& table_;
  const Beliefs& beliefs_;
  const Sight sight_;
  const Cards playable_;
  const int pace_;
  const bool last_round_;
  Choices<Motive>& choices_;
  int best_ = -kSure;
};

Beliefs Hat::begin(const Table& table) const {
  Beliefs beliefs;
  for (HandBelief& hand : beliefs) hand.fill(table.remaining);
  return beliefs;
}

void Hat::weigh(const State& state, const Beliefs& beliefs, Choices<Motive>& choices) const {
  choices.clear();
  Turn(*this, state, beliefs, choices).run();
}

int Hat::describe(const State& state, Beliefs& beliefs, int range) const {
  const Questioner questioner(*game_, weights_, state.table, beliefs);
  int sum = 0;
  for (int offset = 1; offset < game_->seats(); ++offset) {
    const Seat seat = game_->seat_after(state.table.mover, offset);
    sum += questioner.encode(state, seat, range, beliefs[seat]);
  }
  return sum % range;
}

// The viewer works out every number but its own, and what is left of the sum is its own.
void Hat::take_in(const State& state, Beliefs& beliefs, int symbol, int range, Seats viewer) const {
  if (range < 2) return;
  const Questioner questioner(*game_, weights_, state.table, beliefs);
  const Seats receivers = Seats::below(game_->seats()).without(state.table.mover);
  for (const Seat seat : receivers - viewer) {
    symbol += range - questioner.encode(state, seat, range, beliefs[seat]);
  }
  for (const Seat seat : receivers& viewer)
    questioner.decode(symbol % range, seat, range, beliefs[seat]);
}

bool Hat::play_is_missed(const State& state, const Beliefs& beliefs, Seat seat) const {
  const Slots slots = state.table.hands[seat].slots();
  const Cards playable = state.table.playable();
  bool holds = false;
  for (const int slot : slots) holds |= playable.contains(state.card(seat, slot));
  return holds && slots_within(beliefs[seat], slots, playable).empty();
}

void Hat::advance(State& state, Beliefs& beliefs, Action action, Seats viewer) const {
  const Table& table = state.table;
  const Move& move = game_->move(action);
  if (move.is_hint()) {
    const HintAlphabet alphabet(*game_, weights_, table, beliefs);
    const Slots touched = game_->touched_by(state, move);
    take_in(state, beliefs, alphabet.symbol(move, touched), alphabet.size(), viewer);
    apply_hint(move, touched, beliefs[game_->seat_after(table.mover, move.offset)]);
  } else if (move.kind == Move::Kind::kDiscard) {
    // The denial is about what the seats knew before this move.
    Seats denied;
    for (const Seat seat : table.tokens > 0 ? Seats::below(game_->seats()) : Seats()) {
      const bool knows =
          slots_within(beliefs[seat], table.hands[seat].slots(), table.playable()).any();
      if (seat != table.mover && !knows) denied.insert(seat);
    }
    if (const Slots useless = known_useless(table, beliefs); useless.contains(move.value)) {
      take_in(state, beliefs, (useless & Slots::below(move.value)).size(), useless.size(), viewer);
    }
    for (const Seat seat : denied) {
      for (Cards& card : beliefs[seat]) card -= table.playable();
    }
  }
  if (move.kind == Move::Kind::kPlay || move.kind == Move::Kind::kDiscard) {
    HandBelief& own = beliefs[table.mover];
    const int last = table.hands[table.mover].size - 1;
    for (int slot = move.value; slot < last; ++slot) own[slot] = own[slot + 1];
    own[last] = table.remaining;
  }
  game_->apply(state, action);
  count_cards(table, beliefs);
}

// An identity whose copies have all been found is nowhere else.
void Hat::count_cards(const Table& table, Beliefs& beliefs) const {
  Copies open(game_->variant(), table);
  for (int seat = 0; seat < game_->seats(); ++seat) {
    for (int slot = 0; slot < table.hands[seat].size; ++slot) {
      Cards& card = beliefs[seat][slot];
      card &= table.remaining;
      if (card.empty()) card = table.hands[seat].hinted(slot) & table.remaining;
      if (is_single(card)) open.remove(card.first());
    }
  }
  for (int seat = 0; seat < game_->seats(); ++seat) {
    for (Cards& card : beliefs[seat]) card = (card & open.once).any() ? card & open.once : card;
  }
}

bool Hat::permits(const State& state, const Beliefs& beliefs, Action action) const {
  const Table& table = state.table;
  const Move& move = game_->move(action);
  Beliefs told = beliefs;
  if (move.is_hint()) {
    const HintAlphabet alphabet(*game_, weights_, table, beliefs);
    return alphabet.size() > 0 && alphabet.symbol(move, game_->touched_by(state, move)) ==
                                      describe(state, told, alphabet.size());
  }
  // A false denial misleads everyone alike, so rollouts can judge it.
  const Slots useless = known_useless(table, beliefs);
  return move.kind != Move::Kind::kDiscard || !useless.contains(move.value) ||
         (useless & Slots::below(move.value)).size() == describe(state, told, useless.size());
}

std::string Hat::reason(const State& /*state*/, const Beliefs& /*beliefs*/,
                        const Choice<Motive>& choice) {
  constexpr std::array kReasons{"The coded hints show that it is playable.",
                                "It is likely to be playable, and a fuse can be spared.",
                                "It stands for the sum that describes all the other hands.",
                                "It is useless.",
                                "It is the card least likely to be missed.",
                                "No hint stands for the right sum."};
  return kReasons[static_cast<std::size_t>(choice.motive)];
}

}  // namespace kibitz::hanabi
