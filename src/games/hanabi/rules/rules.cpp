#include "games/hanabi/hanabi.hpp"

namespace kibitz::hanabi {
namespace {

constexpr std::uint32_t kDealLabel = 0;

// The lanes beyond a hand's size are zero.
void add_unknown_card(Hand& hand, int order, int suits) {
  const int shift = 8 * hand.size++;
  hand.orders.word |= static_cast<std::uint64_t>(order) << shift;
  hand.suits.word |= ((std::uint64_t{1} << suits) - 1) << shift;
  hand.ranks.word |= std::uint64_t{kWholeSuit} << shift;
}

constexpr std::uint64_t all_if(bool condition) { return -std::uint64_t{condition}; }

constexpr Cards only_if(bool condition, Cards cards) {
  return Cards::from_word(cards.word() & all_if(condition));
}

// Touched slots keep only the `named` values, and the others lose them. Does nothing outside
// `mask`.
void narrow(Lanes& open, std::uint64_t touched_ones, unsigned named, std::uint64_t mask) {
  const std::uint64_t ruled_out = ((named * Lanes::kOnes) ^ (touched_ones * 0xffU)) & mask;
  open.word = (open.word & ~ruled_out) | (touched_ones << Hand::kTouchedBit);
}

bool play_remains(const Hanabi& game, const State& state) {
  const Table& table = state.table;
  for (int offset = 0; offset < table.last_turns; ++offset) {
    const Seat seat = game.seat_after(table.mover, offset);
    for (const int slot : table.hands[seat].slots()) {
      if (table.playable().contains(state.card(seat, slot))) return true;
    }
  }
  return false;
}

}  // namespace

Hanabi::Hanabi(const Options& options)
    : variant_(options), kept_cards_(variant_.end_rule == EndRule::kPlayOn ? 1 : 0) {
  const auto define = [&](Action action, Move::Kind kind, int value, int offset, Cards touches) {
    moves_[action] = {kind, static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(offset),
                      touches & variant_.identities};
  };
  for (int slot = 0; slot < variant_.hand_size; ++slot) {
    define(discard(slot), Move::Kind::kDiscard, slot, 0, {});
    define(play(slot), Move::Kind::kPlay, slot, 0, {});
  }
  for (int offset = 1; offset < seats(); ++offset) {
    for (int color = 0; color < variant_.colors; ++color) {
      Cards touches;
      for (const int suit : Slots::from_word(variant_.suits_touched[color])) {
        touches |= cards_of_suit(suit);
      }
      define(color_hint(offset, color), Move::Kind::kColor, color, offset, touches);
    }
    for (int rank = 0; rank < kRanks; ++rank) {
      define(rank_hint(offset, rank), Move::Kind::kRank, rank, offset, cards_of_rank(rank));
    }
  }
  define(deck_play(), Move::Kind::kDeckPlay, 0, 0, {});

  const int dealt = seats() * variant_.hand_size;
  for (int order = 0; order < dealt; ++order) {
    add_unknown_card(opening_.hands[order / variant_.hand_size], order, variant_.suits);
  }
  opening_.needed = opening_.remaining = variant_.identities;
  opening_.left = variant_.copies;
  for (const Card card : variant_.identities) {
    if (variant_.copies[card] == 1) opening_.single.insert(card);
  }
  opening_.mover = static_cast<Seat>(variant_.first_seat);
  opening_.tokens = static_cast<std::uint8_t>(variant_.tokens);
  opening_.fuses = static_cast<std::uint8_t>(variant_.fuses);
  opening_.deck = static_cast<std::uint8_t>(variant_.deck_size - dealt);
  opening_.last_turns = static_cast<std::uint8_t>(seats());
}

State Hanabi::start(Chance& chance) const {
  Deck deck = variant_.sorted_deck;
  chance.shuffle(kDealLabel, std::span(deck.data(), static_cast<std::size_t>(variant_.deck_size)));
  return deal(deck);
}

State Hanabi::deal(const Deck& deck) const { return position(opening_, deck); }

State Hanabi::position(const Table& table, const Deck& deck) const {
  State state{.table = table, .cards = deck};
  for (int seat = 0; seat < seats(); ++seat) {
    const Hand& hand = table.hands[seat];
    Faces faces;
    for (int slot = hand.size - 1; slot >= 0; --slot) {
      const Card card = deck[hand.orders[slot]];
      faces.colors.word = (faces.colors.word << 8) | variant_.colors_touching[card];
      faces.ranks.word = (faces.ranks.word << 8) | (1U << rank_of(card));
    }
    state.faces[seat] = faces;
  }
  return state;
}

void Hanabi::legal(const State& state, Seat /*seat*/, Moves& moves) const {
  const Table& table = state.table;
  const unsigned slots = usable(table).word();
  moves.clear();
  moves.append(discard(0), slots & all_if(table.tokens < variant_.tokens));
  moves.append(play(0), slots);
  if (table.tokens > 0) {
    const unsigned any_color = variant_.empty_hints ? (1U << variant_.colors) - 1 : 0;
    const unsigned any_rank = variant_.empty_hints ? kWholeSuit : 0;
    for (int offset = 1; offset < seats(); ++offset) {
      moves.append(color_hint(offset, 0),
                   state.faces[seat_after(table.mover, offset)].colors.any() | any_color);
    }
    for (int offset = 1; offset < seats(); ++offset) {
      moves.append(rank_hint(offset, 0),
                   state.faces[seat_after(table.mover, offset)].ranks.any() | any_rank);
    }
  }
  if (variant_.deck_plays && table.deck == 1) moves.append(deck_play(), 1);
}

void Hanabi::apply(State& state, Action action) const {
  Table& table = state.table;
  const Move& chosen = move(action);
  table.log[table.turn++] = static_cast<std::uint8_t>(action);
  table.last = {.seat = table.mover};
  if (table.deck == 0 && variant_.has_last_round()) --table.last_turns;
  if (chosen.is_hint()) {
    give_hint(state, chosen);
  } else if (chosen.kind == Move::Kind::kDeckPlay) {
    table.deck = 0;
    place_card(table, state.cards[variant_.deck_size - 1], true);
  } else {
    place_card(table, take_card(state, chosen.value), chosen.kind == Move::Kind::kPlay);
  }
  table.ending = pass_turn(state);
}

inline void Hanabi::give_hint(State& state, const Move& hint) const {
  Table& table = state.table;
  const Seat target = seat_after(table.mover, hint.offset);
  const std::uint64_t by_color = all_if(hint.kind == Move::Kind::kColor);
  const Faces& faces = state.faces[target];
  const Lanes asked{(faces.colors.word & by_color) | (faces.ranks.word & ~by_color)};
  const std::uint64_t touched = (asked.word >> hint.value) & Lanes::kOnes;
  Hand& hand = table.hands[target];
  narrow(hand.suits, touched & by_color, variant_.suits_touched[hint.value], by_color);
  narrow(hand.ranks, touched & ~by_color, 1U << hint.value, ~by_color);
  table.last.touched = static_cast<std::uint8_t>(Lanes{touched}.having(0).word());
  --table.tokens;
}

inline Card Hanabi::take_card(State& state, int slot) const {
  Table& table = state.table;
  const Seat mover = table.mover;
  // Copies stay in registers, since no store of a byte can change them.
  Hand hand = table.hands[mover];
  Faces faces = state.faces[mover];
  const Card card = state.cards[hand.orders[slot]];
  hand.orders.remove(slot);
  hand.suits.remove(slot);
  hand.ranks.remove(slot);
  faces.colors.remove(slot);
  faces.ranks.remove(slot);
  --hand.size;
  if (table.deck > 0) {
    const int order = next_order(table);
    const Card drawn = state.cards[order];
    faces.colors.word |= std::uint64_t{variant_.colors_touching[drawn]} << (8 * hand.size);
    faces.ranks.word |= std::uint64_t{1} << (8 * hand.size + rank_of(drawn));
    add_unknown_card(hand, order, variant_.suits);
    --table.deck;
  }
  table.hands[mover] = hand;
  state.faces[mover] = faces;
  return card;
}

// Written without branches, which would be mispredicted at every other move of a playout.
inline void Hanabi::place_card(Table& table, Card card, bool as_play) const {
  const Cards one = Cards::of(card);
  const int left = table.left[card] - 1;
  const Cards scored = only_if(as_play, one & table.playable());
  const Cards gone = only_if(left == 0, one);
  const int success = scored.size();
  const int tokens = table.tokens;
  const int refund = only_if(tokens < variant_.tokens, scored & cards_of_rank(kRanks - 1)).size();
  table.needed -= scored | only_if(((gone - scored) & table.needed).any(), cards_from(card));
  table.played |= scored;
  table.remaining -= gone;
  table.single = (table.single - one) | only_if(left == 1, one);
  table.left[card] = static_cast<std::uint8_t>(left);
  table.tokens = static_cast<std::uint8_t>(tokens + refund + int{!as_play});
  table.fuses -= int{as_play} - success;
  table.last.card = card;
  table.last.scored = success != 0;
  table.last.refunded = refund != 0;
  table.discards[table.discard_count] = static_cast<Card>(card * (1 - success));
  table.discard_count += 1 - success;
}

inline Ending Hanabi::pass_turn(State& state) const {
  Table& table = state.table;
  table.mover = seat_after(table.mover);
  if (table.fuses == 0) return Ending::kStrikeout;
  if (table.played == variant_.identities) return Ending::kPerfect;
  if (table.last_turns == 0) return Ending::kOutOfCards;
  return variant_.end_rule == EndRule::kLastRound ? Ending::kNone : unusual_ending(state);
}

Ending Hanabi::unusual_ending(State& state) const {
  Table& table = state.table;
  const auto stuck = [&] { return table.tokens == 0 && usable(table).empty(); };
  if (variant_.end_rule == EndRule::kEarlyStop) {
    const bool stop = table.needed.empty() || (table.deck == 0 && !play_remains(*this, state));
    return stop ? Ending::kNoPlaysLeft : Ending::kNone;
  }
  if (variant_.end_rule == EndRule::kAllOrNothing) {
    return table.ceiling() < perfect_score() || stuck() ? Ending::kPerfectMissed : Ending::kNone;
  }
  if (std::ranges::all_of(table.hands,
                          [&](const Hand& hand) { return hand.size <= kept_cards_; })) {
    return Ending::kOutOfCards;
  }
  while (stuck()) table.mover = seat_after(table.mover);
  return Ending::kNone;
}

int Hanabi::score(const Table& table) const {
  const bool void_game =
      table.ending == Ending::kPerfectMissed ||
      (table.ending == Ending::kStrikeout &&
       (!variant_.strikeout_keeps_score || variant_.end_rule == EndRule::kAllOrNothing));
  return void_game ? 0 : table.played.size();
}

}  // namespace kibitz::hanabi
